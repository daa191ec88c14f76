import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

/// Lists that share their results behave as if each were alone.
@Suite(.timeLimit(.minutes(20))) struct SharingTests {
    let clock = ManualClock()
    let collection = ListCollection((0..<12).map(Ticket.init(id:)), schema: Ticket.schema, pageSize: 5)

    func open(_ source: ListSource? = nil, options: ListOptions = ListOptions()) async -> ListService {
        var options = options
        options.clock = clock
        let list = ListService(source: source ?? collection.source, options: options)
        await list.refresh()
        await clock.settle()
        return list
    }

    /// The first list joins the others with its next commit.
    func touch() async {
        collection.upsert(Ticket(id: 0))
        await clock.settle()
    }

    @Test func equalListsTakeAWriteOnceBetweenThem() async {
        let lists = [await open(), await open(), await open()]
        collection.remove(id: 1)
        await clock.settle()
        #expect(lists.allSatisfy { $0.of(Ticket.self).visible.map(\.id) == [0, 2, 3, 4] })
        #expect(lists.allSatisfy { $0.snapshot.loading.totalCount == 11 })
        #expect(lists[1].snapshot.frame === lists[2].snapshot.frame)
    }

    @Test func aPlainEditStaysInItsList() async {
        let (edited, other) = (await open(), await open())
        await edited.loadMore()
        await other.loadMore()
        edited.of(Ticket.self).remove(7)
        for list in [edited, other] { list.reportVisibleRows(0..<0) }
        await touch()
        let late = await open()
        await late.loadMore()
        #expect([edited, other, late].map { $0.of(Ticket.self)[7] != nil } == [false, true, true])
    }

    @Test func listsWithOtherClosuresDoNotShare() async {
        func options(_ prefix: String) -> ListOptions {
            ListOptions().describing(Ticket.self, title: { prefix + $0.name })
        }
        let same = options("b")
        let lists = [await open(options: options("a")), await open(options: same), await open(options: same)]
        let narrowed = await open(collection.source.following(ListFeed<Ticket>()) { $0.id != 20 })
        let plain = await open()
        await touch()
        #expect(lists.map { $0.snapshot.rows[0].title } == ["aa", "ba", "ba"])
        #expect((lists + [narrowed, plain]).map { $0.cohort != nil }.filter { $0 }.count <= 2)
        #expect(lists[2].cohort != nil)
    }

    @Test func aRefreshIsNotUndoneByJoiningListsThatAreOutOfDate() async {
        struct Note: Identifiable {
            let id: Int
            var tags: [String?]
        }
        let table = StateSubject([Note(id: 1, tags: ["old"])])
        let source = ListSource.all { table.value }.following(ListFeed<Note>()).sharingRequests()
        let old = [await open(source), await open(source)]
        #expect(old[1].cohort != nil, "Models need not be Equatable")
        table.send([Note(id: 1, tags: ["new"])])
        await old[1].refresh()
        #expect(await open(source).of(Note.self)[1]?.tags == ["new"])
        #expect(old.map { $0.of(Note.self)[1]?.tags } == [["old"], ["new"]])
    }

    @Test func aListThatLeavesDuringAReloadEndsItByItself() async throws {
        let (script, feed) = (ScriptedSource<Int>(), ListFeed<Ticket>())
        let source = script.source.following(feed).sharingRequests()
        let lists = (0..<3).map { _ in ListService(source: source, options: ListOptions(clock: clock)) }
        for list in lists {
            list.send(.refresh())
            try await script.nextRequest().answer([Ticket(id: 1)])
        }
        feed.invalidate()
        await clock.settle()
        #expect(lists[2].cohort != nil)
        lists[2].select(ListID(Ticket.self, 1))
        await clock.settle()
        try await script.nextRequest().answer([Ticket(id: 1), Ticket(id: 2)])
        await clock.settle()
        #expect(lists.map(\.snapshot.itemCount) == [2, 2, 2])
        #expect(lists.map(\.snapshot.selectedCount) == [0, 0, 1])
    }

    @Test func aListTakesNoRowsThatItHasNotReadFromOthersWhoseFeedMayHaveMissedAWrite() async {
        let table = StateSubject((0..<9).map(Ticket.init(id:)))
        let source = ListSource.offsets(pageSize: 3) { Array(table.value.dropFirst($0.offset).prefix($0.limit)) }
            .following(ListFeed<Ticket>()).sharingRequests()
        var lists: [ListService] = []
        for number in 0..<3 {
            lists.append(await open(source, options: ListOptions(loading: ListLoadPolicy(threshold: 0))))
            lists[number].reportVisibleRows(0..<1)
            if number < 2 { await lists[number].loadMore() }
        }
        #expect(lists.map(\.snapshot.itemCount) == [6, 6, 3])
    }

    @Test func anObserverOfOneListSeesTheWriteInAnother() async {
        let lists = [await open(), await open(), await open()]
        let seen = Locked([Int]())
        let token = lists[1].updates.dropFirst().sink { _ in seen.withLock { $0.append(lists[2].snapshot.itemCount) } }
        collection.remove(id: 1)
        await clock.settle()
        token.cancel()
        #expect(seen.withLock(\.first) == 4)
    }

    @Test func theAnchorOfARangeIsAMarkOfItsOwn() async {
        let options = ListOptions(selectionMode: .multiple)
        let lists = [await open(options: options), await open(options: options), await open(options: options)]
        for _ in 0..<2 { lists[2].toggleSelection(ListID(Ticket.self, 1)) }
        lists[2].selectRange(to: ListID(Ticket.self, 3))
        #expect(lists[2].snapshot.selectedCount == 3)
    }

    @Test func aRowThatWasRemovedUnheardDoesNotComeBackWithAnEarlierQuery() async {
        let isOffline = Locked(false)
        let list = await open(collection.source.gated { _ in if isOffline.withLock({ $0 }) { throw Boom() } })
        await list.load(Ticket.schema.all.filter(\.id, in: 8...))
        collection.remove(id: 1)
        isOffline.withLock { $0 = true }
        await list.load(Ticket.schema.all)
        #expect(list.of(Ticket.self)[1] == nil)
    }

    @Test func nothingIsKeptOnceTheListsHaveGone() async {
        var lists = [await open(), await open()]
        weak var leader: ListService?
        leader = lists[1].cohort?.leader
        #expect(leader != nil)
        lists = []
        #expect(leader == nil)
        #expect(!collection.feed.isFollowed)
    }

    /// Writes race with the readers, on other threads.
    @Test(LongRunning(), arguments: seeds(short: 2, long: 10)) func readersOfOneQueryInOtherScopesNeverMeet(seed: Int)
        async
    {
        var random = SeededGenerator(seed)
        var model = Dictionary(uniqueKeysWithValues: (0..<40).map { ($0, Ticket($0, &random)) })
        let collection = ListCollection(model.values, schema: Ticket.schema, pageSize: 4)
        let queries = [Ticket.schema.all.sorted(by: \.cents), Ticket.anyQuery(&random)]
        var readers = (0..<9).map { Reader(shop: $0 % 3, of: collection, showsPlaceholders: seed.isMultiple(of: 2)) }
        for reader in readers { await reader.list.load(queries[0]) }
        var sharedCount = 0
        for step in 0..<80 {
            let index = random.below(readers.count)
            let list = readers[index].list
            switch random.below(12) {
            case 0...3:
                let written = (0...random.below(3)).map { _ in Ticket(random.below(50), &random) }
                for ticket in written { model[ticket.id] = ticket }
                collection.upsert(contentsOf: written)
            case 4:
                let id = random.below(50)
                model[id] = nil
                collection.remove(id: id)
            case 5:
                guard let row = random.pick(Array(list.snapshot.loadedRows)), list.select(row.id) else { continue }
                readers[index].chosen.insert(row.id)
            case 6:
                list.deselectAll()
                readers[index].chosen = []
            case 7: await list.load(random.one(of: queries))
            case 8: if random.oneIn(2) { list.send(.loadMore()) } else { list.reportVisibleRows(0..<3) }
            case 9:
                readers[index] = Reader(shop: index % 3, of: collection, showsPlaceholders: seed.isMultiple(of: 2))
                await readers[index].list.load(queries[0])
            default:
                for reader in readers { await reader.check(against: model.values, "seed \(seed), step \(step)") }
                sharedCount += readers.count { $0.list.cohort != nil }
            }
        }
        #expect(sharedCount > 0)
    }

    private struct Reader {
        let shop: Int
        let list: ListService
        let mirror = RowMirror()
        let token: SinkToken
        var chosen: Set<ListID> = []

        init(shop: Int, of collection: ListCollection<Ticket>, showsPlaceholders: Bool) {
            self.shop = shop
            let policy = ListLoadPolicy(threshold: 1, showsPlaceholders: showsPlaceholders)
            let source = collection.scoped(to: Ticket.schema.all.filter(\.shop, in: [shop])).source
            list = ListService(source: source, options: ListOptions(selectionMode: .multiple, loading: policy))
            token = list.updates.sink { [mirror] update in
                #expect(update.snapshot.items(of: Ticket.self).allSatisfy { $0.shop == shop })
                mirror.apply(update)
            }
        }

        func check(against tickets: some Sequence<Ticket>, _ place: Comment) async {
            // A page that a write has brought near the screen starts after the first wait has begun.
            for _ in 0..<3 { await list.settled() }
            let (snapshot, own) = (list.snapshot, tickets.filter { $0.shop == shop })
            let query = snapshot.query(of: Ticket.self) ?? Ticket.schema.all
            let (all, shown) = (query.rows(among: own), snapshot.items(of: Ticket.self))
            #expect(shown == (snapshot.loading.hasMore ? Array(all.prefix(shown.count)) : all), place)
            #expect(snapshot.loading.totalCount == all.count, place)
            #expect(snapshot.facets == query.facets(among: own), place)
            #expect(snapshot.selectedIDs.isSubset(of: chosen), place)
            #expect(mirror.agrees(with: snapshot), place)
        }
    }
}
