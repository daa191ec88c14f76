extension ListAction {
    /// What an action does, without its arguments. A host's allow-list is a set of these.
    public struct Kind: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        /// The name that it has on a wire.
        public let rawValue: String

        /// The kind with this name. Sending one that is not known is an error.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// The name.
        public var description: String { rawValue }

        /// ``ListAction/toggle(_:)``.
        public static let toggle: Kind = Kind(rawValue: "toggle")
        /// ``ListAction/expand(_:)``.
        public static let expand: Kind = Kind(rawValue: "expand")
        /// ``ListAction/collapse(_:)``.
        public static let collapse: Kind = Kind(rawValue: "collapse")
        /// ``ListAction/expandSiblings(_:)``.
        public static let expandSiblings: Kind = Kind(rawValue: "expandSiblings")
        /// ``ListAction/expandAll(_:)``.
        public static let expandAll: Kind = Kind(rawValue: "expandAll")
        /// ``ListAction/collapseAll(_:)``.
        public static let collapseAll: Kind = Kind(rawValue: "collapseAll")
        /// ``ListAction/expand(toDepth:)``.
        public static let expandToDepth: Kind = Kind(rawValue: "expandToDepth")
        /// ``ListAction/reveal(_:)``.
        public static let reveal: Kind = Kind(rawValue: "reveal")
        /// ``ListAction/toggleDetail(_:)``.
        public static let toggleDetail: Kind = Kind(rawValue: "toggleDetail")
        /// ``ListAction/select(_:)``.
        public static let select: Kind = Kind(rawValue: "select")
        /// ``ListAction/deselect(_:)``.
        public static let deselect: Kind = Kind(rawValue: "deselect")
        /// ``ListAction/toggleSelection(_:)``.
        public static let toggleSelection: Kind = Kind(rawValue: "toggleSelection")
        /// ``ListAction/selectRange(to:)``.
        public static let selectRange: Kind = Kind(rawValue: "selectRange")
        /// ``ListAction/selectAll``.
        public static let selectAll: Kind = Kind(rawValue: "selectAll")
        /// ``ListAction/deselectAll``.
        public static let deselectAll: Kind = Kind(rawValue: "deselectAll")
        /// ``ListAction/setEditing(_:)`` with `true`.
        public static let beginEditing: Kind = Kind(rawValue: "beginEditing")
        /// ``ListAction/setEditing(_:)`` with `false`.
        public static let endEditing: Kind = Kind(rawValue: "endEditing")
        /// ``ListAction/activate(_:)``.
        public static let activate: Kind = Kind(rawValue: "activate")
        /// ``ListAction/focus(_:)``.
        public static let focus: Kind = Kind(rawValue: "focus")
        /// ``ListAction/moveFocus(_:)`` by a number of rows.
        public static let moveFocus: Kind = Kind(rawValue: "moveFocus")
        /// ``ListAction/moveFocus(_:)`` to the first row.
        public static let focusFirst: Kind = Kind(rawValue: "focusFirst")
        /// ``ListAction/moveFocus(_:)`` to the last row.
        public static let focusLast: Kind = Kind(rawValue: "focusLast")
        /// ``ListAction/moveFocus(_:)`` to the parent.
        public static let focusParent: Kind = Kind(rawValue: "focusParent")
        /// ``ListAction/enter(_:)``.
        public static let enter: Kind = Kind(rawValue: "enter")
        /// ``ListAction/goBack``.
        public static let goBack: Kind = Kind(rawValue: "goBack")
        /// ``ListAction/goForward``.
        public static let goForward: Kind = Kind(rawValue: "goForward")
        /// ``ListAction/setActive(_:)``.
        public static let setActive: Kind = Kind(rawValue: "setActive")
        /// ``ListAction/search(_:)``.
        public static let search: Kind = Kind(rawValue: "search")
        /// ``ListAction/query(_:)``.
        public static let query: Kind = Kind(rawValue: "query")
        /// ``ListAction/sortByTitle``.
        public static let sortByTitle: Kind = Kind(rawValue: "sortByTitle")
        /// ``ListAction/clearSort``.
        public static let clearSort: Kind = Kind(rawValue: "clearSort")
        /// ``ListAction/refresh(_:)``.
        public static let refresh: Kind = Kind(rawValue: "refresh")
        /// ``ListAction/loadMore(_:)``.
        public static let loadMore: Kind = Kind(rawValue: "loadMore")
        /// ``ListAction/loadPrevious(_:)``.
        public static let loadPrevious: Kind = Kind(rawValue: "loadPrevious")
        /// ``ListAction/retry(_:)``.
        public static let retry: Kind = Kind(rawValue: "retry")
        /// ``ListAction/delete(_:)``.
        public static let delete: Kind = Kind(rawValue: "delete")
        /// ``ListAction/move(_:before:)``.
        public static let moveBefore: Kind = Kind(rawValue: "moveBefore")
        /// ``ListAction/move(_:after:)``.
        public static let moveAfter: Kind = Kind(rawValue: "moveAfter")
        /// ``ListAction/move(_:to:)``.
        public static let moveTo: Kind = Kind(rawValue: "moveTo")

        /// The kinds that change only how the rows are seen, or load more of them.
        public static let viewing: Set<Kind> = [
            .toggle, .expand, .collapse, .expandSiblings, .expandAll, .collapseAll, .expandToDepth, .reveal,
            .toggleDetail, .select, .deselect, .toggleSelection, .selectRange, .selectAll, .deselectAll, .beginEditing,
            .endEditing, .activate, .focus, .moveFocus, .focusFirst, .focusLast, .focusParent, .enter, .goBack,
            .goForward, .setActive, .search, .query, .sortByTitle, .clearSort, .refresh, .loadMore, .loadPrevious,
            .retry,
        ]

        /// The kinds that remove or move rows.
        public static let editing: Set<Kind> = [.delete, .moveBefore, .moveAfter, .moveTo]
    }
}
