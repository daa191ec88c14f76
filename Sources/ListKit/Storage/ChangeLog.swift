/// The nodes that a commit touched, from which its changes are worked out without looking at any other row.
///
/// A node must be touched when it is added, removed, moved, opened, closed, hidden or shown, or when its row changes.
/// Its descendants and ancestors need not be.
struct ChangeLog: Sendable {
    private(set) var slots: [Slot] = []
    /// So much changed that comparing the two lists row by row is the way to find out what.
    private(set) var isWholesale: Bool = false
    /// Whether a node was made after one was freed, and so may be an old row under a new slot.
    private(set) var mayRecreateRows: Bool = false
    private var hasFreed: Bool = false
    private let limit: Int

    init(nodeCount: Int) {
        limit = max(1024, nodeCount / 16)
    }

    static var wholesale: ChangeLog {
        var log = ChangeLog(nodeCount: 0)
        log.isWholesale = true
        log.mayRecreateRows = true
        return log
    }

    var isEmpty: Bool { slots.isEmpty && !isWholesale }

    mutating func didFreeNodes() { hasFreed = true }

    mutating func didMakeNode() { mayRecreateRows = hasFreed }

    mutating func touchEverything() {
        slots = []
        isWholesale = true
    }

    mutating func touch(_ slot: Slot) {
        guard !isWholesale, slot > .root else { return }
        if slots.count < limit { slots.append(slot) } else { touchEverything() }
    }

    mutating func touch(_ touched: ArraySlice<Slot>) {
        guard !isWholesale else { return }
        if slots.count + touched.count <= limit { slots += touched } else { touchEverything() }
    }
}
