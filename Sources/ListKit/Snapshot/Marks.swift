/// What the reader did to rows that are not there now. A row takes its marks when it arrives.
struct Marks: Sendable {
    struct Mark: OptionSet {
        let rawValue: UInt8

        static var open: Mark { Mark(rawValue: 1) }
        static var closed: Mark { Mark(rawValue: 2) }
        static var detailed: Mark { Mark(rawValue: 4) }
        static var selected: Mark { Mark(rawValue: 8) }
    }

    /// For the rows of one query that have yet to load, by key: what is left of a restored view, or of a cache's.
    var byKey: ListViewState?
    /// The ids of those of them that are selected or excepted, where the source has been asked.
    @OutOfLine var idsByKey: [String: ListID]?
    /// For the rows that an edit has taken away, and that come back if it fails.
    var byID: [ListID: Mark] = [:]

    var isEmpty: Bool { byKey == nil && byID.isEmpty }

    mutating func take(key: String) -> Mark {
        var mark: Mark = []
        if byKey?.expanded.remove(key) != nil { mark.insert(.open) }
        if byKey?.collapsed.remove(key) != nil { mark.insert(.closed) }
        if byKey?.detailed.remove(key) != nil { mark.insert(.detailed) }
        if byKey?.selected.remove(key) != nil { mark.insert(.selected) }
        return mark
    }

    /// Takes as much as the row can have. A leaf's fold waits until it is a parent again.
    mutating func take(id: ListID, flags: NodeFlags) -> Mark {
        guard let mark = byID[id] else { return [] }
        var waiting: Mark = []
        if !flags.contains(.parent) { waiting.formUnion([.open, .closed]) }
        if !flags.contains(.selectable) { waiting.insert(.selected) }
        byID[id] = mark.isDisjoint(with: waiting) ? nil : mark.intersection(waiting)
        return mark.subtracting(waiting)
    }

    mutating func deselectAll() {
        byKey?.selected = []
        byKey?.selectionExceptions = nil
        byID = byID.compactMapValues { $0 == .selected ? nil : $0.subtracting(.selected) }
    }
}
