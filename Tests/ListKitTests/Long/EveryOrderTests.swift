import TestSupport
import Testing

@testable import ListKit

/// Every order of up to six events, through the loader and its machines, beside a plain statement of the rules.
///
/// The loader is a value, so the search shares each prefix. An answer with nothing to answer is no event, and is left
/// out.
@Suite(LongRunning())
struct EveryOrderTests {
    @Test(arguments: [false, true])
    func loadingFollowsItsRulesInEveryOrderOfEvents(startsLoaded: Bool) {
        var world = World()
        if startsLoaded { world = world.after(.refresh)?.after(.answer) ?? world }
        var visited = 0
        func firstFault(from world: World, after events: [Happening]) -> String? {
            visited += 1
            if let fault = world.fault { return "after \(events): \(fault)" }
            guard events.count < 6 else { return nil }
            for event in Happening.allCases {
                if let fault = world.after(event).flatMap({ firstFault(from: $0, after: events + [event]) }) {
                    return fault
                }
            }
            return nil
        }
        #expect(firstFault(from: world, after: []) == nil)
        #expect(visited > 50_000)
    }
}

private enum Happening: CaseIterable {
    case refresh, query, loadMore, retry, answer, failure, lateAnswer, edit
}

/// What the rules say should be so.
private struct Expected {
    struct Request: Equatable {
        var query: String
        /// `nil` for a refresh.
        var cursor: Int?
    }

    var rows: [Row] = []
    var query = ""
    var answeredQuery = ""
    var hasAnswer = false
    var next: Int?
    var open: Request?
    /// The page that failed.
    var failed: Request?
    /// A failed refresh that kept its rows does not stop their paging, so it stands beside a page's request or failure.
    var failedRefresh: Request?
    /// The edits since the open request was made.
    var removed: Set<Int> = []
    var added: [Row] = []

    /// Pages overlap by one row, and there are three.
    static func page(for request: Request) -> (rows: [Row], next: Int?) {
        let number = request.cursor ?? 0
        return ((2 * number...2 * number + 2).map { Row($0, "\(request.query)\($0)") }, number < 2 ? number + 1 : nil)
    }

    var state: String {
        !rows.isEmpty ? "items" : (failed ?? failedRefresh) != nil ? "error" : hasAnswer ? "empty" : "loading"
    }

    mutating func ask(_ request: Request) {
        open = request
        failed = nil
        if request.cursor == nil { failedRefresh = nil }
        removed = []
        added = []
    }

    mutating func answer(_ request: Request) {
        let page = Self.page(for: request)
        let arrived = page.rows.filter { !removed.contains($0.id) }
        let kept = added.filter { !removed.contains($0.id) }
        rows = request.cursor == nil ? arrived + kept : rows + arrived.filter { !rows.contains($0) }
        open = nil
        next = page.next
        hasAnswer = true
        answeredQuery = request.query
    }

    mutating func fail(_ request: Request) {
        open = nil
        if request.cursor == nil { failedRefresh = request } else { failed = request }
        guard request.cursor == nil, request.query != answeredQuery || rows.isEmpty else { return }
        rows = []
        next = nil
        hasAnswer = false
        answeredQuery = request.query
    }
}

private struct World {
    var frame = Frame(ListContents(ListSettings(ListOptions(), source: .all { [Row]() })))
    var loader = Loader(policy: ListLoadPolicy())
    var expected = Expected()
    var open: [(id: Int, request: Expected.Request)] = []
    var cancelled: [(id: Int, request: Expected.Request)] = []
    var edits = 0

    func after(_ event: Happening) -> World? {
        var world = self
        var draft = ListDraft(frame)
        guard world.apply(event, to: &draft) else { return nil }
        world.loader.catchUp(with: &draft)
        world.frame = Frame(draft.contents)
        for order in world.loader.takeOrders() {
            if case .fetch(let id, let page) = order {
                world.open.append((id, Expected.Request(query: page.query, cursor: page.cursor?.as(Int.self))))
            } else if case .cancel(let id) = order, let index = world.open.firstIndex(where: { $0.id == id }) {
                world.cancelled.append(world.open.remove(at: index))
            }
        }

        return world
    }

