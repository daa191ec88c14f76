import Foundation
import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

/// Random writes, queries and clicks on a grouped list, against groups that are worked out afresh.
@Suite(LongRunning()) struct GroupRunTests {
    enum Store: CaseIterable { case collection, slowCollection, plainSource, noSource }

    @Test(arguments: Store.allCases) func everyOpenGroupAndSumEqualsAFreshRead(store: Store) async throws {
        for seed in seeds(25) {
            var run = Run(seed, store)
            try await run.run()
        }
    }
}

private struct Ask {
    var levels: [String] = []
    var sort = ""
    var leastCents: Int?
    var text = ""

    func keeps(_ sale: Sale) -> Bool { sale.cents >= leastCents ?? .min && (text.isEmpty || sale.name.contains(text)) }
}

private struct Run {
    static let zone = TimeZone(identifier: "Asia/Kathmandu") ?? .gmt

    let seed: Int
    let store: GroupRunTests.Store
    let clock = ManualClock()
    let collection: ListCollection<Sale>
    let truth = Locked([Int: Sale]())
    let list: ListService
    var random: SeededGenerator
    var ask = Ask()
    var steps: [String] = []

    init(_ seed: Int, _ store: GroupRunTests.Store) {
        (self.seed, self.store) = (seed, store)
        var random = SeededGenerator(seed)
        let sales = (0..<random.below(25)).map { Sale($0, &random) }
        self.random = random
        truth.withLock { $0 = Dictionary(uniqueKeysWithValues: sales.map { ($0.id, $0) }) }
        collection = ListCollection(sales, schema: Sale.schema, pageSize: 3)
        var options = ListOptions(selectionMode: .multiple, clock: clock)
        options.timeZone = Self.zone
        let delays = Locked(SeededGenerator(seed))
        switch store {
        case .collection: list = ListService(source: collection.source, options: options)
        case .slowCollection:
            let slow = collection.source.gated { [clock] _ in
                try await clock.sleep(for: .milliseconds(delays.withLock { $0.below(300) }))
            }
            list = ListService(source: slow, options: options)
        case .plainSource:
            let source = ListSource.all { [truth] in truth.withLock { $0.values.sorted { $0.id < $1.id } } }
            list = ListService(source: source, options: options)
        case .noSource: list = ListService(sales, options: options)
        }
    }

    var place: Comment { "seed \(seed) in \(store): \(steps.suffix(12)) \(list.snapshot.rows.sums)" }

    mutating func run() async throws {
        let (mirror, faults) = (RowMirror(), Locked([String]()))
        let token = list.updates.sink { update in
            mirror.apply(update)
            let table = update.previous.map(StrictTable.init) ?? StrictTable()
            let found = [table.fault(in: update.tableChanges, to: update.snapshot)].compactMap(\.self)
            faults.withLock { $0 += found + update.snapshot.brokenInvariants }
        }
        defer { token.cancel() }
        try await askAnew()
        for _ in 0..<50 {
            try await step()
            await clock.advance(by: .milliseconds(random.below(200)))
            guard random.oneIn(store == .slowCollection ? 6 : 2) else { continue }
            if store == .plainSource { list.invalidate() }
            await clock.advance(by: .seconds(60))
            try #require(faults.withLock { $0 } == [], place)
            try #require(mirror.agrees(with: list.snapshot), place)
            try check()
        }
    }

    mutating func step() async throws {
        let row = random.pick(Array(list.snapshot.rows))
        switch random.below(15) {
        case 0...4: write(random.below(30), isRemoval: false)
        case 5: write(random.below(30), isRemoval: true)
        case 6...8:
            guard let row = random.pick(list.snapshot.rows.filter { $0.expansion == .closed }) else { return }
            steps.append("open \(row.title)")
            list.expand(row.id)
        case 9:
            steps.append("toggle \(row?.title ?? "")")
            if let row { list.toggle(row.id) }
        case 10:
            steps.append("more beside \(row?.title ?? "")")
            _ = clock.task { [list] in await list.loadMore(row?.parent?.id) }
        case 11:
            steps.append("replace")
            let sales = (0..<12).filter { _ in !random.oneIn(4) }.map { id in
                random.oneIn(3) ? Sale(id, &random) : truth.withLock { $0[id] } ?? Sale(id: id)
            }
            collection.remove(ids: Set(0..<30).subtracting(sales.map(\.id)).sorted())
            collection.upsert(contentsOf: sales)
            truth.withLock { $0 = Dictionary(uniqueKeysWithValues: sales.map { ($0.id, $0) }) }
            if store == .noSource { list.setItems(sales) }
        case 12, 13:
            guard let id = row?.item.as(Sale.self)?.id else { return }
            let (sale, isRemoval, wait) = (Sale(id, &random), random.oneIn(2), random.below(500))
            steps.append("refuse \(isRemoval ? "removal" : "update") of \(id)")
            @Sendable func refuse(on clock: ManualClock) async throws {
                try await clock.sleep(for: .milliseconds(wait))
                throw ListFailure(message: "no")
            }
            _ = clock.task { [list, clock] in
                guard isRemoval else {
                    return try await list.of(Sale.self).update(
                        id, { $0 = sale }, confirm: { try await refuse(on: clock) })
                }
                try await list.of(Sale.self).remove(id) { try await refuse(on: clock) }
            }
            await clock.settle()
        default: try await askAnew()
        }
    }

