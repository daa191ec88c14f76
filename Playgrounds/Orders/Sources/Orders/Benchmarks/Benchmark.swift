import Foundation
import ListKitSQL
import ListKitWeb

/// Pages of the made-up orders.
struct Benchmark {
    private let db: any Driver
    private let table: ListSQL.Table<Order>
    private let counted: ListEndpoint
    /// With no counts, which would outweigh all else.
    private let uncounted: ListEndpoint
    private let source: ListSource

    init(_ db: any Driver) {
        self.db = db
        table = orders(in: db.database)
        source = table.uncountedSource
        counted = orderList(of: table, secret: "secret")
        uncounted = ListEndpoint(source, secret: "secret")
    }

    func run() async throws {
        // Each side gets the index that its statement wants, so that the database's own time hides nothing.
        let wanted = schema.all.filter(\.status, in: [.open]).sorted(by: \.total, descending: true)
        try await db.run("\(trusted: table.indexSQL(for: wanted))")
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
        let rows = try db.run(select).map { row in
            Order(
                id: row[0].integer, customer: row[1].text ?? "", status: row[2].text.flatMap(Status.init) ?? .open,
                total: Decimal(sign: .plus, exponent: -2, significand: Decimal(row[3].integer)),
                placed: Date(timeIntervalSince1970: Double(row[4].integer)), warehouse: row[5].text)
        }
        var page = Page(rows: Array(rows.prefix(50)), next: rows.dropLast().last.map { "\($0.total),\($0.id)" })
        if withCounts {
            let statements: [ListSQL] = [
                "SELECT NULL, NULL, count(*) FROM orders WHERE \(sql: both)",
                "SELECT 'status', status, count(*) FROM orders WHERE \(sql: cheap) GROUP BY status",
                "SELECT 'warehouse', warehouse, count(*) FROM orders WHERE \(sql: both) GROUP BY warehouse",
            ]
            page.counts = try statements.flatMap { try db.run($0) }.map {
                ListCount(field: $0[0].text, value: $0[1].text, count: $0[2].integer)
            }
        }
        let encoder = JSONEncoder()
        encoder.dateEncodingStrategy = .iso8601
        return try encoder.encode(page).count
    }
}

extension ListSQL.Value? {
    var text: String? { if case .text(let text) = self { text } else { nil } }

    var integer: Int { if case .integer(let whole) = self { Int(whole) } else { text.flatMap { Int($0) } ?? 0 } }
}
