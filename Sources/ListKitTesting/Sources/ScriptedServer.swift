import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// The server of a `ListOutbox`, which a test plays by hand. As a real one should, it takes each key only once.
///
/// ```swift
/// struct Mail: Identifiable { let id: Int }
/// struct Delete: ListMutation {
///     let id: Mail.ID
///     func apply(to mail: inout ListEdits<Mail>) { mail.remove(id) }
/// }
///
/// let (clock, server) = (ManualClock(), ScriptedServer<Delete>())
/// let outbox = try ListOutbox(ListFeed<Mail>(), clock: clock, send: server.send)
/// try outbox.add(Delete(id: 7))
/// try await server.nextRequest().loseReply()
/// outbox.retry()
/// try await server.nextRequest().accept()
/// print(server.accepted.map(\.id), outbox.waiting.count)  // [7] 0
/// ```
public final class ScriptedServer<Mutation: ListMutation>: Sendable {
    /// One try of an edit, held until the test replies. Each reply returns once an outbox on a ``ManualClock`` has dealt
    /// with it.
    public struct Request: Sendable, CustomStringConvertible {
        fileprivate let call: HeldCall<(edit: Mutation, key: UUID), [Mutation.Model]>
        fileprivate let ledger: Locked<Ledger>

        /// What the edit does.
        public var mutation: Mutation { call.input.edit }
        /// Its key.
        public var key: UUID { call.input.key }
        /// The edit as text.
        public var description: String { call.description }

        /// Takes the edit, and replies with the saved models. For a key that it has, it replies as it did the first time.
        public func accept(_ saved: [Mutation.Model] = [], file: StaticString = #filePath, line: UInt = #line)
            async throws
        {
            try await call.reply(.success(take(saved)), file, line)
        }

        /// The same with one saved model.
        public func accept(_ saved: Mutation.Model, file: StaticString = #filePath, line: UInt = #line) async throws {
            try await accept([saved], file: file, line: line)
        }

        /// Takes the edit, but the outbox sees a failure, as when the connection drops too soon.
        public func loseReply(_ saved: [Mutation.Model] = [], file: StaticString = #filePath, line: UInt = #line)
            async throws
        {
            _ = take(saved)
            try await fail(file: file, line: line)
        }

        /// The same with one saved model.
        public func loseReply(_ saved: Mutation.Model, file: StaticString = #filePath, line: UInt = #line) async throws
        {
            try await loseReply([saved], file: file, line: line)
        }

        /// Fails without taking the edit, as when there is no network.
        public func fail(_ error: any Error = SimulatedError(), file: StaticString = #filePath, line: UInt = #line)
            async throws
        {
            try await call.reply(.failure(error), file, line)
        }

        /// Refuses the edit for good.
        public func refuse(_ message: String = "Refused", file: StaticString = #filePath, line: UInt = #line)
            async throws
        {
            try await fail(ListFailure(message: message, isRetryable: false), file: file, line: line)
        }

        private func take(_ saved: [Mutation.Model]) -> [Mutation.Model] {
            ledger.withLock { ledger in
                if let first = ledger.replies[key] { return first }
                ledger.edits.append(mutation)
                ledger.replies[key] = saved
                return saved
            }
        }
    }

    fileprivate struct Ledger {
        var edits: [Mutation] = []
        var replies: [UUID: [Mutation.Model]] = [:]
    }

    private let script: Script<Request>
    private let ledger: Locked<Ledger> = Locked(Ledger())

    /// Creates a server. `timeout` is how long, in real time, an awaited request may take to come.
    public init(timeout: Duration = .seconds(10)) {
        script = Script(timeout: timeout)
    }

    deinit { script.drop() }

    /// The closure to give an outbox.
    public var send: @Sendable (Mutation, UUID) async throws -> [Mutation.Model] {
        { [script, ledger] edit, key in
            try await script.hold(
                (edit: edit, key: key), describe: { "\($0.edit)" }, wrap: { Request(call: $0, ledger: ledger) })
        }
    }

    /// The edits that it has taken, in order.
    public var accepted: [Mutation] { ledger.withLock { $0.edits } }

    /// The oldest request not yet taken, waiting for it if need be. Throws if none comes.
    public func nextRequest(file: StaticString = #filePath, line: UInt = #line) async throws -> Request {
        try await script.next(advice: "Add an edit, and advance the clock past its delay.", file, line)
    }

    /// Throws if there is a request that has not been taken. If there has been none so far, settle the outbox's clock
    /// first.
    public func expectNoRequest(file: StaticString = #filePath, line: UInt = #line) async throws {
        try await script.expectNoRequest(file, line)
    }
}
