/// The flags of a row that a renderer can see, for telling whether it changed.
struct RowLook: Equatable {
    var flags: NodeFlags
    var isOpen: Bool
    var childCount: Int32
    var shownChildCount: Int32
    var isSelected: Bool
    var coverage: ListSelectionCoverage
    var isFocused: Bool
    var isMatch: Bool
}

/// One state of a list, frozen. Snapshots and rows are references to it.
final class Frame: Sendable {
    let contents: ListContents
    /// The arrangement on screen.
    let outline: Outline
    let level: Slot
    /// How many loaded rows are visible.
    let rowCount: Int
    let gaps: Gaps
    /// The list without its pending edits and with its hidden rows, if it has either and has been published.
    let results: Frame?

    init(_ contents: ListContents, results: Frame? = nil) {
        self.results = results
        self.contents = contents
        self.outline = contents.projection.shown
        self.level = contents.navigation.level
        self.rowCount = outline.tally(under: level)[.rows]
        self.gaps = contents.settings.seekablePageSize == nil ? Gaps() : Gaps(contents)
    }

    var forest: Forest { @inline(__always) _read { yield contents.items.forest } }

    func rowIndex(of slot: Slot) -> Int? { outline.rowIndex(of: slot, beneath: level) }

    func isMatch(_ slot: Slot) -> Bool { contents.projection.isMatch(slot) ?? false }

    func matchedRanges(of slot: Slot) -> [Range<String.Index>] {
        guard isMatch(slot) else { return [] }
        return contents.projection.search?.criteria.ranges(of: slot, in: contents.items) ?? []
    }

    func look(of slot: Slot) -> RowLook {
        let flags = contents.items.forest.flags(of: slot)
        let isParent = flags.contains(.parent)
        let children = isParent ? outline.tally(under: slot) : Tally()
        return RowLook(
            flags: flags.subtracting([.lazy, .implied, .unlisted]), isOpen: isParent && outline.places[slot].isOpen,
            childCount: children.all, shownChildCount: children.shown, isSelected: contents.selection.contains(slot),
            coverage: contents.selection.coverage(below: slot), isFocused: contents.navigation.focus == slot,
            isMatch: isMatch(slot))
    }

    private var isHidingRows: Bool { contents.projection.mayHideRows(under: level) }

    var listState: ListState {
        if let state = contents.hostState { return state }
        guard rowCount == 0 else { return .items }
        // Rows that a search hides have loaded, so what fails or runs behind them is only a status.
        if isHidingRows { return .empty }
        let loading = contents.loads[level]
        if let failure = loading.failure { return .error(failure) }
        return loading.isComplete && !loading.append.isLoading && !loading.prepend.isLoading ? .empty : .loading
    }

    var emptyReason: ListEmptyReason? {
        guard listState == .empty else { return nil }
        if isHidingRows, contents.criteria.pattern != nil || contents.criteria.filters.filter != nil {
            return contents.loads.incompleteCount > 0 ? .noMatchesSoFar : .noMatches
        }
        return contents.answeredQuery.isNarrowed ? .noMatches : .noData
    }
}

// A failed expectation reflects its operands all the way down, which through the shared pages would never end.
extension Frame: CustomReflectable {
    var customMirror: Mirror { Mirror(self, children: ["rowCount": rowCount]) }
}
