import ListKitSQL

extension Driver {
    /// Fills a temporary table with made-up orders. It hides any table of its name, and goes with the connection.
    func seed(count: Int) async throws {
        if dialect == .sqlite { try run("PRAGMA temp_store = MEMORY") }
        try await makeOrders(count: count, as: "TEMPORARY TABLE")
        try run(dialect == .postgres ? "VACUUM ANALYZE orders" : "ANALYZE")
    }

    fileprivate func makeOrders(count: Int, as table: ListSQL) async throws {
        try run(
            """
            CREATE \(sql: table) orders (
                id integer PRIMARY KEY, customer text NOT NULL, status text NOT NULL, cents bigint NOT NULL,
                placed bigint NOT NULL, warehouse text)
            """)
        var random = SeededGenerator(seed: 1)
        for start in stride(from: 1, through: count, by: 1_000) {
            let rows = (start...min(start + 999, count)).map { madeUpRow(id: $0, using: &random) }
            // These values are the program's own. Binding each would take several times as long.
            try run("INSERT INTO orders VALUES \(trusted: rows.joined(separator: ", "))")
        }
        let table = orders(in: database)
        for column in [\Order.customer, \.status, \.total, \.placed, \.warehouse] as [PartialKeyPath<Order>] {
            try await run("\(trusted: table.indexSQL(for: schema.all.sorted(by: column)))")
        }
    }
}

extension Postgres {
    /// Makes a lasting table of made-up orders that announces each write, unless another server has made it.
    func seedShared(count: Int) async throws {
        try run("BEGIN")
        try run("SELECT pg_advisory_xact_lock(hashtext(\(Self.schema)))")
        if try run("SELECT to_regclass('orders')") == [[nil]] {
            try run("CREATE SCHEMA IF NOT EXISTS \(trusted: Self.schema)")
            try await makeOrders(count: count, as: "TABLE")
            // A payload must be under 8,000 bytes, and equal ones in a transaction are sent once. An id suits both.
            try run(
                """
                CREATE FUNCTION announce() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                    PERFORM pg_notify('orders', id::text) FROM (VALUES (OLD.id), (NEW.id)) AS ids (id) WHERE id IS NOT NULL;
                    RETURN NULL;
                END $$
                """)
            try run(
                "CREATE TRIGGER announce AFTER INSERT OR UPDATE OR DELETE ON orders FOR EACH ROW EXECUTE FUNCTION announce()"
            )
            try run("ANALYZE orders")
        }
        try run("COMMIT")
    }
}

private let places: [String] = [
    "Amber", "Birch", "Château", "Delta", "Élan", "Fjord", "Granite", "Harbor", "Ivy", "Juniper", "Kestrel", "Lantern",
    "Meadow", "North", "Øster", "Pebble", "Quarry", "River", "Summit", "Tundra",
]
private let trades: [String] = ["Bakery", "Books", "Café", "Cycles", "Florist", "Hardware", "Records", "Studio", "Tea"]
private let statuses: [Status] = [.open, .open, .paid, .paid, .paid, .shipped, .shipped, .shipped, .shipped, .refunded]
private let warehouses: [String] = ["'Leeds'", "'Lyon'", "'Lyon'", "'Malmö'", "'Porto'", "NULL"]

private func madeUpRow(id: Int, using random: inout SeededGenerator) -> String {
    let cents = Int.random(in: 2...400, using: &random) * 50 - 1
    let placed = 1_704_067_200 + id * 200 + Int.random(in: 0..<600, using: &random)
    let customer = "\(random.one(of: places)) \(random.one(of: trades))"
    return "(\(id), '\(customer)', '\(random.one(of: statuses))', \(cents), \(placed), \(random.one(of: warehouses)))"
}

extension SeededGenerator {
    mutating func one<Element>(of elements: [Element]) -> Element {
        elements[Int.random(in: elements.indices, using: &self)]
    }
}
