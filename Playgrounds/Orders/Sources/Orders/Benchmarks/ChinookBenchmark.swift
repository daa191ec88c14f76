import ListKitSQL
import ListKitWeb

/// Chinook's invoices, repeated to 200,000 and joined to their customers, with an ordinary index on the date.
struct ChinookBenchmark {
    let chinook: Chinook

    private func run(_ sql: String) throws -> Int {
        try chinook.db.run("\(trusted: Chinook.name(sql, in: chinook.db.dialect))").count
    }

    func run() async throws {
        _ = try run(
            """
            WITH RECURSIVE copies (step) AS (SELECT 412 UNION ALL SELECT step + 412 FROM copies WHERE step < 200000)
            INSERT INTO invoice SELECT invoice_id + step, customer_id, invoice_date, billing_address, billing_city,
                billing_state, billing_country, billing_postal_code, total
            FROM copies, invoice WHERE invoice_id + step <= 200000 ORDER BY 1
            """)
        _ = try run("CREATE INDEX dates ON invoice (invoice_date)")
        for table in ["invoice", "customer"] { _ = try run("ANALYZE \(table)") }

        let list = ListEndpoint(chinook.invoices.source, secret: "secret")
        let join = "FROM invoice JOIN customer USING (customer_id)"
        let all = """
            SELECT invoice_id, last_name, invoice_date, billing_city, billing_state, billing_country, total, support_rep_id
            \(join) ORDER BY invoice_date, invoice_id
            """
        try await compare("Chinook: an HTML page with a total and two facets, against its statements alone", rounds: 9)
        {
            let reply = await list.serve(ListRequest(query: "sort=date"), for: ListReader(id: "reader"))
            return reply.status == 200 ? try await reply.body.reduce(0) { $0 + $1.utf8.count } : 0
        } to: {
            let facets = ["billing_country", "support_rep_id"].map { "SELECT \($0), count(*) \(join) GROUP BY 1" }
            return try ([all + " LIMIT 51", "SELECT count(*) \(join)"] + facets).map(run).reduce(0, +)
        }
        try await compare("Chinook: exporting all by date, against its SELECT alone", rounds: 5) {
            try await list.export("sort=date").reduce(0) { $0 + $1.utf8.count }
        } to: {
            try run(all)
        }
    }
}
