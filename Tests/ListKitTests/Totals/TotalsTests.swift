import Foundation
import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

@Suite struct TotalsTests {
    let schema = Sale.schema
    let sales = (1...9).map { Sale(id: $0, region: $0 == 9 ? nil : $0 % 2 == 0 ? "east" : "west", cents: $0 * 100) }

    /// A list of some rows, from a collection or with no source.
    func list(_ rows: [Sale], _ query: ListQuery<Sale>, hasSource: Bool = true) async -> ListService {
        let options = ListOptions(selectionMode: .multiple, clock: ManualClock())
        let source = ListCollection(rows, schema: schema, pageSize: 2).source
        let list = hasSource ? ListService(source: source, options: options) : ListService(rows, options: options)
        await list.load(query)
        return list
    }

    @Test(arguments: [true, false]) func aSummaryIsOfAllThatMatch(hasSource: Bool) async throws {
        let snapshot = await list(sales, schema.all.filter(\.cents, in: 300...), hasSource: hasSource).snapshot
        let summary = try #require(snapshot.summary(of: \Sale.cents))
        #expect(snapshot.rows.count == (hasSource ? 2 : 7) && snapshot.sum(of: \Sale.cents) == 4_200)
        #expect(summary.least == 300 && summary.greatest == 900 && summary.mean == 600)
    }

    @Test func aSourceThatCannotSumGivesNoSumOfSomeRows() async {
        let pages = ListSource.pages { [sales] (request: PageRequest<Int>) in
            ListPage(request.cursor == nil ? sales[..<4] : sales[4...], next: request.cursor == nil ? 4 : nil)
        }
        let list = ListService.timeless(source: pages)
        await list.load(schema.all)
        #expect(list.snapshot.rows.count == 4 && list.snapshot.sum(of: \Sale.cents) == nil)
        await list.loadMore()
        #expect(list.snapshot.sum(of: \Sale.cents) == 4_500)
    }

    @Test func theSelectionHasASummaryAlsoWhenItIsAllButSome() async {
        let list = await list(sales, schema.all)
        list.select(ListID(sales[1]))
        #expect(list.snapshot.selectionSummary(of: \Sale.cents)?.sum == 200)
        list.selectAllMatching()
        list.deselect(ListID(sales[0]))
        let summary = list.snapshot.selectionSummary(of: \Sale.cents)
        #expect(summary?.sum == 4_400 && summary?.count == 8 && summary?.least == nil && summary?.greatest == 900)
    }

    /// What `read` gives while an update is pending, which is then refused.
    func during<Value>(
        updateOf id: Int, in list: ListService, _ change: @escaping @Sendable (inout Sale) -> Void, read: () -> Value
    ) async -> Value? {
        var value: Value?
        func refuse() throws {
            value = read()
            throw ListFailure(message: "no")
        }
        try? await list.of(Sale.self).update(id, change, confirm: refuse)
        return value
    }

    @Test(arguments: [true, false], [true, false])
    func aPendingEditIsInTheSumUntilItIsRefused(hasSource: Bool, isGrouped: Bool) async {
        let list = await list(sales, isGrouped ? schema.all.grouped(by: \.region) : schema.all, hasSource: hasSource)
        list.expandAll()
        await list.settled()
        let sum = await during(updateOf: 2, in: list, { $0.cents = 0 }, read: { list.snapshot.sum(of: \Sale.cents) })
        #expect(sum == 4_300 && list.snapshot.sum(of: \Sale.cents) == 4_500)
    }

    @Test func aDraftIsInTheSumButIsNoGroup() async throws {
        let list = await list(sales, schema.all.grouped(by: \.region))
        _ = try await list.of(Sale.self).insert(Sale(id: -1, cents: 7)) {
            #expect(list.snapshot.sum(of: \Sale.cents) == 4_507 && list.snapshot.loading.totalCount == 3)
            return Sale(id: 10)
        }
    }

    @Test func aConfirmedEditHasTheGroupsOfASourceWithNoFeedReadAgain() async throws {
        let stored = Locked(sales)
        let list = ListService.timeless(source: .all { stored.withLock { $0 } })
        await list.load(schema.all.grouped(by: \.region))
        list.expandAll()
        await list.settled()
        try await list.of(Sale.self).update(2, { $0.cents = 0 }, confirm: { stored.withLock { $0[1].cents = 0 } })
        await list.settled()
        #expect(list.snapshot.rows.sums[0] == "east (4) 1800")
    }

    @Test func aPendingEditMovesARowBetweenTheGroupsOfAListWithNoSource() async {
        let list = await list(sales, schema.all.grouped(by: \.region), hasSource: false)
        let rows = await during(updateOf: 9, in: list, { $0.region = "east" }, read: { list.snapshot.rows.sums })
        #expect(rows == ["east (5) 2900", "west (4) 1600"])
        #expect(list.snapshot.rows.sums == ["east (4) 2000", "west (4) 1600", "(none) (1) 900"])
    }

    @Test func aRefusedRemovalLeavesTheOrderAndTheOpenGroupsAsTheyWere() async {
        let list = await list(sales, schema.all.grouped(by: \.region), hasSource: false)
        list.expandAll()
        let before = list.snapshot.rows.sums
        for id in [9, 1] { try? await list.of(Sale.self).remove(id) { throw ListFailure(message: "no") } }
        #expect(list.snapshot.rows.sums == before)
        await list.load(schema.all)
        #expect(list.of(Sale.self).visible == sales)
    }

