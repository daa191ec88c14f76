import Foundation
import Testing

@testable import Orders

enum Engine: CaseIterable {
    case sqlite, postgres

    static let address = ProcessInfo.processInfo.environment["LISTKIT_POSTGRES"]

    func open() throws -> any Database { self == .sqlite ? try SQLite() : try Postgres(#require(Self.address)) }
}

extension Trait where Self == ConditionTrait {
    static var needsPostgres: Self {
        .enabled(if: Engine.address != nil, "needs a connection string for PostgreSQL in LISTKIT_POSTGRES")
    }

    static func needs(_ programs: String...) -> Self {
        .enabled(if: programs.allSatisfy(Program.exists), "needs \(programs.joined(separator: " and "))")
    }
}
