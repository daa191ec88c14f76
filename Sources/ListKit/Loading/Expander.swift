/// Opens lazy parents breadth first, a few at a time, until a request's depth or its limit of rows is reached.
///
/// It keeps the line of parents and the counts. It is told what has loaded, and says which parent to load next.
struct Expander: Sendable {
    /// How far a parent lies below the row that the reader opened, and how far parents are to be opened.
    private struct Reach: Sendable {
        let depth: Int
        let deepest: Int
    }

    /// How many parents load at once, so that the node limit is not overshot by a whole level.
    private static var width: Int { 8 }

    /// How many levels load. A commit costs O(depth), so an endless chain must stop before the node limit.
    private static var depthLimit: Int { 1_000 }

    private var waiting: Queue<ListID> = Queue()
    /// For each parent that is waiting or active.
    private var reaches: [ListID: Reach] = [:]
    /// The parents whose pages are being read, in the order in which they began.
    private(set) var active: [ListID] = []
    private var nodeLimit: Int = 0
    private var loadedNodes: Int = 0
    private var hasReportedLimit: Bool = false

    func isInterested(in parent: ListID) -> Bool { reaches[parent] != nil }

    mutating func add(_ request: ExpansionRequest) {
        nodeLimit = request.nodeLimit
        loadedNodes = 0
        hasReportedLimit = false
        for (id, depth) in request.starts { lineUp(id, Reach(depth: depth, deepest: request.deepest)) }
    }

    private mutating func lineUp(_ id: ListID, _ reach: Reach) {
        if reaches.updateValue(reach, forKey: id) == nil { waiting.append(id) }
    }

    /// Makes the next parent in the line active, if there is room.
    mutating func activateNext() -> ListID? {
        while active.count < Self.width, let id = waiting.popFirst() {
            guard reaches[id] != nil, !active.contains(id) else { continue }
            active.append(id)
            return id
        }
        return nil
    }

    /// A parent has no more to load, or has gone.
    mutating func finish(_ parent: ListID) {
        guard reaches.removeValue(forKey: parent) != nil else { return }
        active.removeAll { $0 == parent }
    }

    /// Counts the rows of an answer, and lines up the lazy parents among them.
    mutating func didLoad(_ rows: some Sequence<ListID>, madeCount: Int, under parent: ListID, in draft: ListDraft) {
        // A parent that is still waiting here may be loading anyway, because it is open and a refresh reached it.
        guard let reach = reaches[parent], let top = draft.forest.slot(ofParent: parent) else { return }
        loadedNodes += madeCount
        for id in rows {
            guard let slot = draft.forest.slot(of: id), draft.forest.flags(of: slot).contains(.lazy) else { continue }
            let depth = reach.depth + 1 + draft.forest.depth(of: slot, below: top)
            if depth <= reach.deepest { lineUp(id, Reach(depth: depth, deepest: reach.deepest)) }
        }
    }

    /// The error that stops `parent` from loading, if a limit is reached. That empties the line, and is reported once.
    mutating func stop(at parent: ListID, in draft: inout ListDraft) -> ListError? {
        let isTooDeep = (reaches[parent]?.depth ?? 0) > Self.depthLimit
        guard loadedNodes >= nodeLimit || isTooDeep else { return nil }
        let limit = loadedNodes >= nodeLimit ? "\(nodeLimit) rows" : "\(Self.depthLimit) levels"
        let error = ListError(
            .nodeLimit, "Expanding stopped at its limit of \(limit)", ids: parent == .root ? [] : [parent.ofModel])
        if !hasReportedLimit { draft.report(error) }
        hasReportedLimit = true
        waiting = Queue()
        reaches = reaches.filter { active.contains($0.key) }
        return error
    }
}

extension Loader {
    /// Starts the loads that the expander has room for.
    mutating func expand(in draft: inout ListDraft) {
        for parent in expander.active where !pager.busy.contains(parent) {
            // The reader pages through the top level, however far the list is opened.
            if parent == .root || !readOn(parent, in: &draft) { expander.finish(parent) }
        }
        while let parent = expander.activateNext() {
            if let slot = draft.forest.slot(of: parent) { draft.setFoldAlone(.open, of: slot) }
            if !readOn(parent, in: &draft) { expander.finish(parent) }
        }
    }

    /// Asks for the next page of a parent that is being expanded. Returns whether there is one to wait for.
    private mutating func readOn(_ parent: ListID, in draft: inout ListDraft) -> Bool {
        guard let loading = draft.results.loading(of: parent) else { return false }
        guard !loading.isLoading else { return true }
        guard loading.failure == nil, !loading.hasLoaded || loading.hasMore || pager.stale.contains(parent) else {
            return false
        }
        if let error = expander.stop(at: parent, in: &draft) {
            tell(parent, in: &draft) { $0.halt(with: error) }
        } else {
            load(.append, of: parent, in: &draft)
        }
        return pager.busy.contains(parent)
    }
}
