/// Sums over a run of siblings.
struct Tally: Equatable, Sendable {
    enum Measure {
        case all, shown, rows, open
    }

    var all: Int32 = 0
    /// The siblings that are not hidden.
    var shown: Int32 = 0
    /// The visible rows of those siblings, their open descendants included.
    var rows: Int32 = 0
    var open: Int32 = 0

    @inline(__always)
    subscript(measure: Measure) -> Int {
        switch measure {
        case .all: Int(all)
        case .shown: Int(shown)
        case .rows: Int(rows)
        case .open: Int(open)
        }
    }

    mutating func add(_ other: Tally, times factor: Int32 = 1) {
        all &+= other.all &* factor
        shown &+= other.shown &* factor
        rows &+= other.rows &* factor
        open &+= other.open &* factor
    }
}

/// One arrangement of the nodes: the order of each parent's children, and which nodes are open or hidden.
///
/// Each node has a *place*, and each parent's children sit in a B-tree of *blocks*. A bottom block lists up to 16
/// slots, any other lists up to 16 blocks, and every block caches a `Tally` of all that it covers. A node adds one row
/// to its block, plus the rows of its own children if it is open, so opening a node only changes the sums above it.
///
/// To find the row at an index, go down, skipping whole blocks by their sums. To find the index of a row, go up from
/// its place, adding the sums before it. Both cost O(depth × log fan-out). `insert` and `detach` leave every sum true.
/// The bulk edits fix one parent's sums only, so that a merge can build a tree from the bottom and `propagate` once.
///
/// Blocks split when full and go when empty. They are never merged, which keeps removal simple and the height still
/// logarithmic.
struct Outline: Sendable {
    struct Place: PageElement {
        static var blank: Place { Place() }
        static var pageBits: Int { 6 }

        /// The bottom block that lists this node.
        var block: Int32 = .nowhere
        /// The top block of this node's children.
        var children: Int32 = .nowhere
        var isOpen: Bool = false
        /// A section with no rows.
        var isVacant: Bool = false
        /// By a search.
        var isFilteredOut: Bool = false
        /// By a filter.
        var isExcluded: Bool = false

        var isHidden: Bool { isVacant || isFilteredOut || isExcluded }

        @inline(__always)
        func tally(among blocks: PagedArray<Block>) -> Tally {
            let open: Int32 = isOpen ? 1 : 0
            guard !isHidden else { return Tally(all: 1, shown: 0, rows: 0, open: open) }
            let below = isOpen && children != .nowhere ? blocks[children].tally.rows : 0
            return Tally(all: 1, shown: 1, rows: 1 &+ below, open: open)
        }
    }

    struct Block: PageElement {
        static var blank: Block { Block() }
        static var pageBits: Int { 3 }

        static var capacity: Int { 16 }

        /// Slots in a bottom block, block numbers in any other.
        var entries: SIMD16<Int32> = .zero
        var tally: Tally = Tally()
        /// The block above; for a free block, the next free one.
        var above: Int32 = .nowhere
        var owner: Slot = .nowhere
        var size: Int32 = 0
        var isBottom: Bool = true

        @inline(__always)
        func position(of entry: Int32) -> Int {
            // Siblings that arrived together have consecutive numbers.
            let guess = Int(entry &- entries[0]) & 15
            if guess < size, entries[guess] == entry { return guess }
            var position = 0
            while entries[position] != entry { position &+= 1 }
            return position
        }
    }

    var places: PagedArray<Place> = PagedArray()
    var blocks: PagedArray<Block> = PagedArray()
    var blockLimit: Int32 = 0
    var firstFreeBlock: Int32 = .nowhere

    /// The sums over the children of `parent`, whether it is open or not.
    @inline(__always)
    func tally(under parent: Slot) -> Tally {
        let top = places[parent].children
        return top == .nowhere ? Tally() : blocks[top].tally
    }

    /// What one node adds to the sums of its parent.
    @inline(__always)
    func tally(of slot: Slot) -> Tally { places[slot].tally(among: blocks) }

    @inline(__always)
    func tally(at position: Int, in block: Block) -> Tally {
        block.isBottom ? tally(of: block.entries[position]) : blocks[block.entries[position]].tally
    }

    func sum(of block: Block) -> Tally {
        var sum = Tally()
        for position in 0..<Int(block.size) { sum.add(tally(at: position, in: block)) }
        return sum
    }

    func parent(of slot: Slot) -> Slot { blocks[places[slot].block].owner }
}

/// Whether a parent, or a row's detail, shows what it holds.
enum Fold {
    case open, closed

    init(isOpen: Bool) { self = isOpen ? .open : .closed }

    var opposite: Fold { self == .open ? .closed : .open }
}
