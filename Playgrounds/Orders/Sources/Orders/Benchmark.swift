import Foundation
import ListKitSQL
import ListKitWeb

/// Times pages side by side with what they are compared to, and prints the medians and their ratio.
struct Benchmark {
    private typealias Work = () async throws -> Int

    private let db: any Database
    private let counted: ListEndpoint
    /// With no counts, which would outweigh all else.
    private let uncounted: ListEndpoint
    private let source: ListSource

    init(_ db: any Database) {
        self.db = db
        source = .queries(schema) { $0.page(try db.read($0.sql(db.dialect, from: "orders"), Order.init)) }
        counted = orderList(in: db, secret: "secret")
        uncounted = ListEndpoint(source, secret: "secret")
    }

    func run() async throws {
        print("| Work | ListKit | Against | Ratio |\n|---|---|---|---|")
        // Each side gets the index that its statement wants, so that the database's own time hides nothing.
        let wanted = schema.all.filter(\.status, in: [.open]).sorted(by: \.total, descending: true)
        try db.run("\(trusted: wanted.indexSQL(db.dialect, on: "orders"))")
        try db.run("CREATE INDEX by_hand ON orders (status, cents, id)")
        try db.run("ANALYZE orders")
        let query = "filter[status]=open&filter[total][lte]=150&sort=-total"
        try await compare("Endpoint, rows alone", rounds: 1_001) {
            await uncounted.respond(to: query).body.utf8.count
        } to: {
            try handWrittenPage(withCounts: false)
        }
        try await compare("Endpoint, with a total and facets", rounds: 15) {
            await counted.respond(to: query).body.utf8.count
        } to: {
            try handWrittenPage(withCounts: true)
        }

        let byID = try await lastPage(of: schema.all.sorted(by: \.id))
        let orders =
            [("status", \Order.status), ("total", \.total), ("warehouse", \.warehouse)]
            as [(String, PartialKeyPath<Order>)]
        for (name, column) in orders {
            let query = schema.all.sorted(by: column, descending: true)
            let pages = [("First", PageRequest().asking(query)), ("Last", try await lastPage(of: query))]
            for (which, request) in pages {
                try await compare("\(which) page by -\(name), against one by id", rounds: 501) {
                    try await source.page(for: request).items.count
                } to: {
                    try await source.page(for: byID).items.count
                }
            }
        }
    }

    /// The request that a walk from the first page would end with: forward, from a cursor deep in the ties.
    private func lastPage(of query: ListQuery<Order>) async throws -> PageRequest<ListCursor> {
        var request = PageRequest<ListCursor>(direction: .backward, pageSize: 51).asking(query)
        request.cursor = try await source.page(for: request).previous
        request.direction = .forward
        request.pageSize = nil
        return request
    }

    private func handWrittenPage(withCounts: Bool) throws -> Int {
        struct Page: Encodable {
            var rows: [Order]
            var next: String?
            var counts: [ListCount] = []
        }
        let cheap: ListSQL = "cents <= \(15_000)"
        let both: ListSQL = "status = \(Status.open) AND \(sql: cheap)"
        let select: ListSQL = "SELECT * FROM orders WHERE \(sql: both) ORDER BY cents DESC, id DESC LIMIT 51"
        let rows = try db.read(select.statement(db.dialect), Order.init)
        var page = Page(rows: Array(rows.prefix(50)), next: rows.dropLast().last.map { "\($0.total),\($0.id)" })
        if withCounts {
            let statements: [ListSQL] = [
                "SELECT NULL, NULL, count(*) FROM orders WHERE \(sql: both)",
                "SELECT 'status', status, count(*) FROM orders WHERE \(sql: cheap) GROUP BY status",
                "SELECT 'warehouse', warehouse, count(*) FROM orders WHERE \(sql: both) GROUP BY warehouse",
            ]
            page.counts = try statements.flatMap { try db.read($0.statement(db.dialect), ListCount.init) }
        }
        let encoder = JSONEncoder()
        encoder.dateEncodingStrategy = .iso8601
        return try encoder.encode(page).count
    }

    private func compare(_ name: String, rounds: Int, _ work: Work, to baseline: Work) async throws {
        func time(_ work: Work) async throws -> Duration {
            let start = ContinuousClock.now
            guard try await work() > 0 else { throw DatabaseError("“\(name)” gave nothing. It needs more rows.") }
            return start.duration(to: .now)
        }
        var times: [(ours: Duration, theirs: Duration)] = []
        for _ in 0..<rounds { times.append((try await time(work), try await time(baseline))) }
        let ours = times.map(\.ours).sorted()[rounds / 2]
        let theirs = times.map(\.theirs).sorted()[rounds / 2]
        let figures = [ours / .milliseconds(1), theirs / .milliseconds(1), ours / theirs]
        print("| \(name) | " + String(format: "%.3f ms | %.3f ms | %.2fx |", arguments: figures))
    }
}