    @Test func groupsAreNeitherMovedNorOfferedForRemoval() async {
        let list = await list(sales, schema.all.grouped(by: \.region), hasSource: false)
        #expect(throws: ListError.self) { try list.moveItem(list.snapshot.rows[0].id, to: ListID(sales[0])) }
        #expect(throws: ListError.self) { try list.moveItem(ListID(sales[2]), before: ListID(sales[0])) }
        #expect(list.removeItems { $0.as(Sale.self)?.id != 1 } == 8)
        #expect(list.snapshot.rows.sums == ["west (1) 100"])
    }

    @Test func aFilterOfTheLoadedRowsHasNoSumUntilTheyAreAll() async {
        let list = await list(Array(sales[..<3]), schema.all)
        list.filter(Sale.self) { $0.id > 1 }
        #expect(list.snapshot.sum(of: \Sale.cents) == nil)
        await list.loadMore()
        #expect(list.snapshot.sum(of: \Sale.cents) == 500)
    }

    @Test(arguments: [true, false]) func aSavedViewHasItsGroupsAndThoseThatWereOpen(hasSource: Bool) async throws {
        let first = await list(sales, schema.all, hasSource: hasSource)
        #expect(first.send(.group(by: "region:-count")) == nil)
        await first.settled()
        first.expand(first.snapshot.rows[1].id)
        await first.settled()
        let state = try JSONDecoder().decode(ListViewState.self, from: JSONEncoder().encode(first.snapshot.viewState))
        let second = await list(sales, schema.all, hasSource: hasSource)
        second.restore(state)
        await second.settled()
        #expect(second.snapshot.rows.sums.prefix(4) == ["east (4) 2000", "west (4) 1600", ".1 100", ".3 300"])
        second.send(.group(by: ""))
        await second.settled()
        #expect(second.snapshot.rows.sums.prefix(2) == ["1 100", "2 200"])
    }

    @Test func aSavedViewKeepsTheZoneOfItsDays() async throws {
        let zone = try #require(TimeZone(identifier: "America/Lima"))
        let first = await list(sales, schema.all.inTimeZone(zone).grouped(by: \.placed))
        let second = await list(sales, schema.all)
        second.restore(first.snapshot.viewState)
        await second.settled()
        #expect(second.snapshot.rows.sums == ["1969-12-31 (9) 4500"])
    }

    // MARK: Bad input

    @Test(arguments: [true, false]) func aSumPastTheRangeOfItsTypeIsADecimal(hasSource: Bool) async {
        let huge = (1...3).map { Sale(id: $0, cents: .max) }
        let snapshot = await list(huge, schema.all, hasSource: hasSource).snapshot
        #expect(snapshot.sum(of: \Sale.cents) == nil)
        #expect(snapshot.summary(of: \Sale.cents)?.decimalSum == Decimal(string: "27670116110564327421"))
        let back = huge + [Sale(id: 4, cents: -.max), Sale(id: 5, cents: -.max)]
        #expect(await list(back, schema.all, hasSource: hasSource).snapshot.sum(of: \Sale.cents) == .max)
    }

    @Test func realsComeBackExactlyAndNaNIsNoValue() async {
        let list = await list([Sale(id: 1, weight: 0.1), Sale(id: 2, weight: .nan)], schema.all, hasSource: false)
        list.appendItems([Sale(id: 3, weight: 1e300), Sale(id: 4, weight: .infinity)])
        #expect(list.snapshot.sum(of: \Sale.weight) == .infinity)
        list.appendItems([Sale(id: 5, weight: -.infinity)])
        #expect(list.snapshot.sum(of: \Sale.weight) == nil)
        list.removeItems(ids: (3...5).map { ListID(Sale.self, $0) })
        #expect(list.snapshot.sum(of: \Sale.weight) == 0.1 && list.snapshot.summary(of: \Sale.weight)?.count == 1)
    }

    @Test(arguments: [true, false]) func aHiddenFieldIsNotGroupedBy(hasSource: Bool) async {
        let list = await list(sales, schema.all, hasSource: hasSource)
        let refusal = list.send(.group(by: "parent"))?.description ?? ""
        #expect(refusal.contains("group names “parent”, which cannot"))
        let diagnostics = list.diagnostics.record()
        await list.load(schema.all.grouped(by: \.parent))
        let message = list.snapshot.listState.error?.message ?? diagnostics.values.first?.description
        #expect(message?.contains("“parent” is hidden") == true)
        #expect(list.snapshot.rows.allSatisfy { $0.item.as(ListGroup.self) == nil })
    }

    @Test(arguments: [true, false]) func thereMayBeAGroupForEachOfManyRows(hasSource: Bool) async {
        let count = size(short: 300, long: 10_000)
        let rows = (1...count).map { Sale(id: $0, kind: $0, cents: $0) }
        let query = schema.all.grouped(by: \.kind).sorted(by: \.cents, descending: true)
        let snapshot = await list(rows, query, hasSource: hasSource).snapshot
        #expect(snapshot.rows.prefix(1).map(\.title) == ["\(count)"])
        #expect((snapshot.loading.totalCount ?? snapshot.rows.count) == count)
    }
}
