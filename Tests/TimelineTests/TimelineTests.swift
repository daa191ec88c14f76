import Foundation
import ListKitTestReporting
import Testing

@testable import Timeline

/// The model against a server that each test plays by hand.
@MainActor @Suite(.timeLimit(.minutes(20))) final class TimelineTests {
    let clock = ManualClock()
    let pages = ScriptedSource<Int>()
    let likedPages = ScriptedSource<Int>()
    let server = ScriptedServer<PostEdit>()
    let feed = ListFeed<Post>()
    let folder = FileManager.default.temporaryDirectory.appending(path: "timeline-\(UUID())")

    deinit { try? FileManager.default.removeItem(at: folder) }

    func post(_ id: Int, isLiked: Bool = false) -> Post { Post(id: "\(id)", title: "Post \(id)", isLiked: isLiked) }

    /// Opens both screens. With no posts, there is no network.
    func launch(showing posts: [Post]?) async throws -> TimelineModel {
        let api = Server(timeline: pages.source, likes: likedPages.source, feed: feed, send: server.send)
        let model = try TimelineModel(server: api, folder: folder, clock: clock)
        for (list, script, rows) in [(model.home, pages, posts), (model.likes, likedPages, posts?.filter(\.isLiked))] {
            clock.task { await list.appear() }
            let request = try await script.nextRequest()
            if let rows { try await request.answer(rows) } else { try await request.fail() }
        }
        return model
    }

    func titles(_ list: ObservableList) -> [String] {
        list.rows.map {
            $0.title + ($0.item.as(Post.self)?.isLiked == true ? " liked" : "") + ($0.isPending ? " pending" : "")
        }
    }

    @Test func aLikeShowsOnBothScreensAndIsTakenBackIfItIsRefused() async throws {
        let model = try await launch(showing: [post(2), post(1)])
        try model.like(post(1))
        #expect(titles(model.home) == ["Post 2", "Post 1 liked pending"])
        #expect(titles(model.likes) == ["Post 1 liked pending"])

        try await server.nextRequest().refuse("That post has gone.")
        #expect(titles(model.home) == ["Post 2", "Post 1"])
        #expect(model.likes.listState == .empty)
        #expect(model.alert == "That post has gone.")
    }

    @Test func editsAndTheCacheOutliveARestartWithNoNetwork() async throws {
        var first = try await Optional(launch(showing: [post(2), post(1)]))
        try first?.like(post(2))
        try first?.publish("Hello")
        let lost = try await server.nextRequest()
        try await lost.loseReply()
        try first?.saveCaches()
        first = nil

        let model = try await launch(showing: nil)
        #expect(titles(model.home) == ["Hello pending", "Post 2 liked pending", "Post 1"])
        #expect(titles(model.likes) == ["Post 2 liked pending"])
        let again = try await server.nextRequest()
        #expect(again.key == lost.key)
        try await again.accept()
        try await server.nextRequest().accept(Post(id: "3", title: "Hello"))
        #expect(model.home.of(Post.self).visible.map(\.id) == ["3", "2", "1"])
        #expect(server.accepted.count == 2)
    }

    @Test func aPostThatIsUndoneInTimeIsNeverSent() async throws {
        let model = try await launch(showing: [post(1)])
        try model.publish("Oops")
        await clock.advance(by: .seconds(3))
        #expect(try model.outbox.undo())
        await clock.advance(by: .seconds(60))
        #expect(titles(model.home) == ["Post 1"])
        try await server.expectNoRequest()
    }

    @Test func aLikeIsUndoneByItsInverseOnceItIsSent() async throws {
        let model = try await launch(showing: [post(1)])
        try model.like(post(1))
        try await server.nextRequest().accept()
        #expect(try model.outbox.undo())
        #expect(titles(model.home) == ["Post 1 pending"])
        #expect(titles(model.likes).isEmpty)
        #expect(try await server.nextRequest().mutation == .like(post(1), false))
    }

    @Test func theNetworksReturnSendsAtOnceAndHoldsNewPostsAboveTheCache() async throws {
        try await launch(showing: [post(2), post(1)]).saveCaches()
        let model = try await launch(showing: nil)
        try model.like(post(1))
        try await server.nextRequest().fail()
        clock.task { await model.reconnect() }
        try await pages.nextRequest().answer([post(4), post(3), post(2), post(1)])
        try await server.nextRequest().accept()
        #expect(titles(model.home) == ["Post 2", "Post 1 liked"])
        #expect(model.home.snapshot.newRowCount == 2)
    }

    @Test func signingOutLeavesNothingOnScreenOrOnDisk() async throws {
        let model = try await launch(showing: [post(1, isLiked: true)])
        try model.publish("Secret")
        try model.saveCaches()
        try model.signOut()
        await clock.advance(by: .seconds(60))
        #expect(model.home.rows.isEmpty && model.likes.rows.isEmpty)
        try await server.expectNoRequest()
        let files = try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)
        #expect(try Set(files.map { try String(contentsOf: $0, encoding: .utf8) }) == ["", "[]"])
    }
}
