extension ListDraft {
    mutating func setLevel(_ slot: Slot) {
        assert(slot == .root || forest.flags(of: slot).contains(.parent), "Only a parent has a level to show")
        guard slot != contents.navigation.level else { return }
        contents.navigation.level = slot
        requestChildren(of: slot)
        fitSearchToLevel()
        touchEverything()
    }

    /// A level that the search shows opens as it would in the tree. Any other must not show all its children.
    mutating func fitSearchToLevel() {
        let level = contents.navigation.level
        contents.projection.search?.setScope(.root)
        guard let outline = contents.projection.search?.outline, level != .root else { return }
        if ([level] + forest.ancestors(of: level)).contains(where: { outline.places[$0].isFilteredOut }) {
            contents.projection.search?.setScope(level)
        }
    }

    /// The drilled-into node and its ancestors, nearest first.
    var levelTrail: [ListID] {
        let level = contents.navigation.level
        return level == .root ? [] : ([level] + forest.ancestors(of: level)).map(forest.rowID(of:))
    }

    /// After a removal, goes to the first node of `trail` that is still a parent.
    mutating func keepLevel(on trail: [ListID]) {
        guard !trail.isEmpty else { return }
        let forest = forest
        setLevel(trail.lazy.compactMap(forest.slot(of:)).first { forest.flags(of: $0).contains(.parent) } ?? .root)
    }

    mutating func enter(_ slot: Slot) -> Bool {
        guard forest.flags(of: slot).contains(.parent) else { return false }
        guard slot != contents.navigation.level else { return true }
        if contents.navigation.forward.last == forest.rowID(of: slot) {
            contents.navigation.forward.removeLast()
        } else {
            contents.navigation.forward = []
        }
        go(to: slot, focusing: contents.navigation.forward.last.flatMap(forest.slot(of:)))
        return true
    }

    mutating func goBack() -> Bool {
        let left = contents.navigation.level
        guard left != .root else { return false }
        contents.navigation.forward.append(forest.rowID(of: left))
        go(to: forest.parent(of: left), focusing: left)
        return true
    }

    mutating func goForward() -> Bool {
        contents.forwardLevel.map { enter($0) } ?? false
    }

    mutating func setActive(_ slot: Slot?) {
        let level = slot.map(forest.parent(of:)) ?? .root
        if level != contents.navigation.level { contents.navigation.forward = [] }
        go(to: level, focusing: slot)
        if slot == nil { setFocus(.nowhere) }
    }

    private mutating func go(to level: Slot, focusing wanted: Slot?) {
        forgetRestoredPlace()
        setLevel(level)
        let first = contents.projection.shown.firstChild(of: level, by: .shown)
        setFocus(wanted.flatMap { isVisible($0) ? $0 : nil } ?? first ?? .nowhere)
    }
}
