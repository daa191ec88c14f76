import Foundation
import ListKitSQL
import ListKitWeb
import Testing

@testable import Orders

struct Cell<Value: Decodable & Sendable>: Identifiable, Decodable, Sendable {
    let id: Int
    var v: Value
}

/// Every form that a column is stored in shows, pages, filters, exports and is written rightly.
@Suite struct StoredFormTests {
    @Test(arguments: StoredForm.sqlite) func sqlite(form: StoredForm) async throws {
        try await check(form, in: .sqlite)
    }

    @Test(.needsPostgres, arguments: StoredForm.postgres) func postgres(form: StoredForm) async throws {
        try await check(form, in: .postgres)
    }

    func check(_ form: StoredForm, in engine: Engine) async throws {
        let db = try engine.open(form.setUp + "; CREATE TABLE t (id integer PRIMARY KEY, rank integer, v \(form.type))")
        // Three rows of each value and of `NULL`, whose ids are in no order.
        let values = form.values.enumerated().map { "\($0), \($1.sql)" } + ["NULL, NULL"]
        var random = SeededGenerator(seed: 1)
        for (id, value) in zip(1..., (values + values + values).shuffled(using: &random)) {
            try db.run(script: "INSERT INTO t VALUES (\(id), \(value))")
        }
        if form.isInOwnOrder { try db.run("CREATE INDEX ordinary ON t (v)") }
        switch form.kind {
        case .integer: try await Trial<Int>(form, db).run()
        case .number: try await Trial<Double>(form, db).run()
        case .decimal: try await Trial<Decimal>(form, db).run()
        case .boolean: try await Trial<Bool>(form, db).run()
        case .text: try await Trial<String>(form, db).run()
        case .date: try await Trial<Date>(form, db).run()
        case .uuid: try await Trial<UUID>(form, db).run()
        }
    }
}

private struct Trial<Value: ListFieldValue & Decodable & Equatable> {
    let form: StoredForm
    let db: any Driver
    let recorder: Recorder
    let schema: ListSchema<Cell<Value?>>
    let table: ListSQL.Table<Cell<Value?>>

    init(_ form: StoredForm, _ db: any Driver) {
        self.form = form
        self.db = db
        recorder = Recorder(db)
        schema = ListSchema([.field("id", \.id), .field("v", \.v, form.options)])
        table = ListSQL.Table(schema, in: recorder.database, from: "t")
    }

    func run() async throws {
        let rows = try await table.rows(schema.all)
        let ranks = try db.ids("SELECT coalesce(rank, -1) FROM t ORDER BY id")
        let shown = rows.map { schema.all.filter(\.v, in: [$0.v]).filters[0].values[0] }
        try #require(shown == ranks.map { $0 < 0 ? nil : form.values[$0].shown })

        try await checkOrders()
        try await checkFilters(against: rows)
        try await checkTotals(against: rows)
        // PostgreSQL will not index the text of these.
        if !["a composite", "an array of reals"].contains(form.testDescription) {
            if !form.isInOwnOrder { try await db.run(script: table.indexSQL(for: schema.all.sorted(by: \.v))) }
            try await checkPlans()
        }
        try await checkWrites(of: rows)
        try await checkEdits()
    }

    /// An edit finds its row by the old value, however that is spelled in the column.
    func checkEdits() async throws {
        var list = ListEndpoint(table)
        list.editor = .init(["v"], table.save)
        for (rank, id) in try db.run("SELECT rank, min(id) FROM t GROUP BY rank").map({ ($0[0], $0[1].integer) }) {
            guard rank != nil else { continue }
            let one = schema.all.filter(\.id, in: [id])
            let key = try #require(await list.respond(to: "filter[id]=\(id)").screen.rows.first?.key)
            let query = "lk-row=" + (key.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? "")
            let page = HTMLTable(token: "t").render(await list.respond(to: query)).description
            let was = try #require(page.firstMatch(of: /name="was\[v\]" value="([^"]*)"/)).1
            let isBlank = try await table.rows(one).first?.v as? String == ""
            let saved = await list.perform(form: "token=t&was[v]=\(was)&set[v]=".utf8, to: query, token: "t")
            #expect(saved.status == 303, "\(saved.body)")
            #expect(try await table.rows(one).map(\.v) == [nil] || isBlank)
        }
    }

    func checkOrders() async throws {
        let list = ListEndpoint(table)
        let key: ListSQL = form.isInOwnOrder ? "v" : "rank"
        for (sort, direction) in [("v", ""), ("-v", "DESC")] as [(String, ListSQL)] {
            let expected = try db.ids(
                "SELECT id FROM t ORDER BY \(sql: key) \(sql: direction) NULLS LAST, id \(sql: direction)")
            #expect(try await list.walk("sort=\(sort)&limit=2") == expected)
            #expect(try await list.walk("sort=\(sort)&limit=2", backward: true) == expected)
            #expect(try await list.exportedIDs("sort=\(sort)") == expected)
            var numbered: [Int] = []
            for page in 1...(expected.count + 1) / 2 {
                numbered += await list.respond(to: "sort=\(sort)&limit=2&page=\(page)").ids
            }
            #expect(numbered == expected)
        }
    }

