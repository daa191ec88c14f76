import Foundation
import ListKitSQL
import ListKitWeb
import Synchronization
import Testing

@testable import Orders

enum Engine: CaseIterable {
    case sqlite, postgres

    static let address = ProcessInfo.processInfo.environment["LISTKIT_POSTGRES"]
    static let samples = ProcessInfo.processInfo.environment["LISTKIT_SAMPLES"]

    /// Those that can be reached. `postgresIsTested` is skipped, with the reason, when PostgreSQL is not among them.
    static let available: [Engine] = address == nil ? [.sqlite] : allCases

    /// A connection whose settings are as far from the usual as they go.
    func open() throws -> any Driver {
        guard self == .postgres else { return try SQLite() }
        let db = try Postgres(#require(Self.address))
        try db.run(
            script: """
                SET TimeZone = 'Asia/Kathmandu'; SET DateStyle = 'SQL, DMY'; SET extra_float_digits = -3;
                SET bytea_output = escape; SET IntervalStyle = sql_standard; SET search_path = pg_temp
                """)
        return db
    }

    func open(_ script: String) throws -> any Driver {
        let db = try open()
        try db.run(script: script)
        return db
    }
}

@Test(.needsPostgres) func postgresIsTested() throws {
    #expect(try Engine.postgres.open().run("SHOW TimeZone") == [[.text("Asia/Kathmandu")]])
}

extension Trait where Self == ConditionTrait {
    static var needsPostgres: Self {
        .enabled(if: Engine.address != nil, "needs a connection string for PostgreSQL in LISTKIT_POSTGRES")
    }

    static var needsSamples: Self {
        .enabled(if: Engine.samples != nil, "needs the folder of public sample files in LISTKIT_SAMPLES")
    }

    static func needs(_ programs: String...) -> Self {
        .enabled(if: programs.allSatisfy(Program.exists), "needs \(programs.joined(separator: " and "))")
    }
}

/// A database that notes its statements.
final class Recorder: Sendable {
    let driver: any Driver
    private let statements = Mutex<[ListSQL.Statement]>([])

    init(_ driver: any Driver) { self.driver = driver }

    var database: ListSQL.Database {
        ListSQL.Database(driver.dialect) { [self] sql in
            statements.withLock { $0.append(sql) }
            return try driver.rows(sql.text, sql.values)
        }
    }

    /// The statements since the last call.
    func take() -> [ListSQL.Statement] { statements.withLock { exchange(&$0, with: []) } }

    /// The plans of those that read a page, each after its text.
    func takePlans() throws -> [String] {
        let explain = driver.dialect == .sqlite ? "EXPLAIN QUERY PLAN " : "EXPLAIN (ANALYZE, TIMING OFF) "
        return try take().filter { $0.text.contains(" AS lk_0") }.map { statement in
            let lines = try driver.rows(explain + statement.text, statement.values).map { $0[$0.count - 1].text ?? "" }
            return ([statement.text] + lines).joined(separator: "\n")
        }
    }
}

private func exchange<Value>(_ value: inout Value, with new: Value) -> Value {
    defer { value = new }
    return value
}

extension Driver {
    func ids(_ sql: ListSQL) throws -> [Int] { try run(sql).map { $0[0].integer } }
}

extension ListResponse {
    var ids: [Int] { screen.rows.compactMap { Int($0.key.split(separator: ":").last ?? "") } }
}

extension ListEndpoint {
    init<Item>(_ table: ListSQL.Table<Item>) { self.init(table.source, secret: "s") }

    /// The ids on all pages, by the links from the first or from the last. A failed page throws its error.
    func walk(_ query: String, backward: Bool = false) async throws -> [Int] {
        var link = backward ? await respond(to: query).screen.links?.last ?? query : query
        var pages: [[Int]] = []
        while pages.count < 2_000 {
            let response = await respond(to: link)
            if let failure = response.failure { throw failure }
            try #require(response.status == 200, "\(response.body)")
            pages.append(response.ids)
            guard let onward = backward ? response.screen.links?.previous : response.screen.links?.next else { break }
            link = onward
        }
        return (backward ? pages.reversed() : pages).flatMap { $0 }
    }

    /// The first column of the CSV.
    func exportedIDs(_ query: String) async throws -> [Int] {
        let lines = try await export(query).reduce("", +).split(separator: "\r\n").dropFirst()
        return lines.compactMap { Int($0.prefix { $0 != "," }) }
    }
}

/// The message of what `work` throws.
func failure(of work: () async throws -> Any) async -> String {
    do { return "no failure, but \(try await work())" } catch { return ListFailure(error).message }
}

extension ListService {
    /// Opens the groups above a depth and loads all their pages, and returns those at that depth.
    func innermostGroups(depth: Int = 0) async -> [ListRow] {
        while true {
            await settled()
            let outer = snapshot.rows.filter { $0.depth < depth }
            if snapshot.loading.hasMore {
                await loadMore()
            } else if let closed = outer.first(where: { $0.expansion == .closed }) {
                expand(closed.id)
            } else if let unfinished = outer.first(where: \.loading.hasMore) {
                await loadMore(unfinished.id)
            } else {
                return snapshot.rows.filter { $0.depth == depth }
            }
        }
    }
}
