#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A list at one moment. It never changes, costs O(1) to take and to keep, and can be read from any thread.
///
/// ```swift
/// let service = ListService(values: ["Assam"])
/// let before = service.snapshot
/// service.removeAllItems()
/// print(before.listState, service.snapshot.listState)  // items empty
/// ```
public struct ListSnapshot: Sendable {
    let frame: Frame

    init(_ frame: Frame) { self.frame = frame }

    /// Which of the four screens to show.
    public var listState: ListState { frame.listState }

    /// Why there is nothing to show, while the state is ``ListState/empty``.
    public var emptyReason: ListEmptyReason? { frame.emptyReason }

    /// The visible rows, top to bottom, with any placeholders.
    public var rows: ListRows { ListRows(frame: frame, indices: 0..<frame.countWithPlaceholders) }

    /// Every loaded item, visible or not, in source order with parents before their children. O(n).
    public var items: [AnyListItem] {
        frame.contents.projection.source.walk(beneath: .root, visibleOnly: false).map { frame.contents.items[$0.slot] }
    }

    /// Every loaded model of one type, in the order of ``items``. Those of a tree have their `children`. O(n).
    public func items<Item>(of type: Item.Type) -> [Item] {
        let nodes = frame.contents.projection.source.walk(beneath: .root, visibleOnly: false)
        return frame.contents.models(at: nodes.map(\.slot), as: type)
    }

    /// The number of loaded items, visible or not.
    public var itemCount: Int { frame.forest.count }

    /// Whether any row is a parent. A flat list needs no room for indicators.
    public var hasParents: Bool { frame.forest.parentCount > 0 }

    /// The row with this id, visible or not, or `nil` if the id names none or several. O(1).
    public subscript(id: ListID) -> ListRow? { row(frame.forest.slot(of: id)) }

    /// The row with this ``ListRow/key``, visible or not.
    ///
    /// O(1) once the key is indexed. The first use, and a key that was not there last time, cost O(n).
    public subscript(key key: String) -> ListRow? {
        row(frame.contents.settings.keyIndex.slot(of: key, in: frame.contents))
    }

    /// The row that these ids lead to, from a top-level row down. Each needs to be unique only among its siblings.
    public subscript(path path: [ListID]) -> ListRow? {
        row(path.reduce(Slot.root) { parent, id in parent.flatMap { frame.forest.child(id, of: $0) } })
    }

    /// Where the row is in ``rows``, or `nil` if it is not visible. O(depth × log n).
    public func index(of id: ListID) -> Int? { self[id]?.index }

    /// What leads from the rows of `older` to these, for a host that skips updates. O(n).
    public func changes(since older: ListSnapshot) -> [ListChange] {
        older.frame === frame ? [] : RowDiff(old: older.frame, new: frame).changes(log: .wholesale)
    }

    /// How the rows on screen stand with their source: the top-level rows, or the children of the drilled-into row.
    public var loading: ListLoading {
        let loading = frame.contents.loads[frame.level]
        guard frame.level == .root, let changes = frame.contents.pendingCounts else { return loading }
        return changes.applied(to: loading)
    }

    /// Whether the rows came from ``ListService/seed(_:)``, and the source has yet to replace them.
    public var isStale: Bool { frame.contents.loads[.root].isStale }

    /// How many new rows wait for ``ListService/showNewRows()``, under ``ListLoadPolicy/holdsNewRows``.
    public var newRowCount: Int { frame.contents.newRowCount }

    /// Whether to draw a spinner for ``ListState/loading``. It is `false` only during ``ListLoadPolicy/progressDelay``.
    public var showsProgress: Bool {
        guard listState == .loading else { return false }
        let isDelayed = frame.contents.settings.options.loading.progressDelay > .zero
        return frame.contents.hostState != nil || !isDelayed || loading.showsProgress
    }

    /// What the source was last asked for with ``ListService/query(_:)``.
    public var query: String { question.text }

    /// The whole query that was last asked for, or `nil` if the list has no schema for this model.
    public func query<Item>(of type: Item.Type) -> ListQuery<Item>? { ListQuery(question) }

    /// The parameters that were last given to ``ListService/load(_:)``, if they are a `Value`.
    public func parameters<Value>(as type: Value.Type) -> Value? { question.parameters(as: type) }

    /// For each faceted field, how many of the source's rows have each value and pass the filters on other fields.
    ///
    /// They are as the source last counted them: at a refresh, or after a change in a feed that it follows. Like
    /// the total, they allow for the pending edits of the rows that the list knows.
    public var facets: [String: [ListCount]] { loading.figures.facets }

    package var question: Question { frame.contents.query }

    /// The schema of the list's query, and then those of its children's sources.
    package var schemas: [Schema] { [question.terms?.schema].compactMap { $0 } + frame.contents.settings.childSchemas }

    package var readersZone: TimeZone? { question.terms?.timeZone ?? frame.contents.settings.options.timeZone }

    package var rowLimit: Int? { frame.contents.settings.options.loading.rowLimit }

    /// The text of the search that the rows answer; empty if there is none.
    public var searchText: String { frame.contents.projection.search?.criteria.text ?? "" }

    /// The text of a newer search that is still running in the background.
    public var pendingSearchText: String? { frame.contents.pendingSearchText }

    /// How many loaded rows match the search and the filter, or `nil` if there is neither.
    public var matchCount: Int? {
        frame.contents.projection.search?.matchCount ?? frame.contents.projection.sieve?.passCount
    }

    /// Whether some pages or branches have not loaded, and so have not been searched.
    public var hasUnloadedRows: Bool { frame.contents.loads.incompleteCount > 0 }

    /// Whether siblings are shown in a sorted order.
    package var isSorted: Bool { frame.contents.projection.sorted != nil }

    /// The list without its pending edits.
    var confirmed: ListSnapshot { ListSnapshot(frame.results ?? frame) }

    func row(_ slot: Slot?) -> ListRow? {
        slot.flatMap { $0 > .root ? ListRow(frame: frame, slot: $0) : nil }
    }
}
