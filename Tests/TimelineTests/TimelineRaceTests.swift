import Foundation
import ListKitTesting
import TestSupport
import Testing

@testable import Timeline

/// The model in the orders that its user, its server, its network and a restart allow.
@Suite(.timeLimit(.minutes(20))) struct TimelineRaceTests {
    @MainActor static func launch(on backend: MemoryServer, in race: Race) throws -> Race.App<TimelineModel> {
        let server = Server(
            timeline: race.holding(backend.server.timeline), likes: race.holding(backend.server.likes),
            feed: backend.feed,
            send: race.server { try await backend.take($0) })
        return try race.launch { [folder = try race.folder, clock = race.clock] in
            let model = try TimelineModel(server: server, folder: folder, clock: clock)
            clock.task { [home = model.home] in await home.appear() }
            clock.task { [likes = model.likes] in await likes.appear() }
            return model
        }
    }

    @Test(arguments: [false, true]) func aPostAndItsLikeReachTheServerOnceAndShowOnBothScreens(includesFailures: Bool)
        async throws
    {
        let explorer = RaceExplorer(
            isStrict: true, includesFailures: includesFailures, limit: size(short: 15, long: 100))
        let coverage = try await explorer.explore { @MainActor race in
            let backend = MemoryServer(postCount: 2, pageSize: 5)
            let app = try Self.launch(on: backend, in: race)
            race.step("post and like it") { @MainActor in
                try? app.current.publish("Mine")
                let draft = app.current.home.of(Post.self).visible.first { $0.title == "Mine" }
                if let draft { try? app.current.like(draft) }
            }
            race.change("a post comes") { await backend.add("Theirs") }
            race.outage { await app.current.reconnect() }
            race.checkView("a like shows on both screens, and is never taken back") {
                let mine = app.current.home.of(Post.self).visible.filter { $0.title == "Mine" && $0.isLiked }
                let isSending = !app.current.outbox.waiting.isEmpty
                return !isSending || app.current.home.snapshot.loading.failure != nil
                    || app.current.home.listState == .loading || mine.count == 1
            }
            race.checkViewAtEnd("nothing waits, and nothing was refused") {
                app.current.outbox.waiting.isEmpty && app.current.alert == nil
            }
            race.checkViewAtEnd("the screens agree with the server") {
                let (home, likes) = (app.current.home, app.current.likes)
                guard home.snapshot.loading.failure == nil, likes.snapshot.loading.failure == nil else { return true }
                home.service.showNewRows()
                let titles = home.of(Post.self).visible.map { $0.title + ($0.isLiked ? " liked" : "") }
                return titles.sorted() == ["Mine liked", "Post 1", "Post 2", "Theirs"]
                    && likes.rows.map(\.title) == ["Mine"]
            }
        }
        #expect(coverage.orderCount >= size(short: 15, long: 60))
    }
}
