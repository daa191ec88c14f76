import Foundation
import ListKit
import ListKitTesting
import TestSupport
import Testing

/// Eight threads at once on shared services, with loads, feeds and pending edits. `LISTKIT_STRESS_OPERATIONS` and
/// `LISTKIT_STRESS_SEED` make a longer or another run.
struct StressTests {
    @Test func everyObserversReplayEqualsTheFinalSnapshot() async {
        let environment = ProcessInfo.processInfo.environment
        let operations = environment["LISTKIT_STRESS_OPERATIONS"].flatMap(Int.init) ?? 4_000
        let seed = environment["LISTKIT_STRESS_SEED"].flatMap(Int.init) ?? 1
        var stage: Stage? = Stage(seed: seed)
        weak var firstService: ListService?
        firstService = stage?.services.first
        if let stage { await stage.run(operations: operations) }
        await withCheckedContinuation { continuation in
            // The last model to go says that nothing holds the services or their snapshots any longer.
            stage?.canary.onRelease.withLock { $0 = { continuation.resume() } }
            stage = nil
        }
        #expect(firstService == nil)
    }
}

private final class Canary: Sendable {
    let onRelease = Locked<(@Sendable () -> Void)?>(nil)

    deinit { onRelease.withLock { $0 }?() }
}

private struct Load: ListItem {
    let id: Int
    var title: String
    let canary: Canary
}

private let schema = ListSchema<Load>([.field("id", \.id), .field("title", \.title, [.searched, .faceted])])

/// Calls that wait until some thread lets them go, whether or not they are cancelled.
private final class Stalls: Sendable {
    private let state = Locked((waiting: [CheckedContinuation<Void, Never>](), isOver: false))

    func wait() async {
        await withCheckedContinuation { continuation in
            state.withLock { if $0.isOver { continuation.resume() } else { $0.waiting.append(continuation) } }
        }
    }

    func release(forGood: Bool = false) {
        let waiting = state.withLock { state in
            defer { state = ([], state.isOver || forGood) }
            return state.waiting
        }
        for continuation in waiting.reversed() { continuation.resume() }
    }
}

private final class Stage: Sendable {
    let seed: Int
    let canary: Canary
    let services: [ListService]
    /// Lists whose every edit fails, so that they must end as the collection is.
    private let views: [ListService]
    private let collection = ListCollection<Load>([], schema: schema, pageSize: 5)
    private let feed = ListFeed<Load>()
    private let stalls: Stalls
    private let observers = Locked([(service: Int, mirror: RowMirror, token: SinkToken)]())
    private let calls = Locked([Task<Void, Never>]())

    init(seed: Int) {
        let canary = Canary()
        let stalls = Stalls()
        let dice = Locked(SeededGenerator(seed))
        let pages = ListSource.pages { (request: PageRequest<Int>) in
            let (mood, first) = dice.withLock { ($0.below(8), $0.below(60)) }
            if mood < 2 { await stalls.wait() }
            if mood == 1 || mood == 2 { throw Boom() }
            let loads = (first..<first + mood).map { Load(id: $0, title: "\(request.query)\($0)", canary: canary) }
            return ListPage(loads, next: request.cursor ?? 0 < 3 ? (request.cursor ?? 0) + 1 : nil)
        }
        let source = pages.withChildren { (load: Load) in load.id % 5 == 0 }
        var holding = ListLoadPolicy(debounce: .zero)
        holding.holdsNewRows = true
        self.seed = seed
        self.canary = canary
        self.stalls = stalls
        services = [
            ListService(options: ListOptions(selectionMode: .multiple)),
            ListService(source: source, options: ListOptions(loading: ListLoadPolicy(debounce: .zero, rowLimit: 12))),
            ListService(
                source: source, options: ListOptions(identity: .path, loading: ListLoadPolicy(debounce: .zero))),
            ListService(source: pages.following(feed, newRows: .first), options: ListOptions(loading: holding)),
            ListService(source: collection.source, options: ListOptions(loading: ListLoadPolicy(debounce: .zero))),
        ]
        views = [ListService(source: collection.source), ListService(source: collection.source.sharingRequests())]
        for view in views { view.send(.refresh()) }
    }

    func run(operations: Int) async {
        let editors = services.indices.map { index in
            services[index].updates.sink { [weak next = services[(index + 1) % services.count]] update in
                guard update.snapshot.itemCount > 40, let row = next?.snapshot.rows.last else { return }
                next?.removeItems(ids: [row.id])
            }
        }
        await onThreads(8) { thread in
            var random = SeededGenerator(self.seed * 8 + thread)
            for _ in 0..<operations / 8 { self.operate(&random) }
        }
        stalls.release(forGood: true)
        for editor in editors { editor.cancel() }
        for call in calls.withLock({ $0 }) { await call.value }
        for service in services + services { await service.settled() }
        for observer in observers.withLock({ $0 }) {
            #expect(observer.mirror.agrees(with: services[observer.service].snapshot), "seed \(seed)")
        }
        #expect(observers.withLock { $0.count } >= 6)
        for view in views { await checkAgainstAFreshRead(view) }
        // A reload hides a change that was lost, so the last writes race with none.
        await onThreads(8) { thread in
            var random = SeededGenerator((self.seed + 1) * 8 + thread)
            for _ in 0..<40 { self.write(self.someLoads(&random), &random) }
        }
        for view in views { await checkAgainstAFreshRead(view) }
        for call in calls.withLock({ $0 }) { await call.value }
        #expect((services + views).flatMap(\.snapshot.brokenInvariants) == [], "seed \(seed)")
    }

