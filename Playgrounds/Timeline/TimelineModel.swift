import Foundation
import ListKit
import Observation

/// What a timeline's view reads and calls.
@MainActor @Observable
final class TimelineModel {
    let list: ObservableList
    private(set) var scope: Scope = .everyone
    /// The first posts of each scope, to show while it loads. An app would keep them on disk.
    private(set) var cache: [Scope: [Post]]
    var alert: String?
    private let server: Server

    init(server: Server, cache: [Scope: [Post]] = [:], clock: some Clock<Duration> = .continuous) {
        self.server = server
        self.cache = cache
        let options = ListOptions(loading: ListLoadPolicy(holdsNewRows: true), clock: clock)
        let source = server.timeline.following(
            server.feed, where: { (post, scope: Scope?) in scope?.includes(post) ?? true }, newRows: .first)
        list = ObservableList(ListService(source: source, options: options))
    }

    var posts: [Post] { list.of(Post.self).visible }

    var banner: String? { list.snapshot.newRowCount > 0 ? "\(list.snapshot.newRowCount) new" : nil }

    func show(_ scope: Scope) async {
        self.scope = scope
        await list.service.load(scope, seed: cache[scope] ?? [])
        guard scope == self.scope, list.snapshot.loading.refresh == .idle else { return }
        cache[scope] = posts.prefix(20).filter { !$0.isDraft }
    }

    func tapBanner() { list.service.showNewRows() }

    func like(_ id: Post.ID) async {
        do {
            try await list.of(Post.self).update(id, { $0.isLiked = true }, confirm: { try await server.like(id) })
        } catch {
            alert = "Your like did not go through."
        }
    }

    func publish(_ text: String) async {
        let draft = Post(id: UUID().uuidString, title: text, isDraft: true)
        do {
            try await list.of(Post.self).insert(draft, at: 0) { try await server.publish(text) }
        } catch {
            alert = "Not posted: \(text)"
        }
    }
}