    private mutating func apply(_ event: Happening, to draft: inout ListDraft) -> Bool {
        switch event {
        case .refresh, .query:
            if event == .query { expected.query += "q" }
            expected.ask(Expected.Request(query: expected.query))
            loader.setQuery(Question(text: expected.query), .atOnce, in: &draft)
        case .loadMore:
            let canAsk =
                expected.hasAnswer ? expected.next != nil && expected.failed == nil : expected.failedRefresh == nil
            if expected.open == nil, canAsk {
                expected.ask(Expected.Request(query: expected.query, cursor: expected.next))
            }
            loader.load(.append, of: .root, in: &draft)
        case .retry:
            if let failed = expected.failedRefresh ?? expected.failed { expected.ask(failed) }
            loader.retry(nil, in: &draft)
        case .answer, .lateAnswer:
            guard let (id, request) = event == .answer ? open.popLast() : cancelled.popLast() else { return false }
            if event == .answer { expected.answer(request) }
            let page = Expected.page(for: request)
            loader.receive(
                .page(ListPage(page.rows, next: page.next.map(ListCursor.init)), continues: false), of: id, in: &draft)
        case .failure:
            guard let (id, request) = open.popLast() else { return false }
            expected.fail(request)
            loader.receive(.failure(ListFailure(Boom())), of: id, in: &draft)
        case .edit:
            edit(&draft)
        }
        return true
    }

    /// Removes the source's last row, which is also the first of its next page, and appends one of the host's own.
    private mutating func edit(_ draft: inout ListDraft) {
        edits += 1
        draft.record.time = loader.time
        draft.beginPlainEdits()
        defer { draft.endPlainEdits() }
        if let index = expected.rows.lastIndex(where: { $0.id < 100 }) {
            let row = expected.rows.remove(at: index)
            expected.removed.insert(row.id)
            draft.remove(draft.resolve([id(row.id)]))
        }
        expected.rows.append(Row(100 + edits))
        expected.added.append(Row(100 + edits))
        draft.add(ListTree(flat: ItemBox.boxes([Row(100 + edits)])), under: .root, at: .last)
    }

    var fault: String? {
        let snapshot = ListSnapshot(frame)
        let titles = snapshot.rows.map(\.title)
        let wanted = expected.rows.map(\.title)
        // Where the host's own rows stand after a refresh is not promised.
        guard titles.sorted() == wanted.sorted(),
            titles.filter({ Int($0) ?? 0 < 100 }) == wanted.filter({ Int($0) ?? 0 < 100 })
        else { return "the rows are \(titles), not \(wanted)" }
        guard open.map(\.request) == [expected.open].compactMap({ $0 }) else { return "the requests are \(open)" }
        let state = snapshot.listState.error == nil ? "\(snapshot.listState)" : "error"
        guard state == expected.state else { return "the state is \(state), not \(expected.state)" }
        let statuses = [true, false].map { isRefresh -> ListLoadStatus in
            let isMine: (Expected.Request?) -> Bool = { $0.map { ($0.cursor == nil) == isRefresh } ?? false }
            return isMine(expected.open)
                ? .loading
                : isMine(expected.failed) || isMine(expected.failedRefresh) ? .failed(ListFailure(Boom())) : .idle
        }
        guard [snapshot.loading.refresh, snapshot.loading.append] == statuses else {
            return "the statuses are \(snapshot.loading)"
        }
        guard snapshot.loading.hasMore == (expected.next != nil) else { return "hasMore is wrong" }
        return expected.open != nil || loader.journal.isEmpty
            ? nil : "edits are remembered with no request in flight"
    }
}
