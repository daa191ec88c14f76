/// Finds the queries that a row may pass, without looking at the others.
///
/// A query is filed under one thing that all its rows have: a value of a field, or a few letters of its text. Of those
/// that it could use, it takes the one with the fewest queries so far. One that has neither is found for every row.
struct QueryIndex: Sendable {
    /// What a row has, as hashes.
    private typealias Reader = @Sendable (ItemBox) -> [Int]

    /// The queries that are filed by one field, or by one schema's searched fields.
    private struct Drawer: Sendable {
        let read: Reader
        var queries: [Int: Set<Int>] = [:]
    }

    /// A place for a query: under each of some tags, in one drawer.
    private struct Filing: Sendable {
        let drawer: ObjectIdentifier
        let tags: [Int]
        let read: Reader
    }

    private var drawers: [ObjectIdentifier: Drawer] = [:]
    private var filings: [Int: [Filing]] = [:]
    private var unfiled: Set<Int> = []

    /// Files a query under its number. It is also found for any version of `rows`.
    mutating func add(_ test: QueryTest, as number: Int, rows: Set<ListID> = []) {
        guard let best = Self.filings(for: test).min(by: { crowd(at: $0) < crowd(at: $1) }) else {
            unfiled.insert(number)
            return
        }
        let byID = Filing(drawer: ObjectIdentifier(ListID.self), tags: rows.map(\.hashValue)) { [$0.id.hashValue] }
        filings[number] = [best, byID]
        for filing in [best, byID] {
            for tag in filing.tags {
                drawers[filing.drawer, default: Drawer(read: filing.read)].queries[tag, default: []].insert(number)
            }
        }
    }

    mutating func remove(_ number: Int) {
        unfiled.remove(number)
        for filing in filings.removeValue(forKey: number) ?? [] {
            for tag in filing.tags { drawers[filing.drawer]?.queries.remove(number, at: tag) }
            if drawers[filing.drawer]?.queries.isEmpty == true { drawers[filing.drawer] = nil }
        }
    }

    /// The numbers of the queries that either version of a row may pass, in no order.
    func queries(for old: ItemBox?, or new: ItemBox?) -> Set<Int> {
        var found = unfiled
        for drawer in drawers.values {
            for tag in (old.map(drawer.read) ?? []) + (new.map(drawer.read) ?? []) {
                if let filed = drawer.queries[tag] { found.formUnion(filed) }
            }
        }
        StepCounter.add(found.count)
        return found
    }

    private func crowd(at filing: Filing) -> Int {
        filing.tags.reduce(0) { $0 + (drawers[filing.drawer]?.queries[$1]?.count ?? 0) }
    }

    private static func filings(for test: QueryTest) -> [Filing] {
        let byValue = test.equalities.map { condition in
            Filing(drawer: ObjectIdentifier(condition.field), tags: condition.values.map(\.hashValue)) {
                [field = condition.field] in [field.read(AnyListItem($0)).hashValue]
            }
        }
        let schema = test.common.schema
        let runs = SearchWords.all(in: test.text).map(FoldedWord.init).flatMap(\.longestRuns)
        let byText = runs.map { run in
            Filing(drawer: ObjectIdentifier(schema), tags: [run]) { box in
                schema.searched.compactMap { $0.searchedText(of: AnyListItem(box)) }.flatMap { FoldedWord($0).runs }
            }
        }
        return byValue + byText
    }
}

extension FoldedWord {
    private static var runLimit: Int { 4 }

    /// Every run of up to four of its bytes, as a number. A text has all those of a word that occurs in it.
    fileprivate var runs: [Int] { (1...Self.runLimit).flatMap(runs(ofLength:)) }

    fileprivate var longestRuns: [Int] { bytes.isEmpty ? [] : runs(ofLength: min(bytes.count, Self.runLimit)) }

    private func runs(ofLength length: Int) -> [Int] {
        bytes.indices.dropLast(length - 1).map { start in
            bytes[start..<start + length].reduce(length) { $0 &* 257 &+ Int(Folding.lowered($1)) }
        }
    }
}
