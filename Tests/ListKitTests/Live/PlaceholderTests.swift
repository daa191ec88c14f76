import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

@Suite(LongRunning()) struct PlaceholderTests {
    let clock = ManualClock()
    let total = StateSubject(50_000)
    let offsets = Locked([Int]())

    func open(_ policy: ListLoadPolicy = ListLoadPolicy(showsPlaceholders: true), delay: Duration = .zero) async
        -> ListService
    {
        let source = ListSource.countedOffsets(pageSize: 50) { [clock, total, offsets] request in
            if request.offset > 0, delay > .zero { try await clock.sleep(for: delay) }
            offsets.withLock { $0.append(request.offset) }
            return (
                (0..<total.value).dropFirst(request.offset).prefix(request.limit).map(Ticket.init(id:)), total.value
            )
        }
        let list = ListService(
            source: source, options: ListOptions(selectionMode: .multiple, loading: policy, clock: clock))
        await list.refresh()
        return list
    }

    func show(_ rows: Range<Int>, in list: ListService) async -> [Int?] {
        list.reportVisibleRows(rows)
        await clock.settle()
        return list.snapshot.rows[rows].map { $0.item.as(Ticket.self)?.id }
    }

    @Test func aFarRowIsOneRequestAway() async {
        let list = await open()
        let row = list.snapshot.rows[30_020]
        #expect(list.snapshot.rows.count == 50_000)
        #expect((row.isPlaceholder, row.index, row.title, row.isSelectable) == (true, 30_020, "", false))
        #expect((row.position, row.siblingCount, row.expansion, row.parent?.id) == (30_020, 50_000, .leaf, nil))
        #expect(await show(30_020..<30_023, in: list) == [30_020, 30_021, 30_022])
        #expect(offsets.withLock { $0 } == [0, 30_000])
        #expect(list.snapshot.index(of: ListID(Ticket.self, 30_021)) == 30_021)
        #expect(list.snapshot.sections.indexPath(of: ListID(Ticket.self, 30_021)) == [0, 30_021])
        #expect(list.of(Ticket.self).visible.count == 50)
    }

    @Test func aDragFromEndToEndLoadsOnlyWhereItStops() async {
        let list = await open(delay: .seconds(1))
        for start in stride(from: 200, through: 49_920, by: 40) { list.reportVisibleRows(start..<start + 10) }
        await clock.advance(by: .seconds(2))
        #expect(offsets.withLock { $0 } == [0, 49_900])
        list.reportVisibleRows(100..<110)
        list.reportVisibleRows(49_920..<49_930)
        await clock.advance(by: .seconds(2))
        #expect(!offsets.withLock { $0.contains(50) }, "The reader came back before it was answered")
        #expect(await show(49_920..<49_921, in: list) == [49_920])
    }

    @Test func aTotalThatShrinksUnderAGapLeavesTheLastRows() async {
        let list = await open()
        total.send(1_020)
        _ = await show(30_000..<30_020, in: list)
        #expect(list.snapshot.rows.count == 1_020)
        #expect(list.of(Ticket.self).visible.last?.id == 1_019)
        #expect(offsets.withLock(\.count) <= 5)
    }

    @Test func aTotalThatIsTooHighCostsFewRequests() async {
        let requests = Locked(0)
        let source = ListSource.queries(Ticket.schema, pageSize: 5) { request in
            requests.withLock { $0 += 1 }
            return request.page((0..<100).dropFirst(request.skip).prefix(request.limit).map(Ticket.init(id:)))
        } counts: { _ in
            [ListCount(count: .max)]
        }
        let list = ListService(
            source: source, options: ListOptions(loading: ListLoadPolicy(showsPlaceholders: true), clock: clock))
        await list.refresh()
        for _ in 0..<10 { _ = await show(9_000..<9_010, in: list) }
        #expect(requests.withLock { $0 } <= 4)
    }

    @Test func theSelectionOutlivesAJumpButNotANewQuery() async {
        let list = await open()
        list.select(ListID(Ticket.self, 3))
        _ = await show(30_000..<30_020, in: list)
        #expect(list.selectedIDs == [ListID(Ticket.self, 3)])
        _ = await show(0..<5, in: list)
        #expect(list.snapshot.rows[3].isSelected)
        _ = await show(30_000..<30_020, in: list)
        await list.load(["other parameters"])
        #expect(list.selectedIDs == [])
        #expect(list.snapshot.loadedRows.startIndex == 0)
    }

    @Test func theFocusWaitsOnAPlaceholderForItsRow() async {
        let list = await open()
        list.send(.moveFocus(.last))
        #expect((list.snapshot.focusedIndex, list.focusedID) == (49_999, nil))
        #expect(list.snapshot.rows[49_999].isFocused)
        _ = await show(49_990..<50_000, in: list)
        #expect(list.focusedID == ListID(Ticket.self, 49_999))
    }

    @Test func theFocusOutlivesAJumpButNotANewQuery() async {
        let list = await open()
        list.focusedID = ListID(Ticket.self, 3)
        _ = await show(30_000..<30_020, in: list)
        _ = await show(0..<5, in: list)
        #expect(list.focusedID == ListID(Ticket.self, 3))
        list.send(.moveFocus(.last))
        await list.load(["other parameters"])
        #expect(list.snapshot.focusedIndex == nil)
    }

    @Test func aSeekThatWasCancelledStartsAgainWithTheNextReport() async {
        let list = await open(delay: .seconds(1))
        list.reportVisibleRows(30_020..<30_030)
        list.cancelLoading()
        list.reportVisibleRows(30_021..<30_031)
        await clock.advance(by: .seconds(2))
        #expect(!list.snapshot.rows[30_021].isPlaceholder)
    }

    @Test func aSearchOfTheLoadedRowsStartsAtTheTop() async {
        let list = await open()
        _ = await show(30_020..<30_030, in: list)
        list.search { $0.as(Ticket.self)?.id == 7 }
        await clock.settle()
        #expect(list.of(Ticket.self).visible.map(\.id) == [7])
    }

    @Test func offsetsCountPlaceholders() async throws {
        let list = await open()
        _ = await show(3_020..<3_030, in: list)
        try list.moveItems(fromOffsets: [3_001], toOffset: 3_004)
        list.insertItems([Ticket(id: -1)], at: 3_001)
        #expect(
            list.snapshot.rows[3_000..<3_005].map { $0.item.as(Ticket.self)?.id } == [3_000, -1, 3_002, 3_003, 3_001])
        #expect(throws: ListError.self) { try list.moveItems(fromOffsets: [2], toOffset: 3_004) }
    }

    @Test func withNoPlaceholdersAFarReportLoadsTwentyPages() async {
        let list = await open(ListLoadPolicy())
        for _ in 0..<2 { _ = await show(30_000..<30_020, in: list) }
        #expect(offsets.withLock(\.count) == 21)
    }

    enum Store: CaseIterable { case collection, ownStore, offsets }

    @Test(arguments: seeds(short: 1, long: 10), Store.allCases)
    func theRowsOnScreenAreThoseAtTheirIndices(seed: Int, store: Store) async throws {
        var random = SeededGenerator(seed)
        var model = Dictionary(uniqueKeysWithValues: (0..<60 + random.below(60)).map { ($0, Ticket($0, &random)) })
        let collection = ListCollection(model.values, schema: Ticket.schema, pageSize: 5)
        let query = Ticket.schema.all.sorted(by: \.cents)
        let feed = ListFeed<Ticket>()
        let table = StateSubject(query.rows(among: model.values))
        let source: ListSource =
            switch store {
            case .collection: collection.source
            case .ownStore: collection.source.following(ListFeed<Ticket>())
            case .offsets:
                .countedOffsets(pageSize: 5) {
                    (Array(table.value.dropFirst($0.offset).prefix($0.limit)), table.value.count)
                }
                .following(feed, newRows: .reloading)
            }
        let policy = ListLoadPolicy(
            threshold: random.below(3), rowLimit: random.oneIn(2) ? 15 : nil, showsPlaceholders: true)
        let list = ListService(source: source, options: ListOptions(loading: policy, clock: clock))
        let mirror = RowMirror()
        let token = list.updates.sink { update in
            mirror.apply(update)
            guard let previous = update.previous else { return }
            #expect(StrictTable(previous).fault(in: update.tableChanges, to: update.snapshot) == nil, "seed \(seed)")
        }
        defer { token.cancel() }
        if store == .offsets { await list.refresh() } else { await list.load(query) }
        var visible = 0..<4
        for step in 0..<50 {
            switch random.below(10) {
            case 0...2:
                let ticket = Ticket(random.below(130), &random)
                model[ticket.id] = random.oneIn(3) ? nil : ticket
                table.send(query.rows(among: model.values))
                if model[ticket.id] == nil { collection.remove(id: ticket.id) } else { collection.upsert(ticket) }
                if model[ticket.id] == nil { feed.remove(id: ticket.id) } else { feed.upsert(ticket) }
            case 3...5:
                let start =
                    random.oneIn(2) ? random.below(model.count) : max(visible.lowerBound + random.below(13) - 6, 0)
                visible = start..<start + 4
                list.reportVisibleRows(visible)
            case 6: list.send(random.one(of: [.refresh(), .moveFocus(.by(7)), .moveFocus(.by(-9)), .loadMore()]))
            default:
                list.reportVisibleRows(visible)
                await clock.settle()
                let (rows, place): (ListRows, Comment) = (list.snapshot.rows, "seed \(seed), step \(step)")
                #expect(rows.count == model.count, place)
                let wanted = table.value[visible.clamped(to: table.value.indices)]
                #expect(rows[visible].map { $0.item.as(Ticket.self) } == Array(wanted), place)
                #expect(mirror.agrees(with: list.snapshot), place)
            }
        }
    }
}
