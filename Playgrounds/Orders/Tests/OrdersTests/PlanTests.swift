import ListKitSQL
import Synchronization
import Testing

@testable import Orders

/// A page reads its rows from the index that its order asks for, wherever it lies. It never sorts the table.
@Suite struct PlanTests {
    @Test func sqliteSeeksInTheIndex() async throws {
        for (plan, hasCursor) in try await plans(in: .sqlite) {
            #expect(plan.contains("INDEX orders_by_") && !plan.contains("TEMP B-TREE"), "\(plan)")
            #expect(!hasCursor || !plan.contains("SCAN"), "\(plan)")
        }
    }

    @Test(.needsPostgres) func postgresSeeksInTheIndex() async throws {
        for (plan, _) in try await plans(in: .postgres) {
            let counts = plan.matches(of: /(?:actual rows=|Removed by Filter: )(\d+)/).compactMap { Int($0.1) }
            #expect(plan.contains("orders_by_") && counts.max() ?? .max < 500, "\(plan)")
        }
    }

    /// For each order: the plans of the pages at both ends, and of those on both sides of three rows between.
    func plans(in engine: Engine) async throws -> [(plan: String, hasCursor: Bool)] {
        let db = try engine.open()
        try db.seed(count: 20_000)
        let last = Mutex<ListSQL.Statement?>(nil)
        let source = ListSource.queries(schema) { request in
            let statement = request.sql(db.dialect, from: "orders")
            last.withLock { $0 = statement }
            return request.page(try db.read(statement, Order.init))
        }
        var plans: [(plan: String, hasCursor: Bool)] = []
        for column in [\Order.customer, \.status, \.total, \.placed, \.warehouse] as [PartialKeyPath<Order>] {
            for descending in [false, true] {
                let query = schema.all.sorted(by: column, descending: descending)
                var cursors: [ListCursor?] = [nil]
                for depth in [100, 9_000, 19_000] {
                    cursors.append(try await source.page(for: PageRequest(pageSize: depth).asking(query)).next)
                }
                for cursor in cursors {
                    for direction in [PageDirection.forward, .backward] {
                        _ = try await source.page(for: PageRequest(cursor: cursor, direction: direction).asking(query))
                        plans.append((try db.plan(of: #require(last.withLock { $0 })), cursor != nil))
                    }
                }
            }
        }
        return plans
    }
}

extension Database {
    fileprivate func plan(of statement: ListSQL.Statement) throws -> String {
        let explain = dialect == .sqlite ? "EXPLAIN QUERY PLAN " : "EXPLAIN (ANALYZE, TIMING OFF) "
        let lines = try read(explain + statement.text, statement.values) { $0.text(dialect == .sqlite ? 3 : 0) ?? "" }
        return ([statement.text] + lines).joined(separator: "\n")
    }
}
