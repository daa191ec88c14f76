import ListKitWeb
import Testing

@Suite struct EndpointTests {
    static let notes = (0..<10).map { Note($0) }
    static let paged = ListSource.offsets(pageSize: 4) { Array(notes.dropFirst($0.offset).prefix($0.limit)) }

    /// A source that ignores the size asked for, and whose cursor is a structure.
    static let sixes = ListSource.pages { (request: PageRequest<[Int]>) in
        let start = request.cursor?.first ?? 0
        #expect(request.direction == (request.cursor == [0] ? .backward : .forward))
        return ListPage(notes.dropFirst(start).prefix(6), next: start == 0 ? [6] : nil, previous: start > 0 ? [0] : nil)
    }

    @Test(arguments: [
        (paged, "", [4, 4, 2]), (paged, "limit=3", [3, 3, 3, 1]), (.all { notes }, "limit=4", [4, 4, 2]),
        (.all { notes }, "", [8, 2]), (sixes, "limit=4", [4, 2, 4]),
        (paged.sectioned { (_: Note) in 1 }, "limit=4", [5, 5, 3]),
    ])
    func linksWalkEveryRowBothWaysAcrossServers(source: ListSource, first: String, sizes: [Int]) async {
        func get(_ link: String) async -> ListScreen {
            await ListEndpoint(source, secret: "shared", maximumLimit: 8).respond(to: link).screen
        }
        var screens = [await get(first)]
        while let next = screens.last?.links?.next, screens.count < 9 { screens.append(await get(next)) }
        #expect(screens.map(\.rows.count) == sizes)
        #expect(screens.flatMap(\.rows).filter { !$0.isSectionHeader }.map(\.title) == Self.notes.map(\.title))
        #expect(screens.map(\.statuses.append.hasMore) == sizes.indices.map { $0 < sizes.count - 1 })
        #expect(screens[0].links?.previous == nil)
        for (earlier, later) in zip(screens, screens.dropFirst()) {
            #expect(await get(later.links?.previous ?? "limit=1").rows == earlier.rows)
        }
    }

    @Test func headersCarryTheLinks() async throws {
        let endpoint = ListEndpoint(Self.paged)
        let middle = await endpoint.respond(to: endpoint.respond(to: "sort=new").screen.links?.next)
        let next = try #require(middle.screen.cursors?.next)
        let previous = try #require(middle.screen.cursors?.previous)
        let link = #"<?sort=new&cursor=\#(next)>; rel="next", <?sort=new&cursor=\#(previous)>; rel="prev""#
        #expect(middle.status == 200)
        #expect(middle.headers == ["Cache-Control": "no-store", "Content-Type": "application/json", "Link": link])
    }

