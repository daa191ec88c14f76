import ListKitTesting
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(20))) struct SourceFormTests {
    typealias Lists = AsyncThrowingStream<[Post], any Error>

    /// A service over a stream, and the feeding end of each stream that it has opened.
    func streaming(_ clock: ManualClock) -> (ListService, Recording<Lists.Continuation>) {
        let opened = EventSubject<Lists.Continuation>()
        let source = ListSource.stream { Lists { opened.send($0) } }
        return (ListService(source: source, options: ListOptions(clock: clock)), opened.record())
    }

    @Test(arguments: [4, 5]) func offsetsEndWithAShortPage(count: Int) async throws {
        let asked = EventSubject<[Int]>()
        let requests = asked.record()
        let source = ListSource.offsets(pageSize: 2) { request in
            asked.send([request.offset, request.limit, request.pageNumber])
            return posts((0..<count).dropFirst(request.offset).prefix(request.limit))
        }
        let service = ListService.timeless(source: source)
        for _ in 0..<5 { await service.loadMore() }
        #expect(service.snapshot.ids == Array(0..<count))
        #expect(requests.values == [[0, 2, 1], [2, 2, 2], [4, 2, 3]])
        try await SourceChecker(checksCancellation: false).check(source)
    }

    @Test func eachListOfAStreamReplacesTheRowsUntilARefreshOpensAnother() async throws {
        let clock = ManualClock()
        let (service, streams) = streaming(clock)
        let recorder = ListRecorder(service)
        service.send(.refresh())
        await clock.settle()
        streams.values[0].yield(posts([1, 2]))
        await service.settled()
        service.select(id(2))
        streams.values[0].yield(posts([2, 3]))
        await clock.settle()
        try recorder.expect(changes: [.remove(0..<1), .insert(1..<2)])
        #expect(service.selectedID == id(2))
        service.send(.refresh())
        await clock.settle()
        streams.values[1].yield([])
        streams.values[0].yield(posts([9]))
        streams.values[1].finish()
        await clock.settle()
        try recorder.expect(states: [.loading, .items, .empty])
    }

    @Test func aBrokenStreamKeepsItsRowsAndRetryOpensAnother() async {
        let clock = ManualClock()
        let (service, streams) = streaming(clock)
        service.send(.refresh())
        await clock.settle()
        streams.values[0].yield(posts([1]))
        streams.values[0].finish(throwing: SimulatedError())
        await clock.settle()
        #expect(service.snapshot.ids == [1] && service.snapshot.loading.refresh.failure != nil)
        service.send(.retry())
        await clock.settle()
        streams.values[1].finish()
        await clock.settle()
        #expect(service.listState == .empty)
    }

    @Test func aStatelessRequestGivesASnapshotWhoseCursorTravelsAsText() async throws {
        let source = ListSource.canned(posts(1...5), pageSize: 2)
        let text = try #require(await source.snapshot().loading.nextCursor?.text)
        try ListTranscript(await source.snapshot(for: PageRequest(cursor: ListCursor(text: text)))).expect(
            "items [has previous, has more, total 5]\n  - P3\n  - P4")
        #expect(await source.snapshot(for: PageRequest(query: "zzz")).emptyReason == .noMatches)
        #expect(await source.snapshot(for: PageRequest(pageSize: 3)).ids == [1, 2, 3])
    }

    @Test func aStatelessRequestTurnsEveryFaultIntoAState() async {
        let offsets = ListSource.offsets(pageSize: 2) { _ in posts([1]) }
        let table: [(ListSource, String?, String?)] = [
            (.all { () -> [Post] in throw ListFailure(message: "No", code: "denied") }, nil, "denied"),
            (offsets, "junk", "invalidCursor"), (offsets, "-1", "invalidCursor"),
            (offsets, "\(Int.max)", "invalidCursor"),
            (.pages { (_: PageRequest<Int>) in ListPage([], next: 1) }, nil, "repeatedCursor"),
            (.pages { (page: PageRequest<Int>) in ListPage([], next: (page.cursor ?? 0) + 1) }, nil, "emptyPages"),
        ]
        for (source, cursor, code) in table {
            let snapshot = await source.snapshot(for: PageRequest(cursor: cursor.map(ListCursor.init(text:))))
            #expect(snapshot.listState.error?.code == code)
        }
    }

    @Test func aStatelessRequestFollowsEmptyPagesAndTakesAStreamsFirstList() async {
        struct Place: Hashable, Codable {
            var step = 0
        }
        let sparse = ListSource.pages { (request: PageRequest<Place>) in
            let step = request.cursor?.step ?? 0
            return ListPage(posts(step % 3 == 2 ? [step] : []), next: Place(step: step + 1))
        }
        let cursor = await sparse.snapshot().loading.nextCursor?.text.map(ListCursor.init(text:))
        #expect(await sparse.snapshot(for: PageRequest(cursor: cursor)).ids == [5])
        #expect(await ListSource.stream { Lists { $0.yield(posts([1])) } }.snapshot().ids == [1])
    }
}
