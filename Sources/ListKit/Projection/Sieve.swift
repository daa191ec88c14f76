/// What the list's filters make of each node: the host's test, and the conditions of a query that is answered in place.
///
/// A node that fails is *excluded*, unless one beneath it passes. A node of a type that no filter is about stays, but
/// keeps no ancestor. A section is excluded when all its rows are. Excluded nodes are hidden in every outline, so a
/// filter changes nothing of what is open.
struct Sieve: Sendable {
    /// Gives `nil` for a row of another type.
    typealias Test = @Sendable (AnyListItem) -> Bool?

    struct Tests: Sendable {
        var filter: Test?
        var query: Test?

        var isEmpty: Bool { filter == nil && query == nil }

        func passes(_ item: AnyListItem) -> Bool? {
            let first = filter?(item)
            return first == false ? false : query?(item) ?? first
        }
    }

    struct Grain: PageElement {
        static var blank: Grain { Grain() }
        static var pageBits: Int { 6 }

        /// How many of its children pass, or have a node beneath them that does.
        var passingChildren: Int32 = 0
        var passes: Bool?
        /// Whether it is among its parent's `passingChildren`.
        var isCounted: Bool = false

        var holdsPassing: Bool { passes == true || passingChildren > 0 }
    }

    let tests: Tests
    fileprivate(set) var grains: PagedArray<Grain> = PagedArray()
    private(set) var passCount: Int = 0
    private(set) var failCount: Int = 0

    init(_ tests: Tests) { self.tests = tests }

    fileprivate mutating func set(passes: Bool?, at slot: Slot) {
        let old = grains[slot].passes
        guard old != passes else { return }
        grains[slot].passes = passes
        if old == true { passCount -= 1 }
        if old == false { failCount -= 1 }
        if passes == true { passCount += 1 }
        if passes == false { failCount += 1 }
    }

    fileprivate mutating func count(_ children: some Sequence<Slot>, of parent: Slot) {
        var count: Int32 = 0
        for child in children {
            let grain = grains[child]
            if grain.isCounted != grain.holdsPassing { grains[child].isCounted = grain.holdsPassing }
            if grain.holdsPassing { count += 1 }
        }
        grains[parent].passingChildren = count
    }

    mutating func forget(_ slot: Slot) {
        set(passes: nil, at: slot)
        grains[slot] = Grain()
    }
}

// Each of these does nothing without a sieve.
extension Projection {
    /// Filters every node afresh, or with `nil` none. The caller searches again. O(n).
    mutating func setSieve(_ new: Sieve?, in items: Items) {
        search = nil
        sieve = new
        let slots = source.subtree(of: .root)
        for slot in slots.dropFirst() { judge(slot, in: items) }
        let parents = items.forest.parentCount == 0 ? [.root] : slots.filter { source.tally(under: $0).all > 0 }
        for parent in parents.reversed() {
            let children = source.children(of: parent)
            sieve?.count(children, of: parent)
            for child in children { updateExclusion(of: child, in: items.forest) }
            forEachOutline { $0.recountChildren(of: parent) }
        }
    }

    /// Tests the item of a node. Its parent's list is about to be built afresh, or `settle` follows.
    mutating func judge(_ slot: Slot, in items: Items) {
        guard let tests = sieve?.tests, !items.forest.flags(of: slot).contains(.section) else { return }
        sieve?.set(passes: tests.passes(items[slot]), at: slot)
    }

    /// Hides those of some nodes that are excluded, before they are listed under a parent.
    mutating func sift(_ slots: ArraySlice<Slot>, in forest: Forest) {
        guard sieve != nil else { return }
        for slot in slots { updateExclusion(of: slot, in: forest) }
    }

    mutating func countPassing(_ children: ArraySlice<Slot>, of parent: Slot) { sieve?.count(children, of: parent) }

    /// Follows nodes that have joined the children of `parent`, or left them.
    mutating func recountPassing(
        _ slots: ArraySlice<Slot>, haveJoined: Bool, _ parent: Slot, in forest: Forest, log: inout ChangeLog
    ) {
        guard sieve != nil else { return }
        for slot in slots { setCounted(haveJoined && sieve?.grains[slot].holdsPassing == true, slot, in: parent) }
        settle(from: parent, in: forest, log: &log)
    }

    /// Carries a change to a linked node, or to its children, up through its ancestors. O(depth × log n).
    mutating func settle(from start: Slot, in forest: Forest, log: inout ChangeLog) {
        var slot = start
        while slot != .root, let grain = sieve?.grains[slot] {
            let parent = source.parent(of: slot)
            let didChange = updateExclusion(of: slot, in: forest)
            // Each step sums one level only, so that a long chain costs its length and not the square of it.
            forEachOutline { $0.recount(from: $0.places[slot].block) }
            if didChange { log.touch([slot, parent]) }
            guard didChange || grain.isCounted != grain.holdsPassing else {
                return forEachOutline { $0.propagate(from: parent) }
            }
            setCounted(grain.holdsPassing, slot, in: parent)
            slot = parent
        }
    }

    private mutating func setCounted(_ isCounted: Bool, _ slot: Slot, in parent: Slot) {
        guard sieve?.grains[slot].isCounted != isCounted else { return }
        sieve?.grains[slot].isCounted = isCounted
        sieve?.grains[parent].passingChildren += isCounted ? 1 : -1
    }

    /// Returns whether it has changed. The caller sums.
    @discardableResult
    private mutating func updateExclusion(of slot: Slot, in forest: Forest) -> Bool {
        var isExcluded = false
        if let grain = sieve?.grains[slot] {
            let isSection = forest.flags(of: slot).contains(.section)
            isExcluded = isSection ? source.tally(under: slot).shown == 0 : grain.passes == false && !grain.holdsPassing
        }
        guard source.places[slot].isExcluded != isExcluded else { return false }
        forEachOutline { $0.places[slot].isExcluded = isExcluded }
        return true
    }

    /// Whether `parent` has rows, of which a search or a filter may be hiding some.
    func mayHideRows(under parent: Slot) -> Bool {
        let children = source.tally(under: parent)
        let isExcluding = sieve.map { $0.failCount > 0 && children.shown < children.all } ?? false
        return isExcluding || (search != nil && children.shown > 0)
    }

    /// Whether a row is one that the search and the filters have found, or `nil` if there are none.
    func isMatch(_ slot: Slot) -> Bool? { search?.hits[slot].isMatch ?? sieve.map { $0.grains[slot].passes == true } }
}
