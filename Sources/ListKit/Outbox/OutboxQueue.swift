#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// The edits that wait in an outbox, in order. Each change is made on the disk first, so one that throws changes nothing.
struct OutboxQueue<Mutation: ListMutation>: Sendable {
    /// What is stored of an edit.
    struct Record: Codable, Sendable {
        var version: Version = Version()
        let key: UUID
        /// The key of the edit that this is the inverse of.
        var undoes: UUID?
        var edit: Mutation
    }

    struct Version: Codable, Sendable {
        private static var current: Int { 1 }

        init() {}

        init(from decoder: any Decoder) throws {
            let number = try Int(from: decoder)
            guard number != Self.current else { return }
            throw ListError(.unknownVersion, "The outbox has version \(number), and this release reads \(Self.current)")
        }

        func encode(to encoder: any Encoder) throws { try Self.current.encode(to: encoder) }
    }

    struct Entry: Sendable {
        var record: Record
        var json: [UInt8]
        var shown: WaitingEdit
        /// When it may next be sent, on the outbox's stopwatch.
        var due: Duration = .zero
        var tries: Int = 0
        /// Why the last try failed.
        var failure: ListFailure?
        /// Whether it was in the file when that was opened, and so may have been sent by an earlier process.
        var isFromFile: Bool = false

        var key: UUID { record.key }
        var line: OutboxFile.Line { OutboxFile.Line(key: key, json: json) }
    }

    private var file: OutboxFile?
    private var entries: [Int: Entry] = [:]
    /// The numbers of the entries go up from `start`, with gaps.
    private var numbers: [UUID: Int] = [:]
    private var start: Int = 0
    private var end: Int = 0
    /// The waiting inverse of each edit that has one.
    private var inverses: [UUID: UUID] = [:]
    /// The edit that makes each draft, unless a later one removes that.
    private var drafts: [ListID: UUID] = [:]

    var count: Int { entries.count }
    var first: Entry? { entries[start] }
    var all: [Entry] { (start..<end).compactMap { entries[$0] } }

    var last: Entry? { entries[end - 1] }

    func hasDraft(_ id: ListID) -> Bool { drafts[id] != nil }

    /// The later edits that are only of an entry's drafts, up to any that makes one of those anew. O(n) if it has any.
    func edits(ofDrafts ids: Set<ListID>, after entry: Entry) -> [Entry] {
        guard !ids.isEmpty, let number = numbers[entry.key] else { return [] }
        let later = (number + 1..<end).compactMap { entries[$0] }.prefix { ids.isDisjoint(with: $0.shown.steps.drafts) }
        return later.filter {
            !$0.shown.steps.isEmpty && $0.shown.steps.allSatisfy { $0.row.map(ids.contains) == true }
        }
    }

    /// The waiting inverse of an entry, the inverse of that, and so on.
    func chainOfInverses(of entry: Entry) -> [Entry] {
        Array(sequence(first: entry) { inverses[$0.key].flatMap { self[$0] } }.dropFirst())
    }

    subscript(key: UUID) -> Entry? { numbers[key].flatMap { entries[$0] } }

    /// Takes the edits of a file, and keeps all later ones there. Returns what was set aside.
    mutating func open(_ url: URL) throws -> [ListError] {
        var opened = try OutboxFile(url)
        let decoder = JSONDecoder()
        let errors = try opened.read { json in
            let record = try decoder.decode(Record.self, from: Data(json))
            guard numbers[record.key] == nil else {
                throw DecodingError.dataCorrupted(
                    DecodingError.Context(codingPath: [], debugDescription: "Its key is repeated"))
            }
            insert(Entry(record: record, json: json, shown: record.edit.waitingEdit(key: record.key), isFromFile: true))
            return record.key
        }
        file = opened
        return errors
    }

    mutating func append(_ entry: Entry) throws {
        try file?.append(entry.line)
        insert(entry)
    }

    private mutating func insert(_ entry: Entry) {
        // Only an earlier edit can have an inverse. A file that says otherwise could lead in a circle.
        if let original = entry.record.undoes, numbers[original] != nil { inverses[original] = entry.key }
        (entries[end], numbers[entry.key]) = (entry, end)
        end += 1
        for case .remove(let id) in entry.shown.steps { drafts[id] = nil }
        for id in entry.shown.steps.drafts { drafts[id] = entry.key }
    }

    /// Changes what is not stored of the first entry.
    mutating func changeFirst(_ change: (inout Entry) -> Void) {
        guard var entry = first else { return }
        change(&entry)
        entries[start] = entry
    }

    mutating func remove(_ entry: Entry) throws {
        var open = file.take()
        defer { file = open }
        try open?.remove(entry.key) { all.filter { $0.key != entry.key }.map(\.line) }
        if let number = numbers.removeValue(forKey: entry.key) { entries[number] = nil }
        if let original = entry.record.undoes { inverses[original] = nil }
        for id in entry.shown.steps.drafts where drafts[id] == entry.key { drafts[id] = nil }
        while start < end, entries[start] == nil { start += 1 }
        while start < end, entries[end - 1] == nil { end -= 1 }
    }

    /// Removes the first entry, whose drafts have been saved, and gives their ids to the others in the same step. O(n).
    ///
    /// - Returns: Those that had one of the old ids.
    mutating func removeFirst(saving saved: [SavedDraft<Mutation>]) throws -> [Entry] {
        guard let first else { return [] }
        var (due, changed) = (saved, [Int: Entry]())
        for number in start + 1..<end where !saved.isEmpty {
            guard var entry = entries[number], saved.contains(where: { $0.appears(in: entry.json) }) else { continue }
            let old = entry.shown.steps
            due.removeAll { $0.isReused(by: old) && entry.record.undoes == nil }
            entry.record.edit = due.reduce(entry.record.edit) { $1.applied(to: $0) }
            entry.shown.steps = entry.record.edit.steps
            let json = try outboxJSON(entry.record)
            let namesDraft = saved.contains { draft in
                old.contains { $0.row == ListID(Mutation.Model.self, draft.draft) }
            }
            if exchange(&entry.json, with: json) != json || namesDraft { changed[number] = entry }
        }
        if !changed.isEmpty {
            let lines = (start + 1..<end).compactMap { changed[$0] ?? entries[$0] }.map(\.line)
            try file?.replace(with: lines)
        }
        for (number, entry) in changed {
            let old = entries.updateValue(entry, forKey: number)?.shown.steps.drafts ?? []
            for id in Set(old).subtracting(entry.shown.steps.drafts) where drafts[id] == entry.key { drafts[id] = nil }
        }
        try remove(first)
        return changed.sorted { $0.key < $1.key }.map(\.value)
    }

    /// Empties the queue, even if the file cannot be.
    mutating func erase() throws {
        (entries, numbers, inverses, drafts, start) = ([:], [:], [:], [:], end)
        try file?.erase()
    }
}
