import Foundation
import ListKitSQL
import ListKitWeb
import Testing

@testable import Orders

/// Memory, SQLite and PostgreSQL give the same answers. Each database meets the same seeded queries.
@Suite struct AgreementTests {
    struct Answer: Equatable {
        var forward: [[Int]]
        var backward: [[Int]]
        var total: Int?
        var facets: [String: [ListCount]]

        /// A database has its own order of text.
        var unordered: Answer {
            Answer(
                forward: [forward.joined().sorted()], backward: [backward.joined().sorted()], total: total,
                facets: facets)
        }
    }

    let specimens: [Specimen] = {
        var random = SeededGenerator(seed: 7)
        return (1...120).map { Specimen(id: $0, using: &random) }
    }()

    @Test func sqliteAgreesWithMemory() async throws { try await compare(.sqlite) }

    @Test(.needsPostgres) func postgresAgreesWithMemory() async throws { try await compare(.postgres) }

    func compare(_ engine: Engine) async throws {
        let db = try engine.open()
        try db.store(specimens)
        let memory = ListCollection(specimens.filter { $0.shop == 1 }, schema: Specimen.schema).source
        let own: ListSQL = "shop = \(1) OR shop = \(9)"
        let table = Specimen.table(of: specimens, in: db).scoped(where: own)
        let database = table.source
        let fields = await ListEndpoint(memory, secret: "s").respond(to: "").screen.fields
        var longWalks = 0
        for seed in 0..<1_000 {
            var random = SeededGenerator(seed: UInt64(seed))
            let query = try await query(among: fields, using: &random)
            let size = random.one(of: [3, 7, 20])
            let inMemory = try await answer(to: query, from: memory, pageSize: size)
            let expected = try await answer(to: query, from: database, pageSize: size)
            let place: Comment = "seed \(seed): \(query.filters) \(query.sort) \(query.text)"
            let hasOwnOrder = query.sort.contains { $0.hasSuffix("name") || $0.hasSuffix("note") }
            try #require(hasOwnOrder ? inMemory.unordered == expected.unordered : inMemory == expected, place)

            let all = try await table.rows(query).map(\.id)
            try #require(all == expected.forward.flatMap { $0 } && all == expected.backward.flatMap { $0 }, place)
            try #require(all.count == expected.total, place)
            let number = random.one(of: Array(expected.forward.indices))
            let page = await ListEndpoint(database, secret: "s")
                .respond(to: "sort=\(query.sort.joined(separator: ","))&limit=\(size)&page=\(number + 1)")
            let same = await ListEndpoint(memory, secret: "s")
                .respond(to: "sort=\(query.sort.joined(separator: ","))&limit=\(size)&page=\(number + 1)")
            try #require(page.status == 200 && (hasOwnOrder || page.screen.rows == same.screen.rows), place)
            if expected.forward.count > 2 { longWalks += 1 }
        }
        #expect(longWalks > 300, "Too few queries have three pages to say much about cursors.")
    }

    func query(among fields: [ListScreen.Field], using random: inout SeededGenerator) async throws -> ListQuery<
        Specimen
    > {
        // Several fields share a key path, so the order is set by name, as a client does.
        let service = ListService()
        await service.load(Specimen.schema.all)
        let keys = fields.shuffled(using: &random).prefix(random.one(of: [0, 1, 1, 2, 2, 3]))
        try #require(
            service.send(.sort(by: keys.map { random.one(of: ["", "-"]) + $0.name }.joined(separator: ","))) == nil)
        var query = try #require(service.snapshot.query(of: Specimen.self))
        for _ in 0..<random.one(of: [0, 1, 1, 2, 3]) {
            let field = random.one(of: fields)
            var operators: [ListFilter.Operator] = [.in, .ne, .gt, .gte, .lt, .lte]
            if field.type == "text" { operators.append(.contains) }
            if field.isOptional { operators.append(.null) }
            let op = random.one(of: operators)
            let spellings = op == .null ? ["true", "false"] : Specimen.spellings(of: field.name)
            let values =
                op == .in || op == .ne ? (0..<3).map { _ in random.maybe(spellings) } : [random.one(of: spellings)]
            query = try query.filter(ListFilter(field.name, op, values))
        }
        return query.matching(random.one(of: ["", "", "", "", "a", "A 1", "é", "%", "\"a b\"", "zIz"]))
            .inTimeZone(try #require(TimeZone(identifier: random.one(of: ["UTC", "Pacific/Honolulu", "Asia/Tokyo"]))))
    }

    func answer(to query: ListQuery<Specimen>, from source: ListSource, pageSize: Int) async throws -> Answer {
        func walk(_ direction: PageDirection) async throws -> [[Int]] {
            var request = PageRequest<ListCursor>(direction: direction, pageSize: pageSize).asking(query)
            var pages: [[Int]] = []
            repeat {
                let page = try await source.page(for: request)
                pages.append(page.items.compactMap { $0.as(Specimen.self)?.id })
                request.cursor = direction == .forward ? page.next : page.previous
            } while request.cursor != nil && pages.count <= specimens.count
            return direction == .forward ? pages : pages.reversed()
        }
        let first = await source.snapshot(for: PageRequest().asking(query))
        return Answer(
            forward: try await walk(.forward), backward: try await walk(.backward), total: first.loading.totalCount,
            facets: first.facets)
    }
}
