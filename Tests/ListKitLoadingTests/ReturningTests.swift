import ListKitTesting
import Testing

/// A screen that appears again, a start from a cache, and a way back with no network.
@Suite(.timeLimit(.minutes(20))) struct ReturningTests {
    struct Note: Identifiable, Equatable {
        let id: Int
        var isRead = false
    }

    /// Pages of ten, newest first. The parameter is a number that the ids are multiples of.
    final class Board: Sendable {
        let ids: StateSubject<[Int]>
        let failure = StateSubject<ListFailure?>(nil)
        let reads = StateSubject(0)
        let feed = ListFeed<Note>()

        init(_ count: Int) { ids = StateSubject(Array((1...count).reversed())) }

        var source: ListSource {
            .pages { [self] (request: PageRequest<Int>) in
                reads.send(reads.value + 1)
                if let failure = failure.value { throw failure }
                let factor = request.parameters(as: Int.self) ?? 1
                _ = request.query
                let older = ids.value.filter { $0 < request.cursor ?? .max && $0.isMultiple(of: factor) }
                return ListPage(older.prefix(10).map { Note(id: $0) }, next: older.count > 10 ? older[9] : nil)
            }
        }

        func list(holdsNewRows: Bool = false, pages: Int = 0) async -> ListService {
            let list = ListService(
                source: source.following(feed),
                options: ListOptions(loading: ListLoadPolicy(holdsNewRows: holdsNewRows)))
            for _ in 0..<pages { await list.loadMore() }
            return list
        }

        func grow(to count: Int, without gone: Set<Int> = []) {
            ids.send((1...count).reversed().filter { !gone.contains($0) })
        }
    }

    func ids(_ list: ListService) -> [Int] { list.of(Note.self).visible.map(\.id) }

    @Test func aRefreshKeepsASelectedRowFarBeyondThePageLimit() async {
        let board = Board(400)
        let list = await board.list(pages: 30)
        list.select(ListID(Note.self, 150))
        board.grow(to: 500)
        await list.refresh()
        #expect(list.of(Note.self).selected.map(\.id) == [150])
        #expect(ids(list) == Array((141...500).reversed()))
    }

    @Test func aRefreshThatCannotReachTheReadersRowSaysSoAndShowsTheNewRows() async {
        let board = Board(10)
        let list = await board.list(holdsNewRows: true, pages: 1)
        let faults = list.diagnostics.map(\.kind).record()
        list.select(ListID(Note.self, 5))
        board.grow(to: 1_000)
        await list.refresh()
        #expect(faults.values == [.gap])
        #expect(ids(list).first == 1_000)
    }

    @Test func appearingLoadsThenReloadsEveryPageAndRecoversFromAFailure() async {
        let board = Board(40)
        let list = await board.list()
        board.failure.send(ListFailure(message: "Offline"))
        await list.appear()
        #expect(list.listState.error != nil)
        board.failure.send(nil)
        await list.appear()
        await list.loadMore()
        board.grow(to: 40, without: [25])
        await list.appear()
        #expect(ids(list) == (20...40).reversed().filter { $0 != 25 })
    }

    @Test(arguments: [false, true]) func newerRowsJoinOnToACacheAndPagingGoesOn(holds: Bool) async {
        let board = Board(100)
        board.grow(to: 100, without: [48])
        let list = await board.list(holdsNewRows: holds)
        list.seed((31...50).reversed().map { Note(id: $0) })
        await list.loadNewer()
        #expect(list.snapshot.newRowCount == (holds ? 50 : 0))
        list.showNewRows()
        await list.loadMore()
        #expect(ids(list).starts(with: (21...100).reversed().filter { $0 != 48 }))
        #expect(!list.snapshot.isStale)
    }

    @Test func aCacheThatIsOutOfReachStaysWithAGap() async {
        let list = await Board(1_000).list()
        list.seed((1...5).reversed().map { Note(id: $0) })
        await list.loadNewer()
        #expect((list.snapshot.loading.failure?.underlying as? ListError)?.kind == .gap)
        #expect(ids(list) == [5, 4, 3, 2, 1])
        await list.refresh()
        #expect(ids(list).first == 1_000)
    }

    @Test(arguments: [[30], [29, 27], [30, 29, 28]]) func newerPagesDropTheRowsThatTheyNoLongerList(gone: [Int]) async {
        let board = Board(30)
        let list = await board.list(pages: 2)
        board.grow(to: 32, without: Set(gone + [12]))
        await list.loadNewer()
        #expect(ids(list) == (11...32).reversed().filter { !gone.contains($0) })
    }

    @Test(arguments: [false, true]) func aRowThatHasMovedUpToThePagesEndDropsNoneThatItPassed(knowsOrder: Bool) async {
        struct Entry: Identifiable, Equatable {
            let id: Int
            var rank: Int
        }
        let rows = StateSubject((1...5).map { Entry(id: $0, rank: $0 * 10) })
        let pages = ListSource.pages { (_: PageRequest<Int>) in ListPage(rows.value, next: 1) }
        let list = ListService(
            source: pages.following(ListFeed<Entry>(), newRows: knowsOrder ? .sorted { $0.rank < $1.rank } : .nowhere))
        await list.refresh()
        rows.send(rows.value.prefix(3) + [Entry(id: 5, rank: 35)])
        await list.loadNewer()
        #expect(list.of(Entry.self)[4] != nil)
        #expect(list.of(Entry.self)[5]?.rank == 35)
    }

    @Test func newerPagesDropASectionsOnlyRow() async {
        let board = Board(30)
        let list = ListService(source: board.source.sectioned { (note: Note) in note.id / 10 })
        await list.refresh()
        board.grow(to: 30, without: [30, 28])
        await list.loadNewer()
        #expect(ids(list) == [29, 27, 26, 25, 24, 23, 22, 21])
    }

    @Test func goingBackWithNoNetworkShowsTheRowsAsTheyWereLastHeardOf() async {
        let board = Board(6)
        let list = await board.list()
        await list.load(2)
        for letters in 1...12 { await list.refresh(query: String(repeating: "a", count: letters)) }
        await list.load(3)
        board.feed.remove(id: 4)
        board.feed.update(Note(id: 6, isRead: true))
        board.failure.send(ListFailure(message: "Offline"))
        await list.load(5)
        await list.refresh(query: "")
        #expect(list.listState.error != nil)

        await list.load(2)
        #expect(list.of(Note.self).visible == [Note(id: 6, isRead: true), Note(id: 2)])
        #expect(list.snapshot.isStale && list.snapshot.loading.failure != nil)
    }

    @Test(arguments: ["refused", "reset", "cleared"]) func oldRowsDoNotComeBackToOneWhoMayNotSeeThem(reason: String)
        async
    {
        let board = Board(6)
        let list = await board.list()
        for factor in [2, 3] { await list.load(factor) }
        if reason == "reset" { list.reset() }
        if reason == "cleared" { list.removeAllItems() }
        board.failure.send(ListFailure(message: "No", isRetryable: reason != "refused"))
        await list.load(2)
        #expect(list.listState.error != nil)
    }
}
