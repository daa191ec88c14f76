/// What a reader did to a list, to be stored and restored: expansion, selection, focus, drill path, search and query.
///
/// Rows are named by ``ListRow/key``. The encoded form has a `version`, which is 1. Decoding ignores fields that it
/// does not know, and throws ``ListError/Kind/unknownVersion`` for a later version.
public struct ListViewState: Hashable, Sendable, Codable {
    /// The parents that are open although they start closed.
    public var expanded: Set<String> = []
    /// The parents that are closed although they start open.
    public var collapsed: Set<String> = []
    /// The rows whose detail is unfolded.
    public var detailed: Set<String> = []
    /// The selected rows.
    public var selected: Set<String> = []
    /// If all the rows that match are selected, the ones that are not. ``selected`` is then empty.
    public var selectionExceptions: Set<String>?
    /// The focused row.
    public var focused: String?
    /// The rows that were drilled into, from the top down.
    public var drillPath: [String] = []
    /// The text of the search.
    public var searchText: String = ""
    /// The text of the query.
    public var query: String = ""
    /// The filters of the query, but for those on fields that clients may not filter by.
    public var filters: [ListFilter] = []
    /// The order of the query, such as `["-cents", "customer"]`.
    public var sort: [String] = []
    /// The groups of the query, such as `["country", "placed:month"]`.
    public var groups: [String] = []
    /// The identifier of the reader's zone, if a filter or a level of groups depends on it.
    public var timeZone: String?

    /// The state of a list that no one has touched.
    public init() {}

    private enum CodingKeys: String, CodingKey {
        case version, expanded, collapsed, detailed, selected, focused, drillPath, searchText, query, filters, sort
        case timeZone, selectionExceptions, groups
    }

    /// Reads a stored state.
    public init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        try ListError.check(version: fields.decode(Int.self, forKey: .version), of: "view state")
        expanded = try fields.decodeIfPresent(Set<String>.self, forKey: .expanded) ?? []
        collapsed = try fields.decodeIfPresent(Set<String>.self, forKey: .collapsed) ?? []
        detailed = try fields.decodeIfPresent(Set<String>.self, forKey: .detailed) ?? []
        selected = try fields.decodeIfPresent(Set<String>.self, forKey: .selected) ?? []
        selectionExceptions = try fields.decodeIfPresent(Set<String>.self, forKey: .selectionExceptions)
        focused = try fields.decodeIfPresent(String.self, forKey: .focused)
        drillPath = try fields.decodeIfPresent([String].self, forKey: .drillPath) ?? []
        searchText = try fields.decodeIfPresent(String.self, forKey: .searchText) ?? ""
        query = try fields.decodeIfPresent(String.self, forKey: .query) ?? ""
        filters = try fields.decodeIfPresent([ListFilter].self, forKey: .filters) ?? []
        sort = try fields.decodeIfPresent([String].self, forKey: .sort) ?? []
        groups = try fields.decodeIfPresent([String].self, forKey: .groups) ?? []
        timeZone = try fields.decodeIfPresent(String.self, forKey: .timeZone)
    }

    /// Writes the state, with its sets sorted so that equal states give equal bytes.
    public func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(1, forKey: .version)
        try fields.encode(expanded.sorted(), forKey: .expanded)
        try fields.encode(collapsed.sorted(), forKey: .collapsed)
        try fields.encode(detailed.sorted(), forKey: .detailed)
        try fields.encode(selected.sorted(), forKey: .selected)
        try fields.encodeIfPresent(selectionExceptions?.sorted(), forKey: .selectionExceptions)
        try fields.encodeIfPresent(focused, forKey: .focused)
        try fields.encode(drillPath, forKey: .drillPath)
        try fields.encode(searchText, forKey: .searchText)
        try fields.encode(query, forKey: .query)
        if !filters.isEmpty { try fields.encode(filters, forKey: .filters) }
        if !sort.isEmpty { try fields.encode(sort, forKey: .sort) }
        if !groups.isEmpty { try fields.encode(groups, forKey: .groups) }
        try fields.encodeIfPresent(timeZone, forKey: .timeZone)
    }

    mutating func setQuery(_ question: Question) {
        query = question.text
        filters = question.terms?.filters ?? []
        sort = question.terms?.sort ?? []
        groups = question.terms?.clientsGroups ?? []
        timeZone = question.terms?.conditions.first { !$0.times.isEmpty && !$0.field.traits.isDay }?.timeZone.identifier
        if timeZone == nil, let terms = question.terms, terms.groups.contains(where: \.dependsOnZone) {
            timeZone = (terms.timeZone ?? .gmt).identifier
        }
    }

    func isView(of question: Question) -> Bool {
        var other = ListViewState()
        other.setQuery(question)
        return (query, filters, sort, groups) == (other.query, other.filters, other.sort, other.groups)
    }
}

extension ListError {
    static func check(version: Int, of format: String) throws(ListError) {
        guard version != 1 else { return }
        throw ListError(.unknownVersion, "This \(format) is of version \(version), and only version 1 is known")
    }
}

extension ListSnapshot {
    /// What the reader did to this list, including what was restored for rows that have yet to load. O(n).
    public var viewState: ListViewState {
        let contents = frame.contents
        var state = contents.marks.byKey ?? ListViewState()
        func differsFromStart(_ slot: Slot) -> Bool {
            contents.projection.source.places[slot].isOpen != contents.startsOpen(frame.forest.flags(of: slot))
        }
        func isDetailed(_ slot: Slot) -> Bool { frame.forest.flags(of: slot).contains(.showsDetail) }
        func isListed(_ slot: Slot) -> Bool {
            contents.selection.exceptions == nil && contents.selection.contains(slot)
        }
        let isWanted: (Slot) -> Bool = { differsFromStart($0) || isDetailed($0) || isListed($0) }
        contents.forEachKey(from: .root, where: isWanted) { slot, key in
            if differsFromStart(slot), contents.projection.source.places[slot].isOpen { state.expanded.insert(key) }
            if differsFromStart(slot), !contents.projection.source.places[slot].isOpen { state.collapsed.insert(key) }
            if isDetailed(slot) { state.detailed.insert(key) }
            if isListed(slot) { state.selected.insert(key) }
        }
        state.selected.formUnion(contents.selection.unloaded.keys)
        if let exceptions = contents.selection.exceptions {
            state.selectionExceptions = contents.selection.unmetExceptions.union(exceptions.keys)
        }
        state.focused = state.focused ?? focusedRow?.key
        if state.drillPath.isEmpty {
            for row in header.path {
                state.drillPath.append(contents.key(of: row.slot, under: state.drillPath.last ?? ""))
            }
        }
        state.searchText = pendingSearchText ?? searchText
        state.setQuery(contents.query)
        return state
    }
}