    @Test func aBadRequestNeverReachesTheSource() async throws {
        let first = await ListEndpoint(Self.paged.answering([.text]), secret: "s").respond(to: "q=a", scope: "me")
        let cursor = "cursor=" + (try #require(first.screen.cursors?.next))
        let untouched = ListSource.all { () -> [Note] in throw privateFailure }
        let endpoint = ListEndpoint(untouched, secret: "s", maximumLimit: 5)
        #expect(await endpoint.respond(to: "q=a&\(cursor)", scope: "me").status == 503)
        let responses = [
            await endpoint.respond(to: "q=b&\(cursor)", scope: "me"),
            await endpoint.respond(to: "q=a&\(cursor)", scope: "you"),
            await endpoint.respond(to: "q=a&\(cursor)", parent: AnyListItem(item: Note(1)), scope: "me"),
            await ListEndpoint(untouched, secret: "t").respond(to: "q=a&\(cursor)", scope: "me"),
            await endpoint.respond(to: "cursor=4"), await endpoint.respond(to: "limit=6"),
            await endpoint.respond(to: "offset=1"),
        ]
        let codes = Array(repeating: "invalidCursor", count: 5) + ["windowTooLarge", "invalidParameter"]
        #expect(responses.map(\.screen.error?.code) == codes)
        #expect(responses.allSatisfy { $0.status == 400 && $0.failure == nil })
    }

    @Test func aSignedCursorThatTheSourceNoLongerReadsIsA400() async {
        let link = await ListEndpoint(Self.sixes).respond(to: nil).screen.links?.next
        #expect(await ListEndpoint(Self.paged).respond(to: link).screen.error?.code == "invalidCursor")
        #expect(await ListEndpoint(Self.paged).respond(to: link).status == 400)
    }

    @Test func goingBackFromFarPastTheEndStopsAtTheLimitOfEmptyPages() async {
        let far = ListSource.pages { (_: PageRequest<Int>) in ListPage(Self.notes, previous: Int.max - 7) }
        let link = await ListEndpoint(far).respond(to: nil).screen.links?.previous
        let response = await ListEndpoint(Self.paged).respond(to: link)
        #expect(response.status == 503)
        #expect(response.screen.error?.code == "emptyPages")
    }

    @Test func theSourceGetsTheQueryAndTheParent() async {
        let echo = ListSource.pages { (request: PageRequest<Int>) in
            ListPage([Note(0, "\(request.query) in \(request.parent?.title ?? "")")], totalCount: 7)
        }
        let screen = await ListEndpoint(echo).respond(to: "q=t%C3%A9", parent: AnyListItem(item: Note(3))).screen
        #expect(screen.rows.map(\.title) == ["té in Note 3"])
        #expect(screen.query == "té")
        #expect(screen.total == 7)
    }

    @Test func noRowsIsA200() async {
        let response = await ListEndpoint(.all { [Note]() }).respond(to: "q=x")
        #expect(response.status == 200)
        #expect(response.screen.emptyReason == "noMatches")
    }

    @Test func failuresAre5xxAndKeepTheirTextForTheHost() async {
        let cases: [(ListFailure, Int, String?)] = [
            (privateFailure, 503, nil), (ListFailure(privateFailure, retryAfter: .seconds(9)), 503, "9"),
            (ListFailure(privateFailure, isRetryable: false), 500, nil),
            (ListFailure(ListError(.timedOut, "hunter2")), 504, nil),
        ]
        for (failure, status, wait) in cases {
            let response = await ListEndpoint(.all { () -> [Note] in throw failure }).respond(to: nil)
            #expect(response.status == status)
            #expect(response.headers["Retry-After"] == wait)
            #expect(response.failure == failure)
            #expect(!response.body.contains("hunter2"))
        }
    }

    @Test func aCursorWithNoTextIsAnErrorAndNotAShortList() async {
        struct Opaque: Hashable {}
        let source = ListSource.pages { (_: PageRequest<Opaque>) in ListPage(Self.notes, next: Opaque()) }
        let response = await ListEndpoint(source).respond(to: nil)
        #expect(response.status == 500)
        #expect(response.failure?.message == "The cursor Opaque() cannot go to a client. Make its type Codable.")
    }

    @Test func aPageIsAlsoHTMLWithLinksAndAnErrorRevealsNothing() async {
        let parts = ["a", "b", "c"].map(ListPathPart.init)
        let endpoint = ListEndpoint(.all { parts })
        let first = await endpoint.respond(to: "limit=2")
        let markup = first.html().description
        let link = HTMLFragment(text: first.screen.links?.next ?? "none").description
        #expect(markup.contains("ListPathPart:b") && !markup.contains("ListPathPart:c"))
        #expect(markup.contains(#"<a rel="next" href="\#(link)">"#) && !markup.contains("prev"))
        let broken = ListEndpoint(.all { () throws -> [ListPathPart] in throw ListFailure(message: "hunter2") })
        let failed = await broken.respond(to: nil).html().description
        #expect(failed.contains("could not be loaded") && !failed.contains("hunter2"))
        let refused = await endpoint.respond(to: "cursor=2").html().description
        #expect(refused.contains("The cursor was changed"))
    }
}
