import Foundation
import ListKitWeb

/// An admin screen over made-up orders. It is an example, not a server to deploy: it has no sign-in.
@main struct Command {
    private static let usage: String = """
        usage: Orders [--port NUMBER] [--rows NUMBER] [--postgres CONNECTION] [--benchmark [--chinook FOLDER]]

        Serves 300,000 made-up orders on 127.0.0.1, as a live table that can be edited.
        They are in SQLite, or in PostgreSQL's table listkit_example.orders, which stays for other servers to share.
        Servers behind one address need the same ORDERS_SECRET.
        """

    private var port: UInt16 = 0
    private var rows: Int = 300_000
    private var connection: String?
    private var chinook: String?
    private var isBenchmark: Bool = false

    private init(_ arguments: ArraySlice<String>) {
        var rest = arguments
        while let flag = rest.popFirst() {
            func value<Value: LosslessStringConvertible>(_ what: String) -> Value {
                guard let value = rest.popFirst().flatMap(Value.init) else { Self.fail("\(flag) needs \(what).") }
                return value
            }
            switch flag {
            case "--port": port = value("a number up to 65535")
            case "--rows": rows = value("a number")
            case "--postgres": connection = value("a connection string") as String
            case "--chinook": chinook = value("the folder of sqlite.sql and postgres.sql") as String
            case "--benchmark": isBenchmark = true
            default: Self.fail("\(flag.debugDescription) is not an option.\n\(Self.usage)")
            }
        }
    }

    static func main() async {
        let command = Command(CommandLine.arguments.dropFirst())
        do {
            let db: any Driver = try command.connection.map(Postgres.init) ?? SQLite()
            if let shared = db as? Postgres, !command.isBenchmark {
                try await shared.seedShared(count: command.rows)
            } else {
                try await db.seed(count: command.rows)
            }
            guard command.isBenchmark else { return try command.serve(db) }
            print("| Work | ListKit | Against | Ratio |\n|---|---|---|---|")
            try await Benchmark(db).run()
            if let folder = command.chinook {
                // With SQLite's own settings, and not those for the temporary table.
                let chinook = try Chinook(db is SQLite ? SQLite() : db, from: folder)
                try await SearchBenchmark(chinook: chinook).run()
                try await ChinookBenchmark(chinook: chinook).run()
            }
            if db is SQLite { try await LiveBenchmark(db).run() }
        } catch {
            fail(ListFailure(error).message)
        }
    }

    private func serve(_ db: any Driver) throws {
        let table = orders(in: db.database)
        let secret = ProcessInfo.processInfo.environment["ORDERS_SECRET"] ?? UUID().uuidString
        var list = orderList(of: table, secret: secret)
        list.onRequest = { report in
            if let failure = report.failure { Self.log("\(report.kind) failed: \(failure.message)") }
        }
        let server = try Server(port: port)
        try FileHandle.standardOutput.write(contentsOf: Data("http://127.0.0.1:\(server.port)\n".utf8))
        Task.detached { await db.relayWrites(to: table) { Self.log("Listening failed: \(ListFailure($0).message)") } }
        server.run(serving: list)
    }

    private static func log(_ message: String) {
        try? FileHandle.standardError.write(contentsOf: Data((message + "\n").utf8))
    }

    private static func fail(_ message: String) -> Never {
        log(message)
        exit(2)
    }
}
