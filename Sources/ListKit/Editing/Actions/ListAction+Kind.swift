extension ListAction {
    /// What an action does, without its arguments. A host's allow-list is a set of these.
    public struct Kind: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        /// The name that it has on a wire.
        public let rawValue: String

        /// The kind with this name. Sending one that is not known is an error.
        public init(rawValue: String) { self.rawValue = rawValue }

        private init(_ verb: Verb) { self.rawValue = verb.rawValue }

        /// The name.
        public var description: String { rawValue }

        /// ``ListAction/toggle(_:)``.
        public static let toggle: Kind = Kind(.toggle)
        /// ``ListAction/expand(_:)``.
        public static let expand: Kind = Kind(.expand)
        /// ``ListAction/collapse(_:)``.
        public static let collapse: Kind = Kind(.collapse)
        /// ``ListAction/expandSiblings(_:)``.
        public static let expandSiblings: Kind = Kind(.expandSiblings)
        /// ``ListAction/expandAll(_:)``.
        public static let expandAll: Kind = Kind(.expandAll)
        /// ``ListAction/collapseAll(_:)``.
        public static let collapseAll: Kind = Kind(.collapseAll)
        /// ``ListAction/expand(toDepth:)``.
        public static let expandToDepth: Kind = Kind(.expandToDepth)
        /// ``ListAction/reveal(_:)``.
        public static let reveal: Kind = Kind(.reveal)
        /// ``ListAction/toggleDetail(_:)``.
        public static let toggleDetail: Kind = Kind(.toggleDetail)
        /// ``ListAction/select(_:)``.
        public static let select: Kind = Kind(.select)
        /// ``ListAction/deselect(_:)``.
        public static let deselect: Kind = Kind(.deselect)
        /// ``ListAction/toggleSelection(_:)``.
        public static let toggleSelection: Kind = Kind(.toggleSelection)
        /// ``ListAction/selectRange(to:)``.
        public static let selectRange: Kind = Kind(.selectRange)
        /// ``ListAction/selectAll``.
        public static let selectAll: Kind = Kind(.selectAll)
        /// ``ListAction/selectMatches(beneath:)``.
        public static let selectMatches: Kind = Kind(.selectMatches)
        /// ``ListAction/deselectAll``.
        public static let deselectAll: Kind = Kind(.deselectAll)
        /// ``ListAction/setEditing(_:)`` with `true`.
        public static let beginEditing: Kind = Kind(.beginEditing)
        /// ``ListAction/setEditing(_:)`` with `false`.
        public static let endEditing: Kind = Kind(.endEditing)
        /// ``ListAction/activate(_:)``.
        public static let activate: Kind = Kind(.activate)
        /// ``ListAction/focus(_:)``.
        public static let focus: Kind = Kind(.focus)
        /// ``ListAction/moveFocus(_:)`` by a number of rows.
        public static let moveFocus: Kind = Kind(.moveFocus)
        /// ``ListAction/moveFocus(_:)`` to the first row.
        public static let focusFirst: Kind = Kind(.focusFirst)
        /// ``ListAction/moveFocus(_:)`` to the last row.
        public static let focusLast: Kind = Kind(.focusLast)
        /// ``ListAction/moveFocus(_:)`` to the parent.
        public static let focusParent: Kind = Kind(.focusParent)
        /// ``ListAction/enter(_:)``.
        public static let enter: Kind = Kind(.enter)
        /// ``ListAction/goBack``.
        public static let goBack: Kind = Kind(.goBack)
        /// ``ListAction/goForward``.
        public static let goForward: Kind = Kind(.goForward)
        /// ``ListAction/setActive(_:)``.
        public static let setActive: Kind = Kind(.setActive)
        /// ``ListAction/search(_:)``.
        public static let search: Kind = Kind(.search)
        /// ``ListAction/query(_:)``.
        public static let query: Kind = Kind(.query)
        /// ``ListAction/filter(_:_:_:)``.
        public static let filter: Kind = Kind(.filter)
        /// ``ListAction/clearFilters``.
        public static let clearFilters: Kind = Kind(.clearFilters)
        /// ``ListAction/sort(by:)``.
        public static let sort: Kind = Kind(.sort)
        /// ``ListAction/group(by:)``.
        public static let group: Kind = Kind(.group)
        /// ``ListAction/sortByTitle``.
        public static let sortByTitle: Kind = Kind(.sortByTitle)
        /// ``ListAction/clearSort``.
        public static let clearSort: Kind = Kind(.clearSort)
        /// ``ListAction/refresh(_:)``.
        public static let refresh: Kind = Kind(.refresh)
        /// ``ListAction/loadMore(_:)``.
        public static let loadMore: Kind = Kind(.loadMore)
        /// ``ListAction/loadPrevious(_:)``.
        public static let loadPrevious: Kind = Kind(.loadPrevious)
        /// ``ListAction/retry(_:)``.
        public static let retry: Kind = Kind(.retry)
        /// ``ListAction/delete(_:)``.
        public static let delete: Kind = Kind(.delete)
        /// ``ListAction/move(_:before:)``.
        public static let moveBefore: Kind = Kind(.moveBefore)
        /// ``ListAction/move(_:after:)``.
        public static let moveAfter: Kind = Kind(.moveAfter)
        /// ``ListAction/move(_:to:)``.
        public static let moveTo: Kind = Kind(.moveTo)

        /// The kinds that change only how the rows are seen, or load more of them.
        public static let viewing: Set<Kind> = [
            .toggle, .expand, .collapse, .expandSiblings, .expandAll, .collapseAll, .expandToDepth, .reveal,
            .toggleDetail, .select, .deselect, .toggleSelection, .selectRange, .selectAll, .deselectAll, .beginEditing,
            .endEditing, .activate, .focus, .moveFocus, .focusFirst, .focusLast, .focusParent, .enter, .goBack,
            .goForward, .setActive, .search, .query, .sortByTitle, .clearSort, .refresh, .loadMore, .loadPrevious,
            .retry, .selectMatches,
        ]

        /// The kinds that filter, sort or group by a schema's fields. They are not in ``viewing``, as they can cost a
        /// database much.
        public static let querying: Set<Kind> = [.filter, .clearFilters, .sort, .group]

        /// The kinds that remove or move rows.
        public static let editing: Set<Kind> = [.delete, .moveBefore, .moveAfter, .moveTo]
    }
}

extension ListAction {
    /// The kinds that this release knows. Each `Kind` is made from one, and the service switches over them all.
    enum Verb: String {
        case toggle, expand, collapse, expandSiblings, expandAll, collapseAll, expandToDepth, reveal, toggleDetail
        case select, deselect, toggleSelection, selectRange, selectAll, selectMatches, deselectAll
        case beginEditing, endEditing, activate
        case focus, moveFocus, focusFirst, focusLast, focusParent, enter, goBack, goForward, setActive
        case search, query, filter, clearFilters, sort, group, sortByTitle, clearSort
        case refresh, loadMore, loadPrevious, retry
        case delete, moveBefore, moveAfter, moveTo

        init(_ kind: Kind) throws(ListError) {
            guard let verb = Verb(rawValue: kind.rawValue) else {
                throw ListError(.invalidAction, "There is no action of the kind “\(kind.rawValue.prefix(64))”")
            }
            self = verb
        }
    }
}
