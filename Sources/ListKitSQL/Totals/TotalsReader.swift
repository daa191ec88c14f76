import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Has the database total some rows: all together, or for each value of a key.
struct TotalsReader {
    /// What rows are totalled by.
    enum Key {
        case none
        case group(GroupLevel)
        /// The id in a column of `joined`, as the id's own column selects it.
        case id(ListSQL, joined: ListSQL)
    }

    /// A statement gives at most this many rows.
    static var groupLimit: Int { 200_000 }

    private let query: TableQuery
    private let key: Key
    private let keyField: Field?
    private let fields: [Field]
    private let summands: [Summand]

    /// The query must be using the summed fields, and the key's.
    init(_ query: TableQuery, by key: Key) {
        self.query = query
        self.key = key
        fields = query.terms.schema.summed
        summands = fields.map { query.column($0).summand }
        keyField =
            switch key {
            case .none: nil
            case .group(let level): level.field
            case .id: query.terms.schema.id
            }
    }

    func totals(where condition: ListSQL) async throws -> [FieldValue?: Totals] {
        let (sql, width) = statement(where: condition)
        let rows = try await query.layout.db.rows(sql, width: width)
        guard rows.count <= Self.groupLimit else { throw limitFailure }
        var found: [FieldValue?: Totals] = [:]
        for row in rows {
            var cells = row[...]
            var totals = Totals(of: fields)
            totals.count = try query.whole(cells.removeFirst()?.text)
            let key = try await takeKey(from: &cells, where: condition)
            for index in fields.indices {
                try await take(
                    &totals.summaries[index], ofRows: totals.count, by: summands[index], from: &cells, condition)
            }
            found[key, default: Totals(of: fields)].add(totals)
        }
        return found
    }

    private var limitFailure: ListFailure {
        let cause = "These rows have over \(Self.groupLimit) groups, or sums of as many values that SQL cannot add"
        return ListFailure(ListError(.readLimit, cause), publicMessage: cause + ". Add a filter.")
    }

    // MARK: The statement

    /// It selects the count, the key, and for each summed field any value that is not plain and the figures of the others.
    private func statement(where condition: ListSQL) -> (sql: ListSQL, width: Int) {
        var values: [ListSQL] = ["1 AS lk_one"]
        var selected: [ListSQL] = ["CAST(COUNT(*) AS text)"]
        var groups: [ListSQL] = []
        var source = query.layout.source
        func group(by value: ListSQL) {
            selected.append(value)
            groups.append(value)
        }

        switch key {
        case .none: break
        case .id(let id, let joined):
            source += ", \(joined)"
            values.append("\(id) AS lk_key")
            group(by: "lk_key")
        case .group(let level) where level.period == nil:
            let column = query.column(level.field)
            values.append("\(level.field.kind == .text ? column.compared : column.selected) AS lk_key")
            group(by: "lk_key")
        case .group(let level):
            let column = query.column(level.field)
            values += ["\(column.selected) AS lk_key", "\(column.secondsSinceYearOne) AS lk_time"]
            group(by: "CASE WHEN lk_time IS NULL THEN lk_key END")
            selected.append("CAST(MIN(lk_time) AS text)")
            groups.append(partOfDay("lk_time", in: level.field.traits.isDay ? nil : query.terms.timeZone))
        }
        for (index, summand) in summands.enumerated() {
            let (plain, shown): (ListSQL, ListSQL) = ("lk_plain\(number: index)", "lk_shown\(number: index)")
            values += ["\(summand.plain) AS \(plain)", "\(query.column(fields[index]).selected) AS \(shown)"]
            group(by: "CASE WHEN \(plain) IS NULL THEN \(shown) END")
            selected += ["CAST(COUNT(\(plain)) AS text)"] + summand.aggregates(plain)
        }

        // Without it, either database would work out a value again for each use.
        let fence: ListSQL = query.layout.db.dialect == .sqlite ? "LIMIT -1" : "OFFSET 0"
        let grouping: ListSQL = groups.isEmpty ? "" : "GROUP BY \(groups.joined(by: ", "))"
        let sql: ListSQL = """
            SELECT \(selected.joined(by: ", ")) \
            FROM (SELECT \(values.joined(by: ", ")) FROM \(source) WHERE \(condition) \(fence)) AS lk_rows \
            \(grouping) LIMIT \(number: Self.groupLimit + 1)
            """
        return (sql, selected.count)
    }

