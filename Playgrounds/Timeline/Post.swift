import Foundation
import ListKit

struct Post: ListItem, Codable, Equatable {
    let id: String
    let title: String
    var isLiked: Bool = false
}

/// What the app needs of its server.
struct Server: Sendable {
    /// Pages of posts, newest first: all of them, and those that the reader has liked.
    let timeline: ListSource
    let likes: ListSource
    /// What the server's socket says.
    let feed: ListFeed<Post>
    /// Gives back the saved post, if the edit makes one.
    let send: @Sendable (PostEdit, _ key: UUID) async throws -> [Post]
}
