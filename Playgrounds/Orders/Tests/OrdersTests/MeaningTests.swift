import Foundation
import ListKitSQL
import ListKitWeb
import Testing

@testable import Orders

/// A database finds the rows that a collection does, whatever the case, the accents and the signs in their text.
@Suite struct MeaningTests {
    enum Size: String, CaseIterable, Decodable { case small, medium, large }

    struct Name: Identifiable, Decodable {
        let id: Int
        var name: String
        var other: String?
        var size: Size = .small
    }

    static let schema = ListSchema<Name>([
        .field("id", \.id), .field("name", \.name, [.searched]), .field("other", \.other, [.searched]),
        .field("size", \.size),
    ])

    func table(of names: [String], in engine: Engine, after setup: String = "") throws -> ListSQL.Table<Name> {
        let db = try engine.open(
            setup + "CREATE TEMPORARY TABLE names (id integer PRIMARY KEY, name text, other text, size text)")
        for (id, name) in names.enumerated() {
            try db.run("INSERT INTO names VALUES (\(id), \(name), NULL, \(Size.allCases[id % 3]))")
        }
        return ListSQL.Table(Self.schema, in: db.database, from: "names")
    }

    /// Returns how many of the queries found some of the rows, but not all.
    @discardableResult
    func compare(_ queries: [ListQuery<Name>], on table: ListSQL.Table<Name>) async throws -> Int {
        let rows = try await table.rows(Self.schema.all)
        let memory = ListCollection(rows, schema: Self.schema, pageSize: rows.count).source
        var telling = 0
        for query in queries {
            let expected = try await memory.page(for: PageRequest().asking(query)).items.compactMap {
                $0.as(Name.self)?.id
            }
            #expect(
                try await table.rows(query).map(\.id) == expected, "\(query.filters) \(query.text.debugDescription)")
            if (1..<rows.count).contains(expected.count) { telling += 1 }
        }
        return telling
    }

    /// A piece of a real name, as someone might type it.
    func piece(of name: String, using random: inout SeededGenerator) -> String {
        let start = random.one(of: [0, Int.random(in: 0...name.count, using: &random)])
        let piece = String(name.dropFirst(start).prefix(Int.random(in: 1...14, using: &random)))
        return random.one(of: [
            piece, piece.uppercased(), piece.lowercased(), piece.decomposedStringWithCanonicalMapping,
            piece.folding(options: .diacriticInsensitive, locale: nil), piece.replacing("'", with: "’"),
        ])
    }

    func queries(_ count: Int, from names: [String]) throws -> [ListQuery<Name>] {
        try (0..<count).map { seed in
            var random = SeededGenerator(seed: UInt64(seed))
            let typed = piece(of: random.one(of: names), using: &random)
            let op = random.one(
                of: [nil, nil, nil, .contains, .contains, .gt, .gte, .lt, .lte] as [ListFilter.Operator?])
            guard let op else { return Self.schema.all.matching(random.one(of: [typed, typed, "\"\(typed)\""])) }
            return try Self.schema.all.filter(
                ListFilter("name", op, [random.one(of: [typed, typed, random.one(of: names)])]))
        }
    }

    @Test(.needsSamples, arguments: Engine.available) func chinooksNamesAreFoundAlike(engine: Engine) async throws {
        let db = try Chinook(engine.open(), from: #require(Engine.samples) + "/chinook").db
        let names = """
            (SELECT track_id AS id, name, composer AS other, 'small' AS size FROM track \
            WHERE track_id % 10 = 0 OR name LIKE '%ç%' OR name LIKE '%é%' OR composer LIKE '%ö%' \
            UNION ALL SELECT 10000 + customer_id, first_name || ' ' || last_name, address, 'small' FROM customer \
            UNION ALL SELECT 20000 + artist_id, name, NULL, 'small' FROM artist) AS names
            """
        let table = ListSQL.Table(Self.schema, in: db.database, from: "\(trusted: Chinook.name(names, in: db.dialect))")
        let all = try await table.rows(Self.schema.all).flatMap { [$0.name, $0.other ?? $0.name] }
        // Half of the queries come from the names that are not ASCII.
        let accented = all.filter { !$0.allSatisfy(\.isASCII) }
        #expect(try await compare(queries(500, from: all) + queries(500, from: accented), on: table) > 850)
    }

    @Test(arguments: Engine.available) func soAreOtherScriptsAndFormsAndTheSignsOfPatterns(engine: Engine) async throws
    {
        let composed = [
            "Müller", "MULLER", "Straße", "STRASSE", "Maß", "Ærø", "aero", "Œuvre", "Łódź", "İzmir", "ıs",
            "Хлеб ржаной", "ЁЛКА",
            "Йод", "иод", "Ўз", "ΟΔΌΣ", "οδός", "ᾠδή", "Nguyễn", "שָׁלוֹם", "שלום", "أَحْمَـد", "احمد", "ガイド", "ｶﾞｲﾄﾞ", "カイト",
            "パン", "ＰＤＦ資料", "\u{958}लम", "कलम", "don’t", "“Heroes”", "a\u{A0}b", "❤️ é", "é[a-z]*", "é^$.|?+(){2}",
            "é]-\\%_",
            "é\nb", "[a-z]*", "",
        ]
        let names = composed + composed.map(\.decomposedStringWithCanonicalMapping) + ["서울", "성", "한글"]
        let signs = "[]^-*?.\\%_$|(){}+'".map { Self.schema.all.matching("é\($0)") }
        let table = try table(of: names, in: engine)
        #expect(try await compare(queries(1_000, from: names) + signs, on: table) > 700)
        #expect(try await table.rows(Self.schema.all.matching("strasse")).count == 4)
        let jamo = try self.table(of: ["서울".decomposedStringWithCanonicalMapping, "한글"], in: engine)
        #expect(try await compare([Self.schema.all.matching("서울")], on: jamo) == 1)
    }

    @Test func soAreTheyInAFileInUTF16WhoseLikeMindsCase() async throws {
        let names = ["Müller", "MULLER", "Straße", "Хлеб", "ÿ", "Ā", "z", "😀", "\u{FF5E}"]
        let table = try table(
            of: names, in: .sqlite, after: "PRAGMA encoding = 'UTF-16le'; PRAGMA case_sensitive_like = ON;")
        #expect(try await compare(queries(200, from: names), on: table) > 100)
    }

    @Test(arguments: Engine.available) func aLongWordAndManyWordsAreFound(engine: Engine) async throws {
        let long = String(repeating: "a", count: 999)
        let table = try table(of: ["á" + long, "Á" + long.dropLast() + "b", long + "ß"], in: engine)
        let many = (1...16).map { String(repeating: "a", count: $0) }.joined(separator: " ") + "ss"
        let queries =
            [long + "a", long + "s", many].map(Self.schema.all.matching) + [try Self.schema.query("name>\(long)b")]
        #expect(try await compare(queries, on: table) == 4)
    }

    @Test(arguments: Engine.available) func anEnumIsWalkedInTheOrderOfItsCases(engine: Engine) async throws {
        let list = ListEndpoint(try table(of: Array(repeating: "", count: 7), in: engine))
        #expect(try await list.walk("sort=size&limit=2") == [0, 3, 6, 1, 4, 2, 5])
        #expect(try await list.walk("sort=name,-size&limit=2", backward: true) == [5, 2, 4, 1, 6, 3, 0])
        #expect(try await list.walk("filter[size][gt]=small") == [1, 2, 4, 5])
    }

    @Test(arguments: Engine.available, [false, true])
    func aWalkThatAnEarlierReleaseBeganEndsInTheOrderOfBytes(engine: Engine, rowHasGone: Bool) async throws {
        let db = try engine.open(
            """
            CREATE TEMPORARY TABLE sales (id integer, buyer text);
            INSERT INTO sales VALUES (1, 'Éla'), (2, 'Ivy'), (3, 'ada'), (4, 'Zed'), (5, 'Éla'), (6, 'bo')
            """)
        if rowHasGone { try db.run("DELETE FROM sales WHERE id = 1") }
        let schema = ListSchema<Name>([.field("id", \.id), .field("buyer", \.name)])
        let table = ListSQL.Table(schema, in: db.database, from: "sales") { try Name(id: $0["id"], name: $0["buyer"]) }
        // From 0.2.0's fixtures: after the row 1, Éla.
        var link: String? = "?limit=3&sort=-buyer&cursor=AjE3OjY6M25vcnB5NDrDiWxhMToxOjE6MzE6OFckLfEX3nshZHneJoA8nnE"
        var ids: [Int] = []
        for _ in 0..<2 {
            let page = await ListEndpoint(table.source, secret: "v1").respond(to: link, scope: "user 1")
            (ids, link) = (ids + page.ids, page.screen.links?.next)
        }
        #expect(ids == [6, 3, 4, 2])
    }

    @Test(arguments: Engine.available) func aValueThatIsNoCaseEndsNoWalkQuietly(engine: Engine) async throws {
        let db = try engine.open(
            """
            CREATE TEMPORARY TABLE names (id integer, name text, other text, size text);
            INSERT INTO names VALUES (1, 'a', NULL, 'small'), (2, 'b', NULL, 'huge'), (3, 'c', NULL, 'large')
            """)
        let list = ListEndpoint(ListSQL.Table(Self.schema, in: db.database, from: "names"))
        for sort in ["size", "-size"] {
            #expect(await failure { try await list.walk("limit=1&sort=" + sort) }.contains("\"huge\""))
        }
    }

    @Test(arguments: Engine.available) func aHostsOwnSearchServesPagesCountsAndActions(engine: Engine) async throws {
        let rows = "(1, 'Running shoes', NULL, 'small'), (2, 'He runs', NULL, 'small'), (3, 'Brunch', NULL, 'small')"
        let db = try engine.open(
            "CREATE TEMPORARY TABLE names (id integer, name text, other text, size text); INSERT INTO names VALUES \(rows)"
        )
        if engine == .sqlite {
            try db.run("CREATE VIRTUAL TABLE words USING fts5(name, tokenize = porter)")
            try db.run("INSERT INTO words (rowid, name) SELECT id, name FROM names")
        }
        let table = ListSQL.Table(Self.schema, in: db.database, from: "names").searching { text, words in
            guard engine == .sqlite else {
                return "to_tsvector('english', name) @@ websearch_to_tsquery('english', \(text))"
            }
            let phrases = words.map { "\"" + $0.replacing("\"", with: "\"\"") + "\"" }
            return "id IN (SELECT rowid FROM words WHERE words MATCH \(phrases.joined(separator: " ")))"
        }
        var list = ListEndpoint(table)
        list.actions = [
            .selection("drop", title: "Drop") { (chosen: ListSelection<Name>) in
                try db.run("DELETE FROM names WHERE \(chosen.query)")
            }
        ]
        #expect(try await list.walk("q=run&limit=1") == [1, 2])
        #expect(await list.respond(to: "q=run").screen.total == 2)
        #expect(await list.respond(to: "q=%22he+run").ids.contains(2))
        #expect(
            await list.perform(json: #"{"action": "drop", "all": true, "count": 2}"#.utf8, to: "q=run").status == 204)
        #expect(try await list.walk("q=+") == [3])
    }
}
