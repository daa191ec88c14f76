import ListKitTesting
import TestSupport

@testable import ListKit

/// One seeded run of a service against a fake server, with everything going on at once.
///
/// The run plays every other party by hand: when the server reads a request and when its answer arrives, when it makes
/// an optimistic edit and when its reply arrives. So a seed always gives the same run, and a run can be shrunk.
struct MixedRun {
    struct Fault: Error, CustomStringConvertible {
        let description: String
    }

    /// An edit as the list and the server each make it.
    struct Change {
        let name: String
        let onList: (inout ListDraft) throws -> Void
        let onServer: () -> Bool
        /// What an inserted draft has become once the server has it.
        var saved: (draft: Doc, as: Doc)?
    }

    struct Call {
        let number: Int
        let change: Change
        /// `nil` until the server has seen it.
        var succeeded: Bool?
    }

    let server: FakeServer
    let service: ListService
    let source: ListSource
    let paging: FakeServer.Paging
    let isSectioned: Bool
    let hasRowLimit: Bool
    /// Whether other people change the server too.
    let isShared: Bool
    /// Whether every edit fails.
    let isReadOnly: Bool
    var calls: [Call] = []
    /// The answers that the server has worked out and that have yet to arrive.
    var served: [Int: ListSource.Page] = [:]
    var savedView: ListViewState?
    var lastID = 1_000
    /// The list cannot know whether a row that it has moved answers another query, so only a refresh shows it.
    var didMoveAcrossQueries = false
    /// Whether an edit has ended before an earlier one. A list then relies on its stream to tell of both.
    var didOvertake = false
    /// What has happened so far, for a report.
    var story: [(event: String, list: ListSnapshot)] = []
    private let setting: String
    private let updates: Recording<ListUpdate>
    private var checkedUpdates = 1
    private var drawn: [DrawnRow] = []
    private var table: StrictTable?

    init(seed: Int) {
        var random = SeededGenerator(seed)
        server = FakeServer(&random)
        paging = random.one(of: FakeServer.Paging.allCases)
        isSectioned = random.oneIn(3)
        hasRowLimit = random.oneIn(4)
        isShared = random.oneIn(2)
        isReadOnly = random.oneIn(6)
        let pageSize = random.int(1...5)
        let plain = server.source(paging, pageSize: pageSize)
        source = isSectioned ? plain.sectioned { (doc: Doc) in doc.group } : plain
        let policy = ListLoadPolicy(
            threshold: random.below(3), debounce: .zero, refreshesAllPages: random.oneIn(2), emptyPageLimit: 1_000,
            rowLimit: hasRowLimit ? random.int(2...6) : nil)
        var options = ListOptions(
            identity: random.oneIn(4) ? .path : .global, selectionMode: .multiple, loading: policy,
            clock: StoppedClock())
        options.selectionOutlivesRows = random.oneIn(2)
        service = ListService(source: source, options: options)
        updates = service.updates.record()
        setting =
            "\(paging) of \(pageSize), sections \(isSectioned), row limit \(policy.rowLimit ?? 0), all pages \(policy.refreshesAllPages), "
            + "path identity \(options.identity == .path), shared \(isShared), server \(server.sketch(under: nil))"
        service.send(.refresh())
    }

    /// Runs the steps of a seed. If that goes wrong, gives the story of as few of them as still do.
    static func failure(seed: Int, stepCount: Int = 70) async -> String? {
        var random = SeededGenerator(seed: UInt64(seed) ^ 0xFFFF_FFFF)
        return await shortestStory(of: (0..<stepCount).map { _ in random.next() }) { steps in
            var run = MixedRun(seed: seed)
            do {
                for step in steps { try await run.take(step) }
                try await run.finish()
                return nil
            } catch {
                let lines = run.story.map { "\($0.event)  =>  \($0.list.frame.contents.sketch)" }
                return (["seed \(seed)", run.setting] + lines + ["FAULT: \(error)"]).joined(separator: "\n  ")
            }
        }
    }

    // MARK: Requests

    var requests: [(id: Int, request: RequestQueue.Request)] {
        service.commit { _, state in state.loader.pager.queue.requests.sorted { $0.key < $1.key }.map { ($0, $1) } }
    }

    mutating func serve(_ id: Int, _ request: RequestQueue.Request) async throws {
        // A stream's later list is as new as anything that the list knows.
        if served[id] == nil || request.hasAnswered { served[id] = try await source.page(for: request.page) }
    }

    mutating func deliver(_ id: Int, _ request: RequestQueue.Request) async throws {
        try await serve(id, request)
        guard let page = served.removeValue(forKey: id) else { return }
        service.receive(.page(page, continues: paging == .stream), of: id)
        try check(
            after: "answer \(id) for \(request.parent) at \(request.page.cursor?.description ?? "start"): \(page.items)"
        )
    }

    /// Answers until nothing is asked for.
    mutating func drain() async throws {
        for _ in 0..<500 {
            guard let (id, request) = requests.first(where: { !$0.request.hasAnswered }) else { return }
            try await deliver(id, request)
        }
        throw Fault(description: "the requests have no end")
    }

    // MARK: Checks

