import ListKitSQL

/// Reads the first matches of a word among 300,000 names, beside a search that folds only ASCII letters.
struct SearchBenchmark {
    private struct Name: Identifiable, Decodable {
        let id: Int
        let name: String
    }

    let chinook: Chinook

    func run() async throws {
        let tracks = "SELECT name FROM track"
        let customers = Chinook.name(
            "SELECT first_name || ' ' || last_name AS name FROM customer", in: chinook.db.dialect)
        // Not a real language, but no name is ASCII, and none is spared the patterns.
        let cyrillic = zip("aeiostrnl", "аеиострнл").reduce("name") { "replace(\($0), '\($1.0)', '\($1.1)')" }
        try await search("tracks", tracks, for: ["love", "coracao"])
        try await search("customers", customers, for: ["smith", "kohler"])
        try await search("tracks in Cyrillic", "SELECT \(cyrillic) AS name FROM track", for: ["нот", "тион"])
        try await search("times Straße", "SELECT 'Müller, Straße' AS name FROM track", for: ["strasse"])
        // The worst case: every row matches, and only once its separate accent is taken out.
        try await search("times Müller", "SELECT 'Mu\u{308}ller, Weg' AS name FROM track", for: ["muller"])
    }

    private func search(_ title: String, _ names: String, for words: [String]) async throws {
        let db = chinook.db
        try db.run(
            script: """
                DROP TABLE IF EXISTS names;
                CREATE TABLE names AS
                WITH RECURSIVE copies(copy) AS (SELECT 1 UNION ALL SELECT copy + 1 FROM copies WHERE copy < 6000)
                SELECT row_number() OVER () AS id, CAST(name AS text) AS name
                FROM (SELECT name FROM copies CROSS JOIN (\(names)) AS once LIMIT 300000) AS repeated;
                ANALYZE names
                """)
        let schema = ListSchema<Name>([.field("id", \.id), .field("name", \.name, [.searched])])
        let table = ListSQL.Table(schema, in: db.database, from: "names")
        for word in words {
            // No index has this order, so every row is searched.
            let query = schema.all.matching(word).sorted(by: \.name)
            let plain: ListSQL =
                db.dialect == .sqlite
                ? "instr(lower(name), \(word))" : "strpos(lower(name COLLATE \"C\"), \(word)::text)"
            try await compare("Search 300,000 \(title) for \(word)", rounds: 5) {
                try await table.uncountedSource.page(for: PageRequest().asking(query)).items.count
            } to: {
                try db.run("SELECT id, name FROM names WHERE \(sql: plain) > 0 ORDER BY name, id LIMIT 51").count + 1
            }
        }
    }
}
