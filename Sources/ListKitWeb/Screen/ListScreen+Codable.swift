import ListKit

extension ListScreen: Codable {
    /// Decodes a screen, ignoring the members that it does not know.
    ///
    /// - Throws: `ListRequestError` for another version, and `DecodingError` for anything else that does not fit.
    public init(from decoder: any Decoder) throws {
        let object = try decoder.container(keyedBy: JSON.Name.self)
        let version: Int = try object.required("version")
        guard version == ListScreen.version else { throw ListRequestError.unsupported(version: version, of: "screen") }
        state = try object.required("state")
        emptyReason = try object.optional("emptyReason")
        error = try object.nested("error", Failure.init)
        statuses = try object.nested("statuses", Statuses.init) ?? Statuses()
        cursors = try object.nested("cursors", Neighbours.init)
        links = try object.nested("links", Neighbours.init)
        query = try object.optional("query")
        searchText = try object.optional("searchText")
        selectedCount = try object.optionalCount("selectedCount") ?? 0
        matchCount = try object.optionalCount("matchCount")
        total = try object.optionalCount("total")
        header = try object.nested("header", Header.init)
        fields = try object.optionalList("fields", Field.init)
        filters = try object.optional("filters") ?? []
        sort = try object.optional("sort") ?? []
        groups = try object.optional("groups") ?? []
        encodedSummaries = try object.optional("summaries")
        sortsLoadedRowsOnly = try object.flag("sortsLoadedRowsOnly")
        let counts: [String: [ListCount]] = try object.optional("facets") ?? [:]
        for (name, counts) in counts {
            facets[name] = counts.map { ListCount(field: name, value: $0.value, count: $0.count) }
        }
        page = try object.nested("page", Page.init)
        actions = try object.optionalList("actions") {
            Action(name: try $0.required("name"), title: try $0.required("title"), isForRow: try $0.flag("forRow"))
        }
        encodedMeta = try object.optional("meta")
        rowCount = try object.count("rowCount")
        offset = try object.count("offset")
        rows = try object.list("rows", Row.init)
    }

    /// Encodes the screen. The names of members are fixed, so use an encoder with no key strategy.
    public func encode(to encoder: any Encoder) throws {
        try value(rows: .array(rows.map(\.value))).encode(to: encoder)
    }
}

extension ListScreen.Row {
    fileprivate init(_ object: Members) throws {
        self.init(
            key: try object.required("key"), kind: try object.required("kind"), title: try object.required("title"),
            depth: try object.count("depth"))
        isExpanded = try object.optional("expanded")
        childCount = try object.optionalCount("childCount")
        children = try object.status("children")
        isSelected = try object.flag("selected")
        isSelectable = try !object.flag("unselectable")
        descendantSelection = try object.optional("descendantSelection")
        isSectionHeader = try object.flag("section")
        isFocused = try object.flag("focused")
        showsDetail = try object.flag("detail")
        isPlaceholder = try object.flag("placeholder")
        fieldsFailed = try object.flag("fieldsFailed")
        encodedFields = try object.optional("fields")
        encodedSummaries = try object.optional("summaries")
        group = try object.nested("group") {
            ListScreen.Group(
                field: try $0.required("field"), value: try $0.optional("value"), count: try $0.count("count"))
        }
        let pairs: [[Int]]? = try object.optional("matches")
        matches = try pairs?.map { [length = title.utf16.count] pair in
            guard pair.count == 2, 0 <= pair[0], pair[0] <= pair[1], pair[1] <= length else {
                throw object.error(at: "matches", "A match must be a start and an end within the title.")
            }
            return pair[0]..<pair[1]
        }
    }
}

extension ListScreen.Failure {
    fileprivate init(_ object: Members) throws {
        self.init(
            message: try object.required("message"), code: try object.optional("code"),
            isRetryable: try object.flag("retryable"), retryAfter: try object.optionalCount("retryAfter"))
    }
}

extension ListScreen.Statuses {
    fileprivate init(_ object: Members) throws {
        self.init(
            refresh: try object.status("refresh"), append: try object.status("append"),
            prepend: try object.status("prepend"))
    }
}

extension ListScreen.Neighbours {
    fileprivate init(_ object: Members) throws {
        self.init(
            next: try object.optional("next"), previous: try object.optional("previous"),
            first: try object.optional("first"), last: try object.optional("last"))
    }
}

extension ListScreen.Field {
    fileprivate init(_ object: Members) throws {
        self.init(
            name: try object.required("name"), title: try object.required("title"), type: try object.required("type"),
            isOptional: try object.flag("optional"), isFilterable: try object.flag("filterable"),
            isSortable: try object.flag("sortable"), isSummed: try object.flag("summed"),
            choices: try object.optional("choices"))
    }
}

extension ListScreen.Page {
    fileprivate init(_ object: Members) throws {
        self.init(
            size: try object.count("size"), offset: try object.optionalCount("offset"),
            number: try object.optionalCount("number"), count: try object.optionalCount("count"))
    }
}

extension ListScreen.Header {
    fileprivate init(_ object: Members) throws {
        self.init(
            title: try object.optional("title"),
            path: try object.list("path") { Level(key: try $0.required("key"), title: try $0.required("title")) },
            canGoBack: try object.flag("canGoBack"), canGoForward: try object.flag("canGoForward"))
    }
}

private typealias Members = KeyedDecodingContainer<JSON.Name>

extension Members {
    fileprivate func required<Value: Decodable>(_ name: Key) throws -> Value {
        try decode(Value.self, forKey: name)
    }

    fileprivate func optional<Value: Decodable>(_ name: Key) throws -> Value? {
        try decodeIfPresent(Value.self, forKey: name)
    }

    fileprivate func flag(_ name: Key) throws -> Bool {
        try optional(name) ?? false
    }

    /// A client may size an array or an indent by a count, so a negative one is refused here.
    fileprivate func count(_ name: Key) throws -> Int {
        let count: Int = try required(name)
        guard count >= 0 else { throw error(at: name, "\(name.stringValue) cannot be negative.") }
        return count
    }

    fileprivate func optionalCount(_ name: Key) throws -> Int? {
        try has(name) ? count(name) : nil
    }

    fileprivate func nested<Value>(_ name: Key, _ read: (Members) throws -> Value) throws -> Value? {
        try has(name) ? read(nestedContainer(keyedBy: Key.self, forKey: name)) : nil
    }

    fileprivate func list<Value>(_ name: Key, _ read: (Members) throws -> Value) throws -> [Value] {
        var elements = try nestedUnkeyedContainer(forKey: name)
        var values: [Value] = []
        while !elements.isAtEnd { values.append(try read(elements.nestedContainer(keyedBy: Key.self))) }
        return values
    }

    fileprivate func optionalList<Value>(_ name: Key, _ read: (Members) throws -> Value) throws -> [Value] {
        try has(name) ? list(name, read) : []
    }

    fileprivate func status(_ name: Key) throws -> ListScreen.Status {
        try nested(name) { object in
            ListScreen.Status(
                isLoading: try object.flag("loading"), error: try object.nested("error", ListScreen.Failure.init),
                hasMore: try object.flag("hasMore"))
        } ?? ListScreen.Status()
    }

    fileprivate func error(at name: Key, _ message: String) -> DecodingError {
        .dataCorruptedError(forKey: name, in: self, debugDescription: message)
    }

    private func has(_ name: Key) throws -> Bool {
        try contains(name) && !decodeNil(forKey: name)
    }
}
