import ListKit

/// One query on a table whose rows name their parents, as conditions on its rows.
///
/// A row *counts* if it passes the filters, and it or an ancestor matches the text. It *shows* if it or a descendant
/// counts. Every recursion is a `UNION`, so it ends whatever cycles there are.
struct TreeQuery {
    let query: TableQuery
    private let idField: Field
    private let parentField: Field

    /// The query must be using both fields, and the summed ones.
    init(_ query: TableQuery, id: Field, parent: Field) {
        self.query = query
        idField = id
        parentField = parent
    }

    // The two are compared as a foreign key would compare them.
    private var id: ListSQL { query.column(idField).place.stored }
    private var parent: ListSQL { query.column(parentField).place.stored }
    private var hasText: Bool { !SearchWords.all(in: query.text).isEmpty }

    private func nodes(where condition: ListSQL) -> ListSQL {
        "SELECT \(id) AS lk_id, \(parent) AS lk_parent FROM \(query.layout.source) WHERE \(condition)"
    }

    /// The ids of some rows and of all beneath them, each with that of the row which it was reached from, if one is given.
    private func descendants(of condition: ListSQL, from top: ListSQL = "0") -> ListSQL {
        """
        WITH RECURSIVE lk_below(lk_top, lk_id) AS (SELECT \(top), \(id) FROM \(query.layout.source) WHERE \(condition) \
        UNION SELECT lk_top, lk_node.lk_id FROM lk_below \
        JOIN (\(nodes(where: query.scope))) AS lk_node ON lk_node.lk_parent = lk_below.lk_id)
        """
    }

    /// Some rows and all above them.
    private func ancestors(of condition: ListSQL) -> ListSQL {
        """
        WITH RECURSIVE lk_above(lk_id, lk_parent) AS (\(nodes(where: condition)) \
        UNION SELECT lk_node.lk_id, lk_node.lk_parent FROM lk_above \
        JOIN (\(nodes(where: query.scope))) AS lk_node ON lk_node.lk_id = lk_above.lk_parent)
        """
    }

    var counts: ListSQL {
        guard hasText else { return query.condition }
        let filters = query.conditions.all(of: query.terms, searching: "")
        return "\(filters) AND \(id) IN (\(descendants(of: query.condition)) SELECT lk_id FROM lk_below)"
    }

    private var shows: ListSQL {
        guard hasText || !query.terms.conditions.isEmpty else { return query.scope }
        return "\(query.scope) AND \(id) IN (\(ancestors(of: counts)) SELECT lk_id FROM lk_above)"
    }

    /// A row is at the top if it names no parent, itself, or one that is missing or out of the scope.
    private var isTop: ListSQL {
        let own: ListSQL = "SELECT 1 FROM (\(nodes(where: query.scope))) AS lk_node WHERE lk_node.lk_id = \(parent)"
        return "(\(parent) IS NULL OR \(parent) = \(id) OR NOT EXISTS (\(own)))"
    }

    /// The rows that show beneath a row, or at the top.
    func children(of row: AnyListItem?) -> ListSQL {
        guard let row else { return "\(isTop) AND \(shows)" }
        let isChild = query.conditions.test(Condition(parentField, .in, [idField.read(row)]))
        return "\(isChild) AND \(parent) <> \(id) AND \(shows)"
    }

    func rows(withIDs ids: [FieldValue?]) -> ListSQL { query.conditions.test(Condition(idField, .in, ids)) }

    // MARK: Reading

    /// Those of some rows that have a child which shows.
    func parents(among rows: ListSQL) async throws -> Set<FieldValue?> {
        let child: ListSQL =
            "SELECT 1 FROM (\(nodes(where: shows))) AS lk_child WHERE lk_parent = \(id) AND lk_id <> \(id)"
        return Set(try await ids(where: "\(rows) AND EXISTS (\(child))"))
    }

    /// Those of some rows that have a match of the text beneath them.
    func waysToMatches(among rows: ListSQL) async throws -> Set<FieldValue?> {
        guard hasText else { return [] }
        let above: ListSQL = "\(ancestors(of: query.condition)) SELECT lk_parent FROM lk_above WHERE lk_parent <> lk_id"
        return Set(try await ids(where: "\(rows) AND \(id) IN (\(above))"))
    }

    /// For each of some rows, the totals of those that count among it and its descendants.
    func totals(beneath rows: ListSQL) async throws -> [FieldValue?: Totals] {
        guard !query.terms.schema.summed.isEmpty else { return [:] }
        let below = descendants(of: rows, from: query.column(idField).selected)
        let joined: ListSQL = "(\(below) SELECT lk_top, lk_id FROM lk_below) AS lk_family"
        return try await TotalsReader(query, by: .id("lk_family.lk_top", joined: joined))
            .totals(where: "lk_family.lk_id = \(id) AND \(counts)")
    }

    /// No page would ever list the rows of a cycle, so they are an error.
    func checkForCycles() async throws {
        let reached: ListSQL = "\(descendants(of: "\(query.scope) AND \(isTop)")) SELECT lk_id FROM lk_below"
        let lost: ListSQL =
            "SELECT lk_id FROM (\(nodes(where: query.scope))) AS lk_node EXCEPT SELECT lk_id FROM (\(reached)) AS lk_reached"
        let some = try await ids(where: "\(id) IN (\(lost)) ORDER BY \(id) LIMIT 10").map { $0?.text ?? "NULL" }
        guard !some.isEmpty else { return }
        let column = query.column(parentField).place.field
        let fault = "makes a cycle of parents, so no top-level row leads to the rows with these ids: "
        throw ListError(.cycle, query.layout.failure(in: column, fault + some.joined(separator: ", ")).message)
    }

    private func ids(where condition: ListSQL) async throws -> [FieldValue?] {
        let selection = try await Selection(query.terms.schema, in: query.layout)
        return try await selection.rows("WHERE \(condition)").map { try $0.value(at: selection.id) }
    }
}