    mutating func write(_ id: Int, isRemoval: Bool) {
        let sale = isRemoval ? nil : Sale(id, &random)
        steps.append("\(id) = \(sale.map { "\($0.region ?? "nil") \($0.kind) \($0.cents)" } ?? "nil")")
        truth.withLock { $0[id] = sale }
        if let sale { collection.upsert(sale) } else { collection.remove(id: id) }
        guard store == .noSource else { return }
        guard let sale else {
            list.removeItems(ids: [ListID(Sale.self, id)])
            return
        }
        if list.updateItems([sale]) == 0 { list.appendItems([sale]) }
    }

    mutating func askAnew() async throws {
        let levels = ["region", "kind", "placed:month"].shuffled(using: &random).prefix(
            random.one(of: [0, 1, 1, 2, 2, 3]))
        ask = Ask(
            levels: levels.map { $0 + random.one(of: ["", "", ":-count", ":count"]) },
            sort: random.one(of: ["id", "cents", "-cents", "-kind"]), leastCents: random.oneIn(3) ? 8 : nil,
            text: random.oneIn(4) ? "b" : "")
        steps.append("\(ask)")
        var query = Sale.schema.all
        if let least = ask.leastCents { query = query.filter(\.cents, in: least...) }
        try query.terms.setSort([ask.sort])
        try query.terms.setGroups(ask.levels)
        _ = clock.task { [list, query = query.matching(ask.text)] in await list.load(query) }
        await clock.settle()
    }

    // MARK: The fresh read

    func check() throws {
        let snapshot = list.snapshot
        let sales = truth.withLock { $0.values.filter(ask.keeps) }
        let summary = try #require(snapshot.summary(of: \Sale.cents), place)
        try #require(snapshot.sum(of: \Sale.cents) == sales.map(\.cents).reduce(0, +), place)
        try #require(snapshot.sum(of: \Sale.weight) == sales.compactMap(\.weight).reduce(0, +), place)
        try #require(summary.count == sales.count, place)
        try #require([summary.least, summary.greatest] == [sales.map(\.cents).min(), sales.map(\.cents).max()], place)
        try check(snapshot.rows.filter { $0.depth == 0 }, snapshot.loading, against: sales, depth: 0)
    }

    func check(_ rows: [ListRow], _ loading: ListLoading, against sales: [Sale], depth: Int) throws {
        func isStart<Element: Equatable>(_ shown: [Element], of all: [Element]) -> Bool {
            loading.hasMore ? !shown.isEmpty && all.starts(with: shown) : all == shown
        }
        try #require(loading.hasLoaded && loading.failure == nil, place)
        guard depth < ask.levels.count else {
            let shown = rows.compactMap { $0.item.as(Sale.self) }
            try #require(shown.count == rows.count && isStart(shown, of: sales.sorted(by: precedes)), place)
            return
        }
        let groups = groups(of: sales, by: ask.levels[depth])
        try #require(isStart(rows.map { $0.item.as(ListGroup.self)?.value }, of: groups.map(\.key)), place)
        for (row, (_, members)) in zip(rows, groups) {
            try #require(row.item.as(ListGroup.self)?.count == members.count, place)
            try #require(row.sum(of: \Sale.cents) == members.map(\.cents).reduce(0, +), place)
            try #require(row.summary(of: \Sale.weight)?.greatest == members.compactMap(\.weight).max(), place)
            guard row.expansion == .open else { continue }
            try check(
                list.snapshot.rows.filter { $0.parent?.id == row.id }, row.loading, against: members, depth: depth + 1)
        }
    }

    func precedes(_ first: Sale, _ second: Sale) -> Bool {
        switch ask.sort {
        case "cents": (first.cents, first.id) < (second.cents, second.id)
        case "-cents": (first.cents, first.id) > (second.cents, second.id)
        case "-kind": (first.kind, first.id) > (second.kind, second.id)
        default: first.id < second.id
        }
    }

    func groups(of sales: [Sale], by level: String) -> [(key: String?, value: [Sale])] {
        func key(of sale: Sale) -> String? {
            if level.hasPrefix("region") { return sale.region }
            if level.hasPrefix("kind") { return sale.kind.description }
            return String(sale.placed.formatted(Date.ISO8601FormatStyle(timeZone: Self.zone)).prefix(7))
        }
        func figure(of members: [Sale]) -> Int {
            if level.hasSuffix("count") { return level.hasSuffix("-count") ? -members.count : members.count }
            return members.map(\.cents).reduce(0, +) * (["cents": 1, "-cents": -1][ask.sort] ?? 0)
        }
        let isDescending = level.hasPrefix("kind") && ask.sort == "-kind"
        return Dictionary(grouping: sales, by: key).sorted { first, second in
            guard figure(of: first.value) == figure(of: second.value) else {
                return figure(of: first.value) < figure(of: second.value)
            }
            return (first.key ?? "~" < second.key ?? "~") != isDescending
        }
    }
}
