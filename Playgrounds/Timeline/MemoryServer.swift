import Foundation
import ListKit

/// A server that keeps its posts in memory. Their ids count up from 1.
actor MemoryServer {
    nonisolated let feed: ListFeed<Post> = ListFeed()
    /// Newest first.
    private(set) var posts: [Post]
    private let pageSize: Int
    private var isReachable: Bool = true
    private var replies: [UUID: [Post]] = [:]

    init(postCount: Int, pageSize: Int) {
        self.pageSize = pageSize
        posts = (0..<postCount).reversed().map { Post(id: "\($0 + 1)", title: "Post \($0 + 1)") }
    }

    nonisolated var server: Server {
        Server(
            timeline: .pages { try await self.page(for: $0) { _ in true } },
            likes: .pages { try await self.page(for: $0, where: \.isLiked) }, feed: feed,
            send: { try await self.take($0, key: $1) })
    }

    func setReachable(_ isReachable: Bool) { self.isReachable = isReachable }

    @discardableResult
    func add(_ text: String) -> Post {
        let post = Post(id: "\(posts.count + 1)", title: text)
        posts.insert(post, at: 0)
        if isReachable { feed.upsert(post) }
        return post
    }

    func take(_ edit: PostEdit) throws -> [Post] {
        switch edit {
        case .publish(let draft):
            return [add(draft.title)]
        case .like(let post, let isLiked):
            guard let index = posts.firstIndex(where: { $0.id == post.id }) else {
                throw ListFailure(message: "That post has gone.", isRetryable: false)
            }
            posts[index].isLiked = isLiked
            feed.update(posts[index])
            return []
        }
    }

    /// A key that comes again gets the same reply, and changes nothing.
    private func take(_ edit: PostEdit, key: UUID) throws -> [Post] {
        try checkNetwork()
        let reply = try replies[key] ?? take(edit)
        replies[key] = reply
        return reply
    }

    /// The cursor is the number of the page's first post.
    private func page(for request: PageRequest<Int>, where isWanted: @Sendable (Post) -> Bool) throws -> ListPage<Int> {
        try checkNetwork()
        let rest = posts.suffix(request.cursor ?? .max).filter(isWanted)
        return ListPage(rest.prefix(pageSize), next: rest.dropFirst(pageSize).first.flatMap { Int($0.id) })
    }

    private func checkNetwork() throws {
        if !isReachable { throw ListFailure(message: "There is no network connection.") }
    }
}
