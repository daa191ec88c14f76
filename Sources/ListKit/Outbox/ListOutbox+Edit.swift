#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension ListOutbox {
    /// One edit, as it stood when it was added or read.
    public struct Edit: Identifiable, Sendable {
        /// Why an edit is still waiting.
        public enum Status: Equatable, Sendable {
            /// The reader has time left to undo it.
            case delayed
            /// It waits for its turn.
            case queued
            /// The server is being asked.
            case sending
            /// The last try failed, and there will be another.
            case failed(ListFailure)
        }

        /// The key that it is sent with.
        public let id: UUID
        /// What it does.
        public let mutation: Mutation
        /// Why it is waiting.
        public let status: Status
        /// How many times this outbox has tried to send it.
        public let tries: Int
        private let runner: OutboxRunner<Mutation>

        init(_ entry: OutboxQueue<Mutation>.Entry, in state: OutboxState<Mutation>, of runner: OutboxRunner<Mutation>) {
            (id, mutation, tries, self.runner) = (entry.key, entry.record.edit, entry.tries, runner)
            if entry.tries > 0, state.job?.key == entry.key, state.job?.isSending == true {
                status = .sending
            } else if let failure = entry.failure {
                status = .failed(failure)
            } else {
                status = entry.due > state.now() ? .delayed : .queued
            }
        }

        /// Takes the edit back, so that it is never sent. For one that has been, see ``ListOutbox/undo()``.
        ///
        /// - Returns: `false` if it is too late, or the file cannot be written.
        @discardableResult
        public func undo() -> Bool {
            (try? runner.change { state in try state.unsent(id).map { _ = try state.drop($0) } }) != nil
        }
    }

    /// An edit that was dropped, as the server will never take it.
    public struct Refusal: Sendable {
        /// The edit.
        public let mutation: Mutation
        /// What `send` threw.
        public let failure: ListFailure
    }
}