    /// A number that changes at midnight under each offset that a zone has had. So all the times with one number are in
    /// one of its days, and the database need know nothing of zones.
    private func partOfDay(_ seconds: ListSQL, in zone: TimeZone?) -> ListSQL {
        // Each month from 1850 to 2040.
        let moments = stride(from: -3.8e9, to: 2.2e9, by: 2.6e6).map { Date(timeIntervalSince1970: $0) }
        let offsets = zone.map { Set(moments.map($0.secondsFromGMT)) } ?? [0]
        return offsets.sorted().map { "(\(seconds) + \(number: $0 + 86_400)) / 86400" }.joined(by: " + ")
    }

    // MARK: Its rows

    private func takeKey(from cells: inout ArraySlice<ListSQL.Value?>, where condition: ListSQL) async throws
        -> FieldValue?
    {
        guard let keyField else { return nil }
        let value = try await value(cells.removeFirst(), of: keyField, where: condition)
        guard case .group(let level) = key, level.period != nil else { return value }
        let seconds = cells.removeFirst().flatMap { Double($0.text) }
        let instant = seconds.flatMap { Instant(seconds: $0 + Instant.range.lowerBound) }
        return level.key(for: instant.map(FieldValue.date) ?? value, in: query.terms.timeZone)
    }

    private func take(
        _ summary: inout Summary, ofRows count: Int, by summand: Summand, from cells: inout ArraySlice<ListSQL.Value?>,
        _ condition: ListSQL
    ) async throws {
        summary.add(try await value(cells.removeFirst(), of: summary.field, where: condition), times: count)
        let plainCount = try query.whole(cells.removeFirst()?.text)
        let width = summand.aggregates("").count
        let figures = cells.prefix(width).compactMap { $0 }
        cells.removeFirst(width)
        guard plainCount > 0 else { return }
        guard figures.count == width, let sum = summand.sum(Array(figures[2...])),
            let least = try? summand.value(figures[0]), let greatest = try? summand.value(figures[1])
        else { throw query.layout.failure(in: query.column(summary.field).place.field, "has no sum that can be read.") }
        (summary.count, summary.sum, summary.least, summary.greatest) = (plainCount, sum, least, greatest)
    }

    /// A cell as its row shows it. If none can, the error names one that has it.
    private func value(_ cell: ListSQL.Value?, of field: Field, where condition: ListSQL) async throws -> FieldValue? {
        guard let cell else { return nil }
        let column = query.column(field)
        do { return try column.plain(cell).value(as: field.kind, field.traits.storage) } catch {
            let selection = try await Selection(query.terms.schema, in: query.layout)
            let slot = try await selection.add(Property(field, in: query.terms.schema))
            let within: ListSQL = if case .id = key { query.scope } else { condition }
            let row = try await selection.rows("WHERE \(within) AND \(column.selected) = \(cell) LIMIT 1").first
            throw row?.failure(at: slot)
                ?? query.layout.failure(in: column.place.field, "has a value that cannot be read.")
        }
    }
}

extension ListSQL.Table {
    @Sendable func totals(for request: QueryRequest<Item>) async throws -> Totals {
        let query = try await totalling(request)
        return try await TotalsReader(query, by: .none).totals(where: query.condition)[nil]
            ?? Totals(of: query.terms.schema.summed)
    }

    @Sendable func groups(for request: QueryRequest<Item>) async throws -> SortedGroups {
        let level = request.query.terms.groups[0]
        let query = try await totalling(request, using: [level.field])
        let totals = try await TotalsReader(query, by: .group(level)).totals(where: query.condition)
        return SortedGroups(totals, under: query.terms)
    }

    func totalling(_ request: QueryRequest<Item>, using others: [Field] = []) async throws -> TableQuery {
        let (terms, text) = (request.query.terms, request.query.text)
        return try await TableQuery(terms, searching: text, using: terms.schema.summed + others, in: layout).checked()
    }
}