    /// Checks the commits since the last check.
    mutating func check(after event: String) throws {
        story.append((event, service.snapshot))
        let contents = service.snapshot.frame.contents
        let isMoving = event.hasPrefix("plain: move") || calls.contains { $0.change.name.hasPrefix("move") }
        if isMoving, contents.query != contents.answeredQuery { didMoveAcrossQueries = true }
        var problems = service.brokenPendingInvariants
        for update in updates.values[checkedUpdates...] {
            let new = update.snapshot.rows.map(DrawnRow.init)
            problems += update.snapshot.brokenInvariants
            if let fault = fault(in: update.changes, from: drawn, to: new, isStrict: false) { problems.append(fault) }
            if let fault = table?.fault(in: update.tableChanges, to: update.snapshot) { problems.append(fault) }
            table = StrictTable(update.snapshot)
            drawn = new
            checkedUpdates += 1
        }
        if service.snapshot.rows.map(DrawnRow.init) != drawn { problems.append("rows changed without an update") }
        guard problems.isEmpty else { throw Fault(description: problems.joined(separator: "; ")) }
    }

    /// Ends all that is under way, and requires the server's rows: with no refresh if only this list has changed them.
    mutating func finish() async throws {
        while !calls.isEmpty { try end(callAt: 0) }
        service.batch { list in
            list.search("")
            list.clearFilter()
            list.clearSort()
            list.activeID = nil
        }
        service.reportVisibleRows(0..<0)
        try await drain()
        for (id, request) in requests where request.hasAnswered && didOvertake { try await deliver(id, request) }
        try await drain()
        if !isShared, !didMoveAcrossQueries { try await read(.root, of: nil, inOrder: isReadOnly) }
        // A stream that is still open tells of other people's changes by itself.
        for (id, request) in requests where request.hasAnswered && isShared { try await deliver(id, request) }
        service.send(.refresh())
        try check(after: "the last refresh")
        try await drain()
        try await read(.root, of: nil, inOrder: true)
        let keepsNothing = service.commit { $1.loader.journal.isEmpty && $0.overlay == nil }
        guard keepsNothing else { throw Fault(description: "some changes or edits are still kept") }
    }

    /// Reads every parent from its first page to its last, as a reader would, and compares what was seen.
    private mutating func read(_ parent: ListID, of number: Int?, inOrder: Bool) async throws {
        var loading: ListLoading {
            parent == .root ? service.snapshot.loading : service.snapshot[parent]?.loading ?? ListLoading()
        }
        func load(_ action: (ListID?) -> ListAction, _ name: String) async throws {
            service.send(action(parent == .root ? nil : parent))
            try check(after: "\(name) \(parent)")
            try await drain()
        }
        // The focus keeps the row limit from dropping the parent while its children are read.
        if parent != .root {
            service.focusedID = parent
            service.expand(parent)
        }
        try await drain()
        if loading.failure != nil { try await load(ListAction.retry, "retry") }
        if !loading.hasLoaded { try await load(ListAction.loadMore, "load") }
        for _ in 0..<200 where loading.hasPrevious { try await load(ListAction.loadPrevious, "previous") }
        func rows(in snapshot: ListSnapshot) throws -> [ListRow] {
            let top = snapshot.frame.forest.slot(ofParent: parent)
            let rows = snapshot.depthFirst().filter { snapshot.frame.forest.pagedParent(of: $0.slot) == top }
            guard Set(rows.map(\.item.id)).count == rows.count else { throw Fault(description: "a row is there twice") }
            return rows
        }
        var seen: [Doc] = []
        var moment = story.count
        for _ in 0..<200 {
            let snapshot = service.snapshot
            // When several pages load in a row, the row limit may drop the first before the last has come.
            let moments = story[exchange(&moment, with: story.count)...].map(\.list) + [snapshot]
            for row in try moments.flatMap(rows) {
                guard let doc = row.item.as(Doc.self), !seen.contains(doc) else { continue }
                seen.append(doc)
                if doc.isFolder, service.snapshot[row.id] != nil {
                    try await read(row.id, of: doc.id, inOrder: inOrder)
                }
            }
            guard loading.hasMore || service.snapshot.frame.contents.sketch != snapshot.frame.contents.sketch else {
                break
            }
            service.focusedID = parent == .root ? nil : parent
            if loading.hasMore { try await load(ListAction.loadMore, "more") }
        }
        var wanted = server.children(of: number, query: service.snapshot.query).map(\.doc)
        if !inOrder || (isSectioned && number == nil) {
            // Sections come in the order in which they were first seen, so only the order within each is the server's.
            func precedes(_ first: Doc, _ second: Doc) -> Bool {
                inOrder ? first.group < second.group : first.id < second.id
            }
            seen.sort(by: precedes)
            wanted.sort(by: precedes)
        }
        guard seen == wanted else {
            throw Fault(
                description: "under \(parent) are \(seen.map(\.title)), but the server has \(wanted.map(\.title))")
        }
        if paging == .countedOffsets, inOrder, loading.totalCount != wanted.count {
            throw Fault(description: "the total under \(parent) is \(loading.totalCount ?? -1), not \(wanted.count)")
        }
    }
}
