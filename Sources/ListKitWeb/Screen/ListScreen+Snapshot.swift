import ListKit

extension ListScreen {
    /// Says what a client may see of a row's model, such as `{ $0.as(Post.self) }`, or `nil` for nothing.
    ///
    /// The value is encoded by `JSONEncoder`, with ISO 8601 dates, and may nest 32 levels deep.
    public typealias Fields = @Sendable (AnyListItem) -> (any Encodable)?

    /// Describes a snapshot for a client.
    ///
    /// - Parameters:
    ///   - snapshot: The list.
    ///   - window: The visible rows to include; all that have loaded by default. It may reach past the last row.
    ///   - fields: What to reveal of each row's model. By default, its key, kind and title, and the fields that its
    ///     schema reveals.
    /// - Complexity: O(*w* + log *n*) for a window of *w* rows.
    public init(_ snapshot: ListSnapshot, window: Range<Int>? = nil, fields: Fields? = nil) {
        self.init(snapshot, window: window) { shown in
            let schemas = snapshot.schemas
            return zip(shown, shown.keys).map { row, key in
                var described = Row(row, key: key, fields: fields, schemas: schemas)
                described.show(row, summing: snapshot.question.terms?.schema)
                return described
            }
        }
    }

    init(_ snapshot: ListSnapshot, window: Range<Int>?, describing describe: (ListRows) -> [Row]) {
        switch snapshot.listState {
        case .loading: self.init(state: .loading)
        case .error(let failure): self.init(state: .error, error: Failure(failure))
        case .empty: self.init(state: .empty, emptyReason: snapshot.emptyReason?.description)
        case .items:
            let skipped = snapshot.skippedRowCount
            let asked = window.map { $0.clamped(to: skipped..<Int.max) }
            let shown =
                asked.map { snapshot.rows[$0.lowerBound - skipped..<$0.upperBound - skipped] } ?? snapshot.loadedRows
            self.init(state: .items, rowCount: skipped + snapshot.rows.count, offset: skipped + shown.startIndex)
            rows = describe(shown)
        }
        let loading = snapshot.loading
        statuses = Statuses(
            refresh: Status(loading.refresh, hasMore: false), append: Status(loading.append, hasMore: loading.hasMore),
            prepend: Status(loading.prepend, hasMore: loading.hasPrevious))
        total = loading.totalCount.map { max(0, $0) }
        query = snapshot.query.isEmpty ? nil : snapshot.query
        searchText = snapshot.searchText.isEmpty ? nil : snapshot.searchText
        matchCount = snapshot.matchCount
        selectedCount = snapshot.selectedCount
        header = Header(snapshot.header)
        describeQuery(of: snapshot)
    }
}

extension ListScreen.Row {
    /// What comes from the model. `showing(_:)` adds the rest.
    init(_ row: ListRow, key: String, fields: ListScreen.Fields?, schemas: [Schema]) {
        self.init(key: key, kind: row.kind, title: row.title, depth: 0)
        isPlaceholder = row.isPlaceholder
        guard !isPlaceholder else { return }
        group = row.group.map { ListScreen.Group(field: $0.field, value: $0.value, count: $0.count) }
        if fields == nil, let schema = schemas.first(where: { $0.describes(row.item) }) {
            encodedFields = JSON(fieldsOf: row.item, in: schema)
        } else if let model = fields?(row.item) {
            // One bad model must not cost a client its whole screen, and the error's text may be private.
            encodedFields = try? JSON(model: model)
            fieldsFailed = encodedFields == nil
            if encodedFields == .null { encodedFields = nil }
        }
    }

    /// Gives this row of a model its place in the tree and what the reader has done to it.
    mutating func show(_ row: ListRow, summing schema: Schema?) {
        depth = row.depth
        isSelected = row.isSelected
        isSelectable = row.isSelectable
        isSectionHeader = row.isSectionHeader
        isFocused = row.isFocused
        showsDetail = row.showsDetail
        if row.expansion != .leaf {
            let loading = row.loading
            isExpanded = row.expansion == .open
            encodedSummaries = JSON(summariesIn: schema, counted: row.sourcesTotals, sum: row.sum)
            childCount = loading.hasLoaded ? row.childCount : nil
            children = ListScreen.Status(
                isLoading: loading.isLoading, error: loading.failure.map(ListScreen.Failure.init),
                hasMore: loading.hasMore)
            switch row.descendantSelection {
            case .noneSelected: descendantSelection = nil
            case .someSelected: descendantSelection = "some"
            case .allSelected: descendantSelection = "all"
            }
        } else if isExpanded != nil {
            isExpanded = nil
            encodedSummaries = nil
            childCount = nil
            children = ListScreen.Status()
            descendantSelection = nil
        }
        matches = nil
        if row.isMatch {
            matches = row.matchedRanges(in: title).map { [title] range in
                range.lowerBound.utf16Offset(in: title)..<range.upperBound.utf16Offset(in: title)
            }
        }
    }
}

extension ListScreen.Failure {
    /// The one place where an error is cut down to what a client may see.
    init(_ failure: ListFailure) {
        let wait = failure.retryAfter.map { min(max($0, .zero), .seconds(Int32.max)) }
        self.init(
            message: failure.publicMessage ?? "The list could not be loaded.", code: failure.code,
            isRetryable: failure.isRetryable, retryAfter: wait.map { Int(($0 / .seconds(1)).rounded(.up)) })
    }
}

extension ListScreen.Status {
    fileprivate init(_ status: ListLoadStatus, hasMore: Bool) {
        self.init(isLoading: status.isLoading, error: status.failure.map(ListScreen.Failure.init), hasMore: hasMore)
    }
}

extension ListScreen.Header {
    fileprivate init?(_ header: ListHeader) {
        guard header.canGoBack || header.canGoForward else { return nil }
        self.init(
            title: header.title, path: header.path.suffix(Self.pathLimit).map { Level(key: $0.key, title: $0.title) },
            canGoBack: header.canGoBack, canGoForward: header.canGoForward)
    }
}

extension ListRow {
    /// The matched parts of the title, in order, apart and inside it, whatever a host's own matcher returned.
    func matchedRanges(in title: String) -> [Range<String.Index>] {
        var rest = title.startIndex..<title.endIndex
        return matchedRanges.sorted { $0.lowerBound < $1.lowerBound }.compactMap { range in
            let part = range.clamped(to: rest)
            rest = part.upperBound..<title.endIndex
            return part.isEmpty ? nil : part
        }
    }
}