    private func checkAgainstAFreshRead(_ view: ListService) async {
        await view.settled()
        let fresh = ListService(source: collection.source)
        await fresh.load(view.snapshot.query(of: Load.self) ?? schema.all)
        for list in [view, fresh] {
            while list.snapshot.loading.hasMore { await list.loadMore() }
        }
        let rows = [view, fresh].map { $0.of(Load.self).visible.map { "\($0.id) \($0.title)" } }
        #expect(rows[0] == rows[1] && !rows[1].isEmpty, "seed \(seed)")
        #expect(view.snapshot.loading.totalCount == rows[1].count, "seed \(seed)")
        #expect(view.snapshot.facets == fresh.snapshot.facets, "seed \(seed)")
    }

    private func operate(_ random: inout SeededGenerator) {
        let index = random.below(services.count)
        let service = services[index]
        let visible = service.snapshot.rows
        let row = visible.randomElement(using: &random)?.id ?? id(0)
        let other = visible.randomElement(using: &random)?.id ?? id(0)
        let loads = someLoads(&random)
        let text = random.oneIn(2) ? "" : "\(random.below(10))"
        switch random.below(22) {
        case 0: service.appendItems(loads)
        case 1: try? service.appendItems(loads, to: row)
        case 2: service.updateItems(loads)
        case 3: service.removeItems(ids: [row])
        case 4: try? service.moveItem(row, before: other)
        case 5: if random.oneIn(4) { service.setItems(loads) } else { try? service.setChildren(loads, of: row) }
        case 6: if random.oneIn(2) { service.search(text) } else { service.send(.search(text)) }
        case 7:
            service.send(
                random.pick([.refresh(), .refresh(row), .query(text), .loadMore(), .loadMore(row), .retry()])
                    ?? .retry())
        case 8: service.reportVisibleRows(0..<random.below(20))
        case 9:
            service.send(random.pick([.sortByTitle, .clearSort, .enter(row), .goBack, .goBack, .selectAll]) ?? .goBack)
        case 10, 11: service.send(random.pick([.toggle(row), .toggleSelection(row), .focus(row)]) ?? .goBack)
        case 12: if random.oneIn(8) { service.expandAll(nodeLimit: 10) } else { stalls.release() }
        case 13: call(service, removing: row, adding: loads, fails: random.oneIn(2), isCancelled: random.oneIn(3))
        case 14:
            try? service.batch { list in
                list.removeItems(ids: [row])
                try list.insertItems(loads, after: other)
            }
        case 15, 16, 17: write(loads, &random)
        case 18: read(views[random.below(views.count)], &random)
        case 19: edit(views[random.below(views.count)], loads[0], fails: true, &random)
        case 20: edit(service, loads[0], fails: random.oneIn(2), &random)
        default: subscribe(to: index, &random)
        }
    }

    private func someLoads(_ random: inout SeededGenerator) -> [Load] {
        (0...random.below(4)).map { _ in Load(id: random.below(60), title: "\(random.below(100))", canary: canary) }
    }

    private func write(_ loads: [Load], _ random: inout SeededGenerator) {
        for load in loads {
            if random.oneIn(4) {
                collection.remove(id: load.id)
                feed.remove(id: load.id)
            } else {
                collection.upsert(load)
                feed.upsert(load)
            }
        }
        switch random.below(24) {
        case 0: feed.invalidate()
        case 1: services[3].showNewRows()
        case 2: services[3].seed(loads)
        case 3: start { [services] in await services[3].loadNewer() }
        default: break
        }
    }

    private func read(_ view: ListService, _ random: inout SeededGenerator) {
        switch random.below(8) {
        case 0: view.send(.sort(by: random.pick(["title", "-title", "-id"]) ?? ""))
        case 1: view.send(.filter("id", .gte, ["\(random.below(30))"]))
        case 2: view.invalidate()
        default: view.send(.loadMore())
        }
    }

    private func edit(_ service: ListService, _ load: Load, fails: Bool, _ random: inout SeededGenerator) {
        let kind = random.below(3)
        start { [stalls] in
            func confirm() async throws -> Load {
                await stalls.wait()
                if fails { throw Boom() }
                return Load(id: (load.id + 1) % 60, title: load.title, canary: load.canary)
            }
            let loads = service.of(Load.self)
            switch kind {
            case 0: _ = try? await loads.update(load.id, { $0.title = load.title }, confirm: confirm)
            case 1: _ = try? await loads.remove(load.id, confirm: confirm)
            default: _ = try? await loads.insert(load, at: 0, confirm: confirm)
            }
        }
    }

    @discardableResult
    private func start(_ work: @escaping @Sendable () async -> Void) -> Task<Void, Never> {
        let task = Task(operation: work)
        calls.withLock { $0.append(task) }
        return task
    }

    private func call(
        _ service: ListService, removing row: ListID, adding loads: [Load], fails: Bool, isCancelled: Bool
    ) {
        let task = start { [stalls] in
            try? await service.optimistically { list in
                list.removeItems(ids: [row])
                list.appendItems(loads)
            } confirm: {
                await stalls.wait()
                if fails { throw Boom() }
            }
            await service.loadMore()
        }
        if isCancelled { task.cancel() }
    }

    private func subscribe(to index: Int, _ random: inout SeededGenerator) {
        let mirror = RowMirror()
        let token = services[index].updates.sink(mirror.apply)
        let dropped = observers.withLock { observers in
            observers.append((index, mirror, token))
            return observers.count > 6 ? observers.remove(at: 1 + random.below(6)) : nil
        }
        if random.oneIn(2) { dropped?.token.cancel() }
    }
}
