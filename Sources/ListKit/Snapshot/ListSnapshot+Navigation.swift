/// What to show above the rows of a drill-down.
public struct ListHeader: Sendable {
    /// The rows that were entered, from the top down. It is empty at the top.
    public let path: [ListRow]
    /// Whether there is a level to go forward to.
    public let canGoForward: Bool

    /// The title of the row whose children are on screen.
    public var title: String? { path.last?.title }

    /// Whether there is a level above.
    public var canGoBack: Bool { !path.isEmpty }
}

extension ListSnapshot {
    /// The row that has the focus.
    public var focusedRow: ListRow? { row(frame.contents.navigation.focus) }

    /// Where a drill-down stands. O(depth).
    public var header: ListHeader {
        let path = row(frame.level).map { $0.ancestors.reversed() + [$0] } ?? []
        return ListHeader(path: path, canGoForward: frame.contents.forwardLevel != nil)
    }
}
