import Foundation
import ListKitSQL
import ListKitTesting
import Testing

@testable import Orders

/// SQLite has no type for dates, and its own functions write them with no fraction of a second.
@Suite struct TimestampTests {
    struct Visit: Identifiable {
        let id: Int
        let at: Date
    }

    /// Twelve visits, four in each second.
    func faults(storedAs format: String, sql: String? = nil) async throws -> [SourceChecker.Fault] {
        let db = try SQLite()
        try db.run("CREATE TABLE visits (id integer PRIMARY KEY, at text)")
        for id in 0..<12 {
            try db.run("INSERT INTO visits VALUES (\(id), strftime(\(format), \(id / 4), 'unixepoch'))")
        }
        let schema = ListSchema<Visit>([.field("id", \.id), .field("at", \.at, sql: sql)])
        try db.run("\(trusted: schema.all.sorted(by: \.at).indexSQL(.sqlite, on: "visits"))")
        let source = ListSource.queries(schema, pageSize: 3) { request in
            let visits = try db.read(request.sql(.sqlite, select: "id, strftime('%s', at)", from: "visits")) {
                Visit(id: $0.integer(0), at: Date(timeIntervalSince1970: Double($0.integer(1))))
            }
            return request.page(visits)
        }
        return await SourceChecker(checksCancellation: false).faults(in: source)
    }

    @Test(arguments: ["%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%SZ"])
    func theCheckerFindsTextInAnotherFormAndAnExpressionReadsIt(format: String) async throws {
        let faults = try await faults(storedAs: format)
        #expect(!faults.isEmpty && faults.allSatisfy { $0.description.contains("sort=") })
        #expect(try await self.faults(storedAs: format, sql: "strftime('%Y-%m-%d %H:%M:%f', at)") == [])
    }

    @Test func textWithMillisecondsNeedsNothing() async throws {
        #expect(try await faults(storedAs: "%Y-%m-%d %H:%M:%f") == [])
    }
}
