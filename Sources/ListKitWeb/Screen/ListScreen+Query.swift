import ListKit

extension ListScreen {
    /// What a client may know of one field of the schema.
    public struct Field: Sendable, Equatable {
        /// Its name in filters, in a sort and in a row's `fields`.
        public let name: String
        /// Its heading.
        public let title: String
        /// `integer`, `number`, `decimal`, `boolean`, `text`, `date`, `day` or `uuid`. There may be more in later
        /// releases.
        public let type: String
        /// Whether a row may have no value.
        public let isOptional: Bool
        /// Whether it can be filtered by.
        public let isFilterable: Bool
        /// Whether it can be sorted by.
        public let isSortable: Bool
        /// Whether it is added up.
        public let isSummed: Bool
        /// Every value that it can have, if they can be listed.
        public let choices: [String]?

        var value: JSON {
            JSON([
                "name": .string(name), "title": .string(title), "type": .string(type), "optional": .flag(isOptional),
                "filterable": .flag(isFilterable), "sortable": .flag(isSortable), "summed": .flag(isSummed),
                "choices": choices.map(JSON.init),
            ])
        }
    }

    /// Where a page of a query lies among all its rows.
    public struct Page: Sendable, Equatable {
        /// How many rows a page has.
        public let size: Int
        /// How many rows lie before this page, if that is known.
        public let offset: Int?
        /// This page's number, from 1, if its offset is known.
        public let number: Int?
        /// How many pages there are, if the total is known. An empty list has one.
        public let count: Int?

        var value: JSON {
            JSON([
                "size": JSON(size), "offset": offset.map(JSON.init), "number": number.map(JSON.init),
                "count": count.map(JSON.init),
            ])
        }
    }

    /// One of the host's actions that a client may ask for.
    public struct Action: Sendable, Equatable {
        /// Its name in a request.
        public let name: String
        /// What its button says.
        public let title: String
        /// Whether it is for one row, and not for a selection.
        public let isForRow: Bool

        var value: JSON { JSON(["name": .string(name), "title": .string(title), "forRow": .flag(isForRow)]) }
    }

    /// This screen with a value of the host's own as its `meta`, encoded as a row's fields are.
    func adding(meta: some Encodable) throws -> ListScreen {
        var screen = self
        screen.encodedMeta = try JSON(model: meta)
        if screen.encodedMeta == .null { screen.encodedMeta = nil }
        return screen
    }

    /// Decodes the host's own value. It returns `nil` when the host sent none.
    public func meta<Value: Decodable>(as type: Value.Type) throws -> Value? { try encodedMeta?.model(type) }

    /// Takes in what a client may know of a snapshot's schema and query.
    mutating func describeQuery(of snapshot: ListSnapshot) {
        sortsLoadedRowsOnly = snapshot.isSorted && snapshot.hasUnloadedRows
        guard let terms = snapshot.question.terms else { return }
        fields = terms.schema.revealed.map {
            Field(
                name: $0.name, title: $0.title, type: $0.traits.isDay ? "day" : $0.kind.rawValue,
                isOptional: $0.isOptional,
                isFilterable: $0.isFilterable, isSortable: $0.isSortable, isSummed: $0.traits.isSummed,
                choices: $0.choices?.map(\.text))
        }
        filters = terms.filters
        groups = terms.clientsGroups
        if snapshot.listState == .items || snapshot.listState == .empty {
            encodedSummaries = JSON(summariesIn: terms.schema, counted: snapshot.sourcesTotals, sum: snapshot.sum)
        }
        if !snapshot.overridesOrderOfQuery {
            sort = terms.keys.isEmpty ? terms.schema.defaultKeys.map(\.text) : terms.sort
        }
        facets = snapshot.facets.filter { name, _ in terms.schema.faceted.contains { $0.name == name } }
    }

    var filtersValue: JSON? {
        .list(filters) { filter in
            let values = filter.values.map { $0.map(JSON.string) ?? .null }
            return JSON(["field": .string(filter.field), "op": .string(filter.op.rawValue), "values": .array(values)])
        }
    }

    var facetsValue: JSON? {
        let members = facets.sorted { $0.key < $1.key }.map { name, counts in
            let values = counts.map { JSON(["value": $0.value.map(JSON.string) ?? .null, "count": JSON($0.count)]) }
            return JSON.Member(name: name, value: .array(values))
        }
        return members.isEmpty ? nil : .object(members)
    }
}

extension ListScreen.Page {
    init(size: Int, offset: Int?, total: Int?) {
        func pages(for rows: Int) -> Int { rows / size + (rows % size).signum() }
        let count = total.map { max(pages(for: $0), 1) }
        self.init(
            size: size, offset: offset, number: offset.map { min(pages(for: $0) + 1, count ?? .max) }, count: count)
    }
}

extension JSON {
    /// The revealed fields of a row, in the order that decoding gives.
    init(fieldsOf item: AnyListItem, in schema: Schema) {
        self = .object(schema.revealedByName.map { Member(name: $0.name, value: JSON($0.exported(from: item))) })
    }

    init(_ value: FieldValue?) {
        switch value {
        case nil: self = .null
        case .integer(let whole): self = .integer(whole)
        case .unsigned(let whole): self = .unsigned(whole)
        case .boolean(let flag): self = .bool(flag)
        case .number(let number) where number.isFinite: self = JSON(number: number)
        case .decimal(let decimal): self = JSON(decimal: decimal)
        case let other?: self = .string(other.text)
        }
    }
}
