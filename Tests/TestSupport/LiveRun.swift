import ListKitTesting

package struct Ticket: Identifiable, Equatable, Sendable {
    package let id: Int
    package var shop: Int = 0
    package var name: String = "a"
    package var state: Int = 0
    package var cents: Int = 0
    package var owner: String?
    package var version: Int = 0

    package init(id: Int) { self.id = id }

    package static let schema: ListSchema<Ticket> = ListSchema([
        .field("id", \.id), .field("shop", \.shop, [.hidden]), .field("name", \.name, [.searched]),
        .field("state", \.state, [.faceted]), .field("cents", \.cents), .field("owner", \.owner, [.faceted]),
    ])
}

/// Views with different queries and depths, under random writes that race with their pages.
///
/// Each request takes some time before and after it reads, and each change reaches the feed some time after it is
/// stored. At the end, and now and then before it, every view has to equal a fresh read of its query.
package struct LiveRun: Sendable {
    package typealias Pause = @Sendable () async throws -> Void

    /// Where the tickets are kept.
    package struct Store: Sendable {
        var write: @Sendable (_ id: Int, Ticket?) throws -> Void
        var source: @Sendable (_ shop: Int, ListFeed<Ticket>, _ pause: @escaping Pause) -> ListSource
        /// Whether the source has a feed of its own, and leaves the shop to the query.
        var isLive: Bool
        /// Whether it follows the feed that it is given, within its shop.
        var followsFeed: Bool

        package init(
            isLive: Bool = false, followsFeed: Bool = false, write: @escaping @Sendable (Int, Ticket?) throws -> Void,
            source: @escaping @Sendable (Int, ListFeed<Ticket>, @escaping Pause) -> ListSource
        ) {
            self.write = write
            self.source = source
            self.isLive = isLive
            self.followsFeed = followsFeed
        }
    }

    package struct Mismatch: Error, CustomStringConvertible {
        package let description: String
    }

    private struct View {
        let service: ListService
        let shop: Int
        let isSectioned: Bool
        let rowLimit: Int?
    }

    private let seed: Int
    private let store: Store
    private let clock: ManualClock = ManualClock()
    private let feed: ListFeed<Ticket>
    /// Whether changes are sent out of order and twice, which a feed with versions has to bear.
    private let isUnruly: Bool
    private let mayFail: StateSubject<Bool> = StateSubject(true)
    private var random: SeededGenerator
    private var tickets: [Int: Ticket] = [:]
    private var lastID: Int = 0
    private var unsent: [(id: Int, ticket: Ticket?)] = []
    private var views: [View] = []
    private var unconfirmed: [(gate: AsyncStream<Bool>.Continuation, id: Int, cents: Int)] = []

    package var services: [ListService] { views.map(\.service) }

    package init(seed: Int, views count: Int, rows: Int, in store: Store) throws {
        self.seed = seed
        self.store = store
        random = SeededGenerator(seed: UInt64(seed))
        isUnruly = seed % 3 == 0
        feed = isUnruly ? ListFeed(version: \.version) : ListFeed()
        for _ in 0..<rows { try insert() }
        unsent = []
        let sources = (0..<2).map { store.source($0, feed, makePause(seed: seed + $0)) }
        let shared = sources.map { $0.sharingRequests() }
        for _ in 0..<count {
            let shop = below(2)
            var source = (below(2) == 0 ? sources : shared)[shop]
            if !store.isLive, !store.followsFeed { source = source.following(feed, where: { $0.shop == shop }) }
            let isSectioned = below(4) == 0
            if isSectioned { source = source.sectioned(by: { (ticket: Ticket) in ticket.state }) }
            let rowLimit = below(5) == 0 ? 12 : nil
            let options = ListOptions(
                identity: below(5) == 0 ? .path : nil, selectionMode: .multiple,
                loading: ListLoadPolicy(threshold: 1, rowLimit: rowLimit), clock: clock)
            views.append(
                View(
                    service: ListService(source: source, options: options), shop: shop, isSectioned: isSectioned,
                    rowLimit: rowLimit))

        }
    }

    package func run(writes: Int) async throws {
        // As one of the clock's tasks, it takes turns with the lists' own, so a seed always gives the same run.
        try await clock.task {
            var run = self
            do { return Result<Void, any Error>.success(try await run.step(writes: writes)) } catch {
                return .failure(error)
            }
        }.value.get()
    }

    private mutating func step(writes: Int) async throws {
        for view in views { ask(view) }
        // Among many views the writes come in bursts, which keeps the run short.
        let burst = max(views.count / 4, 1)
        for step in 1...writes {
            try write()
            while !unsent.isEmpty, below(3) > 0 { sendOne() }
            if step % max(writes / 4, 1) == 0 { try await check(pagingOn: step == writes) }
            guard below(burst) == 0 else { continue }
            if below(2) == 0 { await clock.settle() }
            for _ in 0..<below(burst + 1) { await read(views[below(views.count)]) }
            while !unconfirmed.isEmpty, below(unconfirmed.count > 3 ? 1 : 8) == 0 { try await confirmOne() }
            if below(2) == 0 { await clock.advance(by: .seconds(1)) }
        }
    }

    // MARK: Steps

    private mutating func below(_ limit: Int) -> Int { Int.random(in: 0..<limit, using: &random) }

    private func makePause(seed: Int) -> Pause {
        let count = StateSubject(seed)
        return { [clock, mayFail] in
            count.send(count.value + 1)
            var random = SeededGenerator(seed: UInt64(count.value))
            try await clock.sleep(for: .seconds(Int.random(in: 0...2, using: &random)))
            if mayFail.value, Int.random(in: 0..<60, using: &random) == 0 { throw SimulatedError() }
        }
    }

    private mutating func insert() throws {
        lastID += 1
        var ticket = Ticket(id: lastID)
        for field in 0..<5 { change(field, of: &ticket) }
        try save(ticket.id, ticket)
    }

    private mutating func change(_ field: Int, of ticket: inout Ticket) {
        switch field {
        case 0: ticket.shop = below(2)
        case 1: ticket.name = ["ash", "birch", "cedar", "ash cedar"][below(4)]
        case 2: ticket.state = below(3)
        case 3: ticket.owner = ["x", "y", nil][below(3)]
        default: ticket.cents = below(20)
        }
    }

    private mutating func write() throws {
        guard below(8) > 0, var ticket = tickets[below(lastID + 1)] else {
            let id = tickets.keys.sorted().randomElement(using: &random)
            guard let id, below(2) == 0 else { return try insert() }
            return try save(id, nil)
        }
        change(below(6), of: &ticket)
        try save(ticket.id, ticket)
    }

    private mutating func save(_ id: Int, _ ticket: Ticket?) throws {
        var ticket = ticket
        ticket?.version = (tickets[id]?.version ?? 0) + 1
        tickets[id] = ticket
        try store.write(id, ticket)
        unsent.append((id, ticket))
    }

    private mutating func sendOne() {
        let index = isUnruly ? below(unsent.count) : 0
        let (id, ticket) = isUnruly && below(5) == 0 ? unsent[index] : unsent.remove(at: index)
        if let ticket { feed.upsert(ticket) } else { feed.remove(id: id) }
    }

    private mutating func ask(_ view: View) {
        var query = Ticket.schema.all
        if store.isLive { query = query.filter(\.shop, in: [view.shop]) }
        if below(2) == 0 { query = query.filter(\.state, in: [below(3), below(3)]) }
        if below(3) == 0 { query = query.filter(\.cents, in: below(10)...) }
        if below(4) == 0 { query = query.filter(\.owner, notIn: ["x"]) }
        if below(10) == 0 { query = query.matching("cedar") }
        let keys: [PartialKeyPath<Ticket>] = [\.id, \.name, \.state, \.cents, \.owner]
        for _ in 0..<below(3) { query = query.thenSorted(by: keys[below(keys.count)], descending: below(2) == 0) }
        _ = clock.task { [query, service = view.service] in await service.load(query) }
    }

    private mutating func read(_ view: View) async {
        let service = view.service
        let rows = service.of(Ticket.self).visible
        switch below(20) {
        case 0: ask(view)
        case 1: service.send(.refresh())
        case 2: service.invalidate()
        case 3: if below(10) == 0 { feed.invalidate() }
        case 4: service.send(.loadPrevious())
        case 5: service.send(.retry())
        case 6 where view.rowLimit == nil: if let row = service.snapshot.rows.last { service.select(row.id) }
        case 7...9 where !rows.isEmpty:
            let (id, cents) = (rows[below(min(rows.count, 3))].id, below(20))
            let (answers, gate) = AsyncStream<Bool>.makeStream()
            unconfirmed.append((gate, id, cents))
            _ = clock.task {
                try? await service.of(Ticket.self).update(id) {
                    $0.cents = cents
                } confirm: {
                    guard await answers.first(where: { _ in true }) == true else { throw SimulatedError() }
                }
            }
            await clock.settle()
        default: if rows.count < 30 { service.send(.loadMore()) }
        }
    }

    /// Has the server make an optimistic edit or refuse it. The feed may tell of it before the reply comes.
    private mutating func confirmOne() async throws {
        let (gate, id, cents) = unconfirmed.removeFirst()
        var ticket = below(4) > 0 ? tickets[id] : nil
        ticket?.cents = cents
        if let ticket { try save(id, ticket) }
        if var later = ticket, below(3) == 0 {
            later.cents = below(20)
            try save(id, later)
        }
        while !unsent.isEmpty, below(4) > 0 { sendOne() }
        await clock.settle()
        gate.yield(ticket != nil)
        await clock.settle()
    }

    // MARK: Checks

    private func drain() async {
        await clock.settle()
        while !clock.pendingDelays.isEmpty { await clock.advance(by: .seconds(10)) }
    }

    private mutating func check(pagingOn: Bool) async throws {
        mayFail.send(false)
        defer { mayFail.send(true) }
        while !unconfirmed.isEmpty { try await confirmOne() }
        while !unsent.isEmpty { sendOne() }
        await drain()
        for view in views where view.service.snapshot.loading.failure != nil { view.service.send(.retry()) }
        await drain()
        let fresh = (0..<2).map { shop in
            ListCollection(tickets.values.filter { $0.shop == shop }, schema: Ticket.schema, pageSize: .max).source
        }
        for (number, view) in views.enumerated() {
            let query = view.service.snapshot.query(of: Ticket.self) ?? Ticket.schema.all
            let whole = await fresh[view.shop].snapshot(for: PageRequest().asking(query))
            try compare(view, number, to: whole)
            // A gap at an edge shows only beside the next page.
            for action in pagingOn ? [ListAction.loadMore(), .loadPrevious(), .loadPrevious()] : [] {
                view.service.send(action)
                await drain()
                try compare(view, number, to: whole)
            }
        }
    }

    private func compare(_ view: View, _ number: Int, to whole: ListSnapshot) throws {
        let snapshot = view.service.snapshot
        let shown = snapshot.of(Ticket.self).visible
        let all = whole.of(Ticket.self).visible
        let start = snapshot.loading.hasPrevious ? all.firstIndex(where: shown.contains) ?? 0 : 0
        var wanted = Array(all[start...].prefix(snapshot.loading.hasMore ? shown.count : .max))
        if view.isSectioned { wanted = ListService(wanted, sectionedBy: \.state).of(Ticket.self).visible }
        // A list that leaves the order of text to its database keeps its sections in place as it drops its first pages.
        let sortsByText = snapshot.viewState.sort.contains { $0.hasSuffix("name") || $0.hasSuffix("owner") }
        if view.isSectioned, store.followsFeed, sortsByText, snapshot.loading.hasPrevious {
            let sections = shown.map(\.state)
            wanted.sort { sections.firstIndex(of: $0.state) ?? 0 < sections.firstIndex(of: $1.state) ?? 0 }
        }
        let isRight =
            shown == wanted && snapshot.loading.totalCount == all.count && snapshot.facets == whole.facets
            && shown.count <= view.rowLimit ?? .max && snapshot.loading.failure == nil
        guard !isRight else { return }
        throw Mismatch(
            description: """
                Seed \(seed), view \(number) (\(view)), \(snapshot.viewState), \(snapshot.loading):
                shown  \(shown.map { "\($0.id)v\($0.version)" })
                wanted \(wanted.map { "\($0.id)v\($0.version)" }), of \(all.count), \(whole.facets)
                """)
    }
}
