#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Keeps the reader's edits until a server has taken them, and shows them meanwhile in every list that follows a feed.
///
/// ```swift
/// struct Mail: Identifiable { let id: Int }
/// struct Delete: ListMutation {
///     let id: Mail.ID
///     func apply(to mail: inout ListEdits<Mail>) { mail.remove(id) }
/// }
///
/// let feed = ListFeed<Mail>()
/// let inbox = ListService(source: ListSource.all { [Mail(id: 1), Mail(id: 2)] }.following(feed))
/// let outbox = try ListOutbox(feed) { (edit: Delete, key) in print("Deleting", edit.id) }
/// await inbox.refresh()
/// let delete = try outbox.add(Delete(id: 1), after: .seconds(4))
/// print(inbox.snapshot.rows.count)  // 1
/// delete.undo()
/// print(inbox.snapshot.rows.count)  // 2
/// ```
///
/// Edits are sent one at a time, in order. Call it from any thread; a view that reads it hears of changes. Dropping it
/// stops the sending, takes its edits out of the lists, and leaves them in its file. See <doc:Edits#An-outbox>.
public final class ListOutbox<Mutation: ListMutation>: Sendable {
    let runner: OutboxRunner<Mutation>

    /// What was set aside when the file was opened: each line that was damaged, or is no longer a `Mutation`.
    public let initialDiagnostics: [ListError]

    /// Makes an outbox, and starts to send the edits that its file has.
    ///
    /// - Parameters:
    ///   - feed: The feed whose lists are to show the edits.
    ///   - file: Where to keep them, or `nil` for only in memory.
    ///   - clock: The clock for delays and for the waits between tries.
    ///   - backoff: Those waits. There is no limit to the tries, and on a test's manual clock no jitter.
    ///   - send: Gives the server an edit, with a key that is the same on every try. It may return the saved model, or
    ///     an array of them. To refuse the edit for good, it throws a ``ListFailure`` or a ``ListError`` that is not
    ///     retryable. After any other error the edit waits, and is tried again.
    /// - Throws: If the file cannot be opened, another outbox has it, or a later release wrote it.
    public init<Reply>(
        _ feed: ListFeed<Mutation.Model>, file: URL? = nil, clock: some Clock<Duration> = ContinuousClock(),
        backoff: ListLoadPolicy.Backoff = ListLoadPolicy.Backoff(),
        send: @escaping @Sendable (_ edit: Mutation, _ key: UUID) async throws -> Reply
    ) throws where Reply: SendableMetatype {
        var first = OutboxState<Mutation>(log: feed.log, now: clock.stopwatch())
        initialDiagnostics = try file.map { try first.queue.open($0) } ?? []
        runner = OutboxRunner(first, clock: clock, backoff: backoff) { edit, key in
            let reply = try await send(edit, key)
            return reply as? [Mutation.Model] ?? (reply as? Mutation.Model).map { [$0] } ?? []
        }
    }

    deinit { runner.close() }

    /// Adds an edit. When this returns, it is in the file and shows in every list.
    ///
    /// - Parameters:
    ///   - mutation: The edit.
    ///   - delay: How long to leave the reader to undo it. The edits after it wait too. A restart ends the delay.
    /// - Returns: The edit, by which it can be undone.
    /// - Throws: If it cannot be encoded or written, as when the disk is full, or if a draft that is waiting has the
    ///   id of its draft. Nothing has changed then.
    @discardableResult
    public func add(_ mutation: Mutation, after delay: Duration = .zero) throws -> Edit {
        try runner.change { state in Edit(try state.add(mutation, after: delay), in: state, of: runner) }
    }

    /// The edits that the server has yet to take, in order. O(n).
    public var waiting: [Edit] { runner.read { state in state.queue.all.map { Edit($0, in: state, of: runner) } } }

    /// How many edits wait: now, and after each change to any of them.
    public var updates: AnyValuePublisher<Int> { runner.countPublisher }

    /// Each edit that the server has refused, once it has left the lists. While there is no observer, they wait for one.
    public var refusals: AnyValuePublisher<Refusal> { runner.refusalPublisher }

    /// Ends the wait after a failure, as when the network is back. It cuts no undo's delay short.
    public func retry() {
        runner.change { state in
            state.retriesAtOnce = state.job?.isSending == true
            guard state.queue.first?.failure != nil, !state.retriesAtOnce else { return }
            state.queue.changeFirst { $0.due = .zero }
            state.isJobOutdated = true
        }
    }

    /// Gives up an edit, with its inverse and the edits of its drafts. If it has been tried, the server may have it.
    ///
    /// - Returns: Whether it was still waiting.
    @discardableResult
    public func discard(_ edit: Edit) throws -> Bool {
        try runner.change { state in try state.queue[edit.id].map { try state.drop($0) } != nil }
    }

    /// Whether the last edit has yet to be sent, or has an ``ListMutation/inverse``.
    public var canUndo: Bool { runner.read(\.canUndo) }

    /// Whether an edit has been undone since the last was added.
    public var canRedo: Bool { runner.read { !$0.undone.isEmpty } }

    /// Takes back the last edit: it is never sent, or else its inverse is added. It goes back up to 100 edits.
    ///
    /// - Returns: Whether it could.
    @discardableResult
    public func undo() throws -> Bool { try runner.change { try $0.undo() } }

    /// Adds the edit that was last undone again, with a new key.
    ///
    /// - Returns: Whether there was one.
    @discardableResult
    public func redo() throws -> Bool { try runner.change { try $0.redo() } }

    /// Forgets every edit, as at a sign-out. None shows, is sent or stays on the disk, and a send under way is cancelled.
    ///
    /// - Throws: If the file cannot be emptied. All else is done even so.
    public func reset() throws {
        try runner.change { state in
            state.isJobOutdated = true
            try state.reset()
        }
    }

    /// Returns once no edit waits, however long that takes, or at once if the caller is cancelled.
    public func settled() async {
        for await count in updates.values where count == 0 { return }
    }
}

extension ListOutbox: CustomReflectable {
    /// Shows only the edits, so that `dump` and a failed expectation do not read past a lock.
    public var customMirror: Mirror { Mirror(self, children: ["waiting": waiting.map(\.mutation)]) }
}
