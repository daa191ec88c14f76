import ListKit

extension SQLiteColumn {
    /// Finds out what the column holds. It reads up to all of it, or of its index.
    ///
    /// One with no values is left as it is, which is right for any that come.
    mutating func survey(from source: ListSQL, first: FirstTable?, in db: ListSQL.Database) async throws {
        let stored = place.stored
        let isText = place.field.kind == .text
        // A table is quicker to read without its joins.
        var rows = source
        if let first, place.ownName != nil { rows = "\(first.sql) AS \(first.qualifier)" }
        let value = try await db.sample(of: stored, from: rows)
        wasEmpty = value == nil
        guard let value else { return }
        sample = isText ? .text("") : value
        isRegular = try await db.run("SELECT 1 FROM \(rows) WHERE \(form.differs(stored)) LIMIT 1").isEmpty
        guard ordering == .caseless else { return }

        // The catalog has the indexes that start with other columns. The plans show those of views and other tables.
        var collations: [String] = []
        if let first, let name = place.ownName {
            let schema: ListSQL = first.schema.map { ", \(.text($0))" } ?? ""
            let question: ListSQL = """
                SELECT upper(part.coll) FROM pragma_index_list(\(first.pragmaArguments)) AS list,
                pragma_index_xinfo(list.name\(schema)) AS part WHERE part.key AND part.name = \(.text(name))
                """
            collations = try await db.texts(question, width: 1).map { $0[0] }
        }
        func isIndexed(_ ordering: Ordering) async throws -> Bool {
            let plan = try await db.run(
                "EXPLAIN QUERY PLAN SELECT 1 FROM \(source) ORDER BY \(key(ordering).value) LIMIT 1")
            return !plan.contains { $0.last??.text.contains("B-TREE FOR ORDER BY") == true }
        }
        guard !collations.contains("NOCASE"), try await !isIndexed(.caseless) else { return }
        isIndexedWithCase = try await isIndexed(.stored) || !collations.isEmpty
    }
}

extension ListSQL.Database {
    /// The longest of a few values. That has all the decimals of a date, which some writers leave out when they are zeros.
    func sample(of value: ListSQL, from source: ListSQL) async throws -> ListSQL.Value? {
        let few: ListSQL = "SELECT \(value) AS lk_value FROM \(source) WHERE \(value) IS NOT NULL LIMIT 100"
        return try await rows(
            "SELECT lk_value FROM (\(few)) AS lk_few ORDER BY length(lk_value) DESC LIMIT 1", width: 1
        ).first?[0]
    }
}
