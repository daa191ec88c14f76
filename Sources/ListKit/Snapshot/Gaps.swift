/// The rows of a query that lie before and after those that are loaded, in a list that counts from the top.
///
/// The loaded rows are one run, so a gap is just a number. Within the store, indices count loaded rows. The public
/// ones count the placeholders too.
struct Gaps: Equatable, Sendable {
    /// Where the first loaded row lies in the query, or `nil` if the rows on screen are not a run of the query's.
    private(set) var start: Int?
    /// How many placeholders there are on each side.
    private(set) var before: Int = 0
    private(set) var after: Int = 0

    init() {}

    init(_ contents: ListContents) {
        guard contents.countsFromTop, contents.showsResultsAsTheyCame else { return }
        let loading = contents.loads[.root]
        start = loading.rowsBefore
        let loadedCount = contents.projection.source.tally(under: .root)[.all]
        guard contents.settings.options.loading.showsPlaceholders, loadedCount > 0, let start,
            let counted = loading.totalCount
        else { return }
        let total = min(counted, Int(Int32.max)) + (contents.pendingCounts?.total ?? 0) - contents.newRowCount
        before = start
        after = loading.hasMore ? max(total - start - loadedCount, 0) : 0
    }

    var isEmpty: Bool { before == 0 && after == 0 }
}

extension ListContents {
    fileprivate var showsResultsAsTheyCame: Bool {
        !projection.isRearranged && navigation.level == .root && items.forest.sectionCount == 0
    }
}

/// The model of a placeholder, whose id is its index.
struct ListPlaceholder: ListItem, Equatable {
    let id: Int

    var title: String { "" }
}

extension Frame {
    /// A list with no rows. Its root stands for a placeholder wherever that is like any plain row.
    static let blank: Frame = Frame(ListContents(ListSettings(ListOptions())))

    /// Where the loaded rows lie among all.
    var loadedIndices: Range<Int> { gaps.before..<gaps.before + rowCount }

    var countWithPlaceholders: Int { gaps.before + rowCount + gaps.after }

    var loadedRows: ListRows { ListRows(frame: self, indices: loadedIndices) }

    /// The rows at some indices that count only loaded rows, cut to fit.
    func loadedRows(_ range: Range<Int>) -> ListRows { loadedRows[range.shifted(by: gaps.before)] }

    func placeholder(at index: Int) -> ListRow {
        let placeholder = ListRow.Placeholder(
            index: Int32(clamping: index), siblingCount: Int32(clamping: countWithPlaceholders),
            isFocused: contents.navigation.focusedGap == index)
        return ListRow(frame: .blank, slot: .root, knownDepth: 0, placeholder: placeholder)
    }
}

extension ListSnapshot {
    /// The rows that are not placeholders.
    public var loadedRows: ListRows { frame.loadedRows }

    /// Where the focus is in ``rows``. Unlike ``focusedRow``, it may be on a placeholder, whose row takes it on loading.
    public var focusedIndex: Int? { frame.contents.navigation.focusedGap ?? focusedRow?.index }

    /// How many of the query's rows come before ``rows``, in a live view that shows no placeholders for them.
    package var skippedRowCount: Int { (frame.gaps.start ?? 0) - frame.gaps.before }

    package var hasRowsBeforeLoaded: Bool { frame.gaps.start ?? 0 > 0 }

    /// Whether any row of a query is a few requests away.
    package var canSeek: Bool { frame.contents.canSeek }

    /// A live view that cannot reads every page down to a window that starts within this many rows.
    package static var walkedRowLimit: Int { 10_000 }
}

extension Range<Int> {
    func shifted(by distance: Int) -> Range { lowerBound + distance..<upperBound + distance }
}
