#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// All that an outbox holds behind its lock, and what each call does to that.
///
/// Only the first edit is ever sent, so there is at most one job: the timer until it is due, or the task that sends it.
struct OutboxState<Mutation: ListMutation>: Sendable {
    typealias Entry = OutboxQueue<Mutation>.Entry

    /// An edit that can be undone or redone.
    struct Step: Sendable {
        /// Of the edit that last made it or took it back. If that is dropped, so is this.
        var key: UUID
        var mutation: Mutation
        let delay: Duration
    }

    struct Job: Sendable {
        let id: UUID = UUID()
        let key: UUID
        let isSending: Bool
        /// Dropping it cancels the job.
        var token: SinkToken?
    }

    /// How many steps can be undone, and for how many drafts a later `add` may still use the old id.
    private static var memoryLimit: Int { 100 }

    let log: FeedLog
    let now: @Sendable () -> Duration
    var queue: OutboxQueue<Mutation> = OutboxQueue()
    var job: Job?
    /// Whether the job has to be cancelled, whatever it is.
    var isJobOutdated: Bool = false
    /// Whether the host has asked for another try while one was under way.
    var retriesAtOnce: Bool = false
    private(set) var done: [Step] = []
    private(set) var undone: [Step] = []
    private var savedDrafts: [SavedDraft<Mutation>] = []
    /// The refusals that the host has yet to be told of.
    var refusals: [ListOutbox<Mutation>.Refusal] = []
    var observerCount: Int = 0
    var isClosed: Bool = false
    /// Tells views when the delay of the last edit ends, if that is not the first.
    var delayTimer: (key: UUID, token: SinkToken)?
    /// Whether the lists have something to read.
    var didTellLists: Bool = false

    init(log: FeedLog, now: @escaping @Sendable () -> Duration) {
        self.log = log
        self.now = now
    }

    mutating func tell(_ event: WaitingEdit.Event, of entry: Entry) {
        // The caller has each list read at once, so none need be woken.
        _ = log.append(.outbox(entry.shown, event))
        didTellLists = true
    }

    // MARK: Adding

    mutating func add(_ mutation: Mutation, after delay: Duration) throws -> Entry {
        guard !isClosed else { throw ListError(.refused, "The outbox has been dropped") }
        let steps = mutation.steps
        if let id = steps.drafts.first(where: queue.hasDraft) {
            throw ListError(.repeatedID, "A draft that is still waiting has this id", ids: [id])
        }
        let drafts = savedDrafts.filter { !$0.isReused(by: steps) }
        let json = drafts.isEmpty ? [] : try outboxJSON(mutation)
        let mutation = drafts.filter { $0.appears(in: json) }.reduce(mutation) { $1.applied(to: $0) }
        let entry = try enqueue(mutation, after: delay)
        (savedDrafts, undone) = (drafts, [])
        done = done.suffix(Self.memoryLimit - 1) + [Step(key: entry.key, mutation: mutation, delay: delay)]
        return entry
    }

    private mutating func enqueue(_ mutation: Mutation, after delay: Duration, undoing original: UUID? = nil) throws
        -> Entry
    {
        let record = OutboxQueue<Mutation>.Record(key: UUID(), undoes: original, edit: mutation)
        var entry = Entry(
            record: record, json: try outboxJSON(record),
            shown: mutation.waitingEdit(key: record.key, among: log.subscribers))
        entry.due = now() + min(max(delay, .zero), Timekeeper.longestDelay)
        try queue.append(entry)
        tell(.added, of: entry)
        return entry
    }

    // MARK: Ending

    /// Drops an edit, with the inverse that waits to take it back and the edits of its drafts.
    ///
    /// - Returns: The edits of its drafts.
    @discardableResult
    mutating func drop(_ entry: Entry) throws -> [Entry] {
        for inverse in queue.chainOfInverses(of: entry).reversed() { try dropWithoutInverse(inverse) }
        return try dropWithoutInverse(entry)
    }

    @discardableResult
    private mutating func dropWithoutInverse(_ entry: Entry) throws -> [Entry] {
        // A row that a list has is on the server, whatever becomes of its insert.
        let unsaved = entry.shown.steps.drafts.filter { id in log.subscribers.allSatisfy { $0.item(id) == nil } }
        let orphans = queue.edits(ofDrafts: Set(unsaved), after: entry)
        for dropped in orphans.reversed() + [entry] { try withdraw(dropped) }
        return orphans
    }

    private mutating func withdraw(_ entry: Entry) throws {
        try queue.remove(entry)
        tell(.withdrawn, of: entry)
        done.removeAll { $0.key == entry.key }
        undone.removeAll { $0.key == entry.key }
    }

    /// Ends the first edit, which the server has taken.
    mutating func confirm(_ entry: Entry, with models: [Mutation.Model]) throws {
        let rows = entry.record.edit.rows(savedAs: models)
        let drafts = try rows.filter { $0.id != $0.saved.id }.map { try SavedDraft<Mutation>($0.id, as: $0.saved.id) }
        let changed = try queue.removeFirst(saving: drafts)
        let saved = rows.map { (ListID(Mutation.Model.self, $0.id), AnyListItem(item: $0.saved).box) }
        tell(.confirmed(saved: Dictionary(saved) { $1 }), of: entry)
        for later in changed { tell(.changed, of: later) }
        for draft in drafts { remember(draft, of: entry) }
    }

    private mutating func remember(_ draft: SavedDraft<Mutation>, of entry: Entry) {
        // Steps are in the order in which they were first made, and from one that uses the id anew, it is that one's.
        var steps = done + undone.reversed()
        var isReused = false
        for index in steps.indices {
            let isLater = steps[index].key != entry.key && queue[steps[index].key]?.record.undoes != entry.key
            if isLater, draft.isReused(by: steps[index].mutation.steps) { isReused = true }
            if !isReused { steps[index].mutation = draft.applied(to: steps[index].mutation) }
        }
        (done, undone) = (Array(steps.prefix(done.count)), steps.dropFirst(done.count).reversed())
        if !isReused { savedDrafts = savedDrafts.suffix(Self.memoryLimit - 1) + [draft] }
    }

    mutating func reset() throws {
        for entry in queue.all { tell(.withdrawn, of: entry) }
        (done, undone, savedDrafts, refusals) = ([], [], [], [])
        try queue.erase()
    }

    // MARK: Undoing

    /// The edit with a key, if no try of it can have reached the server.
    func unsent(_ key: UUID) -> Entry? {
        guard let entry = queue[key], entry.tries == 0 else { return nil }
        return entry.isFromFile && entry.key == queue.first?.key ? nil : entry
    }

    var canUndo: Bool { done.last.map { unsent($0.key) != nil || $0.mutation.inverse != nil } ?? false }

    mutating func undo() throws -> Bool {
        guard var step = done.last else { return false }
        if let entry = unsent(step.key) {
            try drop(entry)
        } else if let inverse = step.mutation.inverse {
            step.key = try enqueue(inverse, after: .zero, undoing: step.key).key
            done.removeLast()
        } else {
            return false
        }
        undone.append(step)
        return true
    }

    mutating func redo() throws -> Bool {
        guard var step = undone.last else { return false }
        step.key = try enqueue(step.mutation, after: step.delay, undoing: queue[step.key]?.key).key
        undone.removeLast()
        done.append(step)
        return true
    }
}
