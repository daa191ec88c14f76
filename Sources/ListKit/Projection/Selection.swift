/// The selected nodes, and for each parent how many beneath it are selected or could be.
struct Selection: Sendable {
    enum Membership {
        case selected, deselected

        var opposite: Membership { self == .selected ? .deselected : .selected }
    }

    struct Counts: Equatable, Sendable {
        var selectable: Int32 = 0
        var selected: Int32 = 0
        /// Parents that have children which have not loaded.
        var incomplete: Int32 = 0

        mutating func add(_ other: Counts, times factor: Int32 = 1) {
            selectable += other.selectable * factor
            selected += other.selected * factor
            incomplete += other.incomplete * factor
        }
    }

    private struct Entry: PageElement {
        static var blank: Entry { Entry() }
        static var pageBits: Int { 5 }

        var below: Counts = Counts()
        /// Where the node is in `members`.
        var position: Int32 = .nowhere
        var isIncomplete: Bool = false
    }

    var mode: ListSelectionMode
    var isEditing: Bool = false
    /// Where a range starts.
    var anchor: Slot = .nowhere
    /// Where the last range ended, so that the next one replaces it.
    var rangeEnd: Slot = .nowhere
    /// The selected rows that the source has taken away, under `ListOptions.selectionOutlivesRows`.
    var unloaded: KeyedRows = KeyedRows()
    /// While all that match are selected, the rows that are not.
    var exceptions: KeyedRows?
    /// The keys of more such rows, from a saved view, whose ids are not known until they load.
    var unmetExceptions: Set<String> = []
    /// How many loaded nodes are selected.
    private(set) var count: Int = 0
    private var entries: PagedArray<Entry> = PagedArray()
    private var members: PagedArray<Slot> = PagedArray()

    init(mode: ListSelectionMode) {
        self.mode = mode
    }

    /// The selected nodes, in no order.
    var slots: [Slot] { (0..<count).map { members[$0] } }

    func contains(_ slot: Slot) -> Bool { count > 0 && entries[slot].position != .nowhere }

    func membership(of slot: Slot) -> Membership { contains(slot) ? .selected : .deselected }

    func counts(below slot: Slot) -> Counts { entries[slot].below }

    func coverage(below slot: Slot) -> ListSelectionCoverage {
        guard count > 0 else { return .noneSelected }
        let entry = entries[slot]
        guard entry.below.selected > 0 else { return .noneSelected }
        let hasNoException = exceptions?.isEmpty == true && unmetExceptions.isEmpty
        let coversUnloaded = hasNoException || (!entry.isIncomplete && entry.below.incomplete == 0)
        return coversUnloaded && entry.below.selected == entry.below.selectable ? .allSelected : .someSelected
    }

    /// The counts over some siblings and all beneath them.
    func counts(of slots: ArraySlice<Slot>, in forest: Forest) -> Counts {
        var sum = Counts()
        for slot in slots {
            let entry = entries[slot]
            sum.add(entry.below)
            if forest.flags(of: slot).contains(.selectable) { sum.selectable += 1 }
            if entry.position != .nowhere { sum.selected += 1 }
            if entry.isIncomplete { sum.incomplete += 1 }
        }
        return sum
    }

    mutating func setCounts(_ counts: Counts, below slot: Slot) {
        if slot != .root, entries[slot].below != counts { entries[slot].below = counts }
    }

    /// Adds to the counts of `parent` and of its ancestors.
    mutating func add(_ counts: Counts, times factor: Int32 = 1, from parent: Slot, in forest: Forest) {
        var current = parent
        while current != .root, counts != Counts() {
            entries[current].below.add(counts, times: factor)
            current = forest.parent(of: current)
        }
    }

    /// Changes membership only. The caller sees to the counts of the ancestors.
    mutating func mark(_ slot: Slot, as membership: Membership) {
        assert(slot > .root, "The root is no row")
        guard membership != self.membership(of: slot) else { return }
        if membership == .selected {
            members[count] = slot
            entries[slot].position = Int32(count)
            count += 1
        } else {
            count -= 1
            let position = entries[slot].position
            let last = members[count]
            members[position] = last
            entries[last].position = position
            entries[slot].position = .nowhere
        }
    }

    /// Notes whether a node has children that have not loaded, and returns what that adds to its ancestors' counts.
    mutating func note(_ loading: ListLoading, of slot: Slot) -> Counts {
        guard slot != .root, entries[slot].isIncomplete == loading.isComplete else { return Counts() }
        entries[slot].isIncomplete.toggle()
        return Counts(incomplete: loading.isComplete ? -1 : 1)
    }

    mutating func forget(_ slot: Slot) {
        if entries[slot].isIncomplete { entries[slot].isIncomplete = false }
        mark(slot, as: .deselected)
        setCounts(Counts(), below: slot)
        if anchor == slot { anchor = .nowhere }
        if rangeEnd == slot { rangeEnd = .nowhere }
    }
}
