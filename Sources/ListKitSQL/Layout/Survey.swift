import ListKit

extension SQLiteColumn {
    /// Finds out what the column holds. It reads up to all of it, or of its index.
    ///
    /// A column of text is regular whatever text it holds, so it needs no sample.
    mutating func makeSurvey(of source: ListSQL, first: FirstTable?, in db: ListSQL.Database) async throws {
        let stored = place.stored
        // A table is quicker to read without its joins.
        var rows = source
        if let first, place.ownName != nil { rows = first.aliased }
        func hasRow(where condition: ListSQL) async throws -> Bool {
            try await !db.run("SELECT 1 FROM \(rows) WHERE \(condition) LIMIT 1").isEmpty
        }
        if place.field.kind != .text {
            sample = try await db.sample(of: self, from: rows)
            guard sample != nil else {
                survey = try await hasRow(where: "\(stored) IS NOT NULL") ? .irregular : .empty
                return
            }
        }
        survey = try await hasRow(where: form.differs(stored)) ? .irregular : .regular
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
    /// The value that says most about a column's form, among the first few that can be read.
    ///
    /// The longest has all the decimals of a date, which some writers leave out when they are zeros. Only a UUID with a
    /// letter has a case.
    func sample(of column: some Column, from source: ListSQL) async throws -> ListSQL.Value? {
        let (value, field) = (column.selected, column.place.field)
        let few = try await rows("SELECT \(value) FROM \(source) WHERE \(value) <> '' LIMIT 100", width: 1).compactMap {
            $0[0]
        }
        let readable = few.filter { (try? $0.value(as: field.kind, field.storage)) != nil }
        func worth(_ value: ListSQL.Value) -> (Int, Int) { (value.text.count, value.text.count(where: \.isLetter)) }
        return readable.max { worth($0) < worth($1) }
    }
}
