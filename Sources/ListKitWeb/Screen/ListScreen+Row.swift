extension ListScreen {
    /// One visible row.
    ///
    /// It does not hold its position or its number of siblings, since one insertion would then change every row.
    public struct Row: Sendable, Equatable {
        /// The name by which an action refers to the row.
        public let key: String
        /// The kind of model, by which a client picks a view.
        public let kind: String
        /// The row's title.
        public let title: String
        /// The number of levels below the top of the screen.
        public internal(set) var depth: Int
        /// Whether a parent is open; `nil` for a leaf.
        public internal(set) var isExpanded: Bool?
        /// How many children a parent has loaded; `nil` for a leaf, and until its source has answered.
        public internal(set) var childCount: Int?
        /// How the loading of a parent's children stands.
        public internal(set) var children: Status = Status()
        /// Whether the row is selected.
        public internal(set) var isSelected: Bool = false
        /// Whether the row can be selected.
        public internal(set) var isSelectable: Bool = true
        /// `some` or `all`, when that many of the row's descendants are selected.
        public internal(set) var descendantSelection: String?
        /// Whether the row is the header of a section.
        public internal(set) var isSectionHeader: Bool = false
        /// Whether the row has the focus.
        public internal(set) var isFocused: Bool = false
        /// Whether the row shows its detail.
        public internal(set) var showsDetail: Bool = false
        /// Whether it stands for a row that has not loaded.
        public internal(set) var isPlaceholder: Bool = false
        /// The parts of the title that match the search, in UTF-16 offsets; `nil` when the row is not a match.
        public internal(set) var matches: [Range<Int>]?
        /// Whether the host gave fields for this row that could not be encoded.
        public internal(set) var fieldsFailed: Bool = false
        /// Which rows lie within it, if it is a group.
        public internal(set) var group: Group?

        var encodedFields: JSON?
        var encodedSummaries: JSON?

        /// Decodes the model's own fields. It returns `nil` when the host sent none.
        public func fields<Model: Decodable>(as type: Model.Type) throws -> Model? {
            try encodedFields?.model(type)
        }

        /// Whether two rows have the same JSON.
        public static func == (left: Row, right: Row) -> Bool {
            left.depth == right.depth && left.isExpanded == right.isExpanded && left.childCount == right.childCount
                && left.isSelected == right.isSelected && left.isSelectable == right.isSelectable
                && left.isSectionHeader == right.isSectionHeader && left.isFocused == right.isFocused
                && left.showsDetail == right.showsDetail && left.fieldsFailed == right.fieldsFailed
                && left.descendantSelection == right.descendantSelection && left.matches == right.matches
                && left.key.hasSameBytes(as: right.key) && left.kind.hasSameBytes(as: right.kind)
                && left.title.hasSameBytes(as: right.title) && left.encodedFields == right.encodedFields
                && left.children == right.children && left.isPlaceholder == right.isPlaceholder
                && left.group == right.group && left.encodedSummaries == right.encodedSummaries
        }

        var value: JSON {
            let ranges: [JSON]? = matches?.map { .array([JSON($0.lowerBound), JSON($0.upperBound)]) }
            return JSON([
                "key": .string(key), "kind": .string(kind), "title": .string(title), "depth": JSON(depth),
                "expanded": isExpanded.map(JSON.bool), "childCount": childCount.map(JSON.init),
                "children": children == Status() ? nil : children.value, "selected": .flag(isSelected),
                "unselectable": .flag(!isSelectable), "descendantSelection": descendantSelection.map(JSON.string),
                "section": .flag(isSectionHeader), "focused": .flag(isFocused), "detail": .flag(showsDetail),
                "placeholder": .flag(isPlaceholder), "matches": ranges.map(JSON.array),
                "fields": encodedFields, "fieldsFailed": .flag(fieldsFailed), "group": group?.json,
                "summaries": encodedSummaries,
            ])
        }
    }
}