    /// Each filter finds what it does among the same models in memory, through the table and in a literal.
    func checkFilters(against rows: [Cell<Value?>]) async throws {
        let memory = ListCollection(rows, schema: schema).source
        let texts =
            form.values.map(\.shown).filter { !$0.contains("\0") } + (form.kind == .text ? ["none of them"] : [])
        var filters = [
            ListFilter("v", .null, ["true"]), ListFilter("v", .null, ["false"]), ListFilter("v", .in, texts),
        ]
        for text in texts {
            filters += [.in, .ne, .gt, .gte, .lt, .lte].map { ListFilter("v", $0, [text]) }
            filters += [.in, .ne].map { ListFilter("v", $0, [text, nil]) }
        }
        for filter in filters {
            let query = try schema.all.filter(filter)
            let request = PageRequest<ListCursor>().asking(query)
            let expected = try await memory.page(for: request).items.compactMap { $0.as(Cell<Value?>.self)?.id }
            let page = try await table.source.page(for: request)
            #expect(page.items.compactMap { $0.as(Cell<Value?>.self)?.id } == expected, "\(filter)")
            #expect(page.totalCount == expected.count, "\(filter)")
            // A literal has not seen the type. PostgreSQL refuses it for dates as text, and prints a `real` by a setting.
            guard db.dialect == .sqlite || !["dates as text", "real"].contains(form.testDescription) else { continue }
            #expect(try db.ids("SELECT id FROM t WHERE \(query) ORDER BY id") == expected, "\(filter), in a literal")
        }
    }

    /// Its groups, what they open to and its sum are those of the same models in memory.
    func checkTotals(against rows: [Cell<Value?>]) async throws {
        let isNumber = [.integer, .number, .decimal].contains(form.kind)
        let schema = ListSchema<Cell<Value?>>([
            .field("id", \.id), .field("v", \.v, form.options + (isNumber ? [.summed] : [])),
        ])
        let sources = [
            ListSQL.Table(schema, in: db.database, from: "t").source, ListCollection(rows, schema: schema).source,
        ]
        for zone in form.kind == .date ? ["UTC", "America/St_Johns"] : ["UTC"] {
            var seen: [[String]] = []
            for source in sources {
                var options = ListOptions()
                options.timeZone = TimeZone(identifier: zone)
                let list = ListService(source: source, options: options)
                await list.load(schema.all.grouped(by: \.v))
                try #require(list.listState == .items, "\(list.listState)")
                _ = await list.innermostGroups(depth: 1)
                let summary = list.snapshot.summary(of: \Cell<Value?>.v) as ListSummary<Value>?
                // A database adds reals in its own order.
                let sum =
                    form.kind == .number ? summary?.mean.map { Float($0).description } : summary?.decimalSum.description
                let figures = [sum, summary?.least.map { "\($0)" }, summary?.greatest.map { "\($0)" }].map {
                    $0 ?? "none"
                }
                seen.append(figures + list.snapshot.rows.map { "\($0.key) \($0.item.as(ListGroup.self)?.count ?? 0)" })
            }
            #expect(seen[0] == seen[1], "\(zone)")
        }
    }

    /// A table this small is quickest to read whole, so PostgreSQL is told to take an index wherever it can.
    func checkPlans() async throws {
        if db.dialect == .postgres {
            try db.run(script: "SET enable_seqscan = off; SET enable_sort = off; SET jit = off")
        }
        for sort in ["v", "-v"] {
            _ = recorder.take()
            _ = try await ListEndpoint(table).walk("sort=\(sort)&limit=4")
            // Among the rows of one value, the order is that of the ids, whose index will do.
            // Only a statement with an order reads a page.
            for plan in try recorder.takePlans()
            where plan.contains("ORDER BY") && !plan.contains(/ORDER BY \S+[`"]id[`"]( DESC)? LIMIT/) {
                #expect(plan.contains(form.isInOwnOrder ? "ordinary" : "t_by_v_id"), "\(plan)")
                #expect(!plan.contains(/TEMP B-TREE|->  Sort  \(/), "\(plan)")
            }
        }
    }

    /// A value that is written shows as itself, and leaves the column in one form.
    func checkWrites(of rows: [Cell<Value?>]) async throws {
        // A row keeps its value, so that there is one to learn the form from.
        let target = try #require(rows.last { $0.v == nil })
        let one = schema.all.filter(\.id, in: [target.id])
        for row in rows {
            #expect(try await table.update(one, set: \.v, to: row.v) == 1)
            #expect(try await table.rows(one).map(\.v) == [row.v])
        }
        guard form.isInOwnOrder else { return }
        try await table.update(one, set: \.v, to: rows.compactMap(\.v)[0])
        let fresh = Trial(form, db)
        try await fresh.checkOrders()
        try await fresh.checkPlans()
    }
}
