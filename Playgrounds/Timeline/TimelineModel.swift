import Foundation
import ListKit
import Observation

enum PostEdit: ListMutation, Equatable {
    case like(Post, Bool)
    case publish(Post)

    func apply(to posts: inout ListEdits<Post>) {
        switch self {
        case .like(let post, let isLiked): posts.update(post) { $0.isLiked = isLiked }
        case .publish(let draft): posts.insert(draft)
        }
    }

    var inverse: PostEdit? { if case .like(let post, let isLiked) = self { .like(post, !isLiked) } else { nil } }
}

/// What the two screens of a timeline read and call. It works with no network, and through a restart.
@MainActor @Observable
final class TimelineModel {
    let home: ObservableList
    let likes: ObservableList
    let outbox: ListOutbox<PostEdit>
    var alert: String?
    private let folder: URL
    private var token: SinkToken?

    init(server: Server, folder: URL, clock: some Clock<Duration> = .continuous) throws {
        self.folder = folder
        let options = ListOptions(loading: ListLoadPolicy(holdsNewRows: true), clock: clock)
        let liked = server.likes.following(server.feed, where: \.isLiked, newRows: .reloading)
        home = ObservableList(
            ListService(source: server.timeline.following(server.feed, newRows: .first), options: options))
        likes = ObservableList(ListService(source: liked, options: ListOptions(clock: clock)))
        outbox = try ListOutbox(server.feed, file: folder.appending(path: "outbox"), clock: clock, send: server.send)
        token = outbox.refusals.sinkOnMain { [weak self] in self?.alert = $0.failure.message }
        for (list, file) in caches {
            let cached = try? JSONDecoder().decode([Post].self, from: Data(contentsOf: file))
            list.service.seed(cached ?? [])
        }
    }

    func like(_ post: Post) throws { try outbox.add(.like(post, !post.isLiked)) }

    /// The reader has four seconds to undo it.
    func publish(_ text: String) throws {
        try outbox.add(.publish(Post(id: UUID().uuidString, title: text)), after: .seconds(4))
    }

    /// For when the network is back.
    func reconnect() async {
        outbox.retry()
        await home.loadNewer()
        await likes.appear()
    }

    /// For when the app goes to the background.
    func saveCaches() throws {
        for (list, file) in caches {
            try JSONEncoder().encode(Array(list.of(Post.self).confirmed.prefix(50))).write(to: file, options: .atomic)
        }
    }

    func signOut() throws {
        for (list, _) in caches { list.service.reset() }
        try outbox.reset()
        try saveCaches()
    }

    private var caches: [(ObservableList, URL)] {
        [(home, folder.appending(path: "home.json")), (likes, folder.appending(path: "likes.json"))]
    }
}
