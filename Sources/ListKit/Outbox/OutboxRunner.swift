import Observation

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// The lock, the jobs and the observers of an outbox. Tasks hold this and not the `ListOutbox`, so that dropping that
/// frees the file at once.
final class OutboxRunner<Mutation: ListMutation>: Observable, Sendable {
    typealias State = OutboxState<Mutation>

    private let counts: Broadcaster<Int>
    private let refusals: Broadcaster<ListOutbox<Mutation>.Refusal> = Broadcaster()
    private let state: Locked<State>
    private let log: FeedLog
    private let timekeeper: Timekeeper
    private let backoff: ListLoadPolicy.Backoff
    private let send: @Sendable (Mutation, UUID) async throws -> [Mutation.Model]
    private let registrar: ObservationRegistrar = ObservationRegistrar()
    /// What a view that reads anything is taken to have read.
    private var everything: Void { () }

    init(
        _ first: State, clock: some Clock<Duration>, backoff: ListLoadPolicy.Backoff,
        send: @escaping @Sendable (Mutation, UUID) async throws -> [Mutation.Model]
    ) {
        var waits = backoff
        // A test has to repeat.
        if clock is any WorkTracking { waits.jitter = 0 }
        state = Locked(first)
        counts = Broadcaster(current: first.queue.count) { $0 }
        (log, timekeeper, self.backoff, self.send) = (first.log, Timekeeper(clock), waits, send)
        change { state in
            for entry in state.queue.all { state.tell(.added, of: entry) }
        }
    }

    /// Stops, and lets go of the file. This may happen inside a commit, so the lists read of it in their own time.
    func close() {
        let (entries, job) = state.withLock { state in
            let last = exchange(&state, with: State(log: log, now: state.now))
            state.isClosed = true
            return (last.queue.all, last.job)
        }
        job?.token?.cancel()
        for entry in entries { log.append(.outbox(entry.shown, .withdrawn)).wakeReaders() }
        counts.finish()
        refusals.finish()
    }

    var countPublisher: AnyValuePublisher<Int> { afterLists(counts.publisher) }

    var refusalPublisher: AnyValuePublisher<ListOutbox<Mutation>.Refusal> {
        afterLists(refusals.publisher).countingObservers { step in
            self.state.withLock { $0.observerCount += step }
            if step > 0 { self.change { _ in } }
        }
    }

    /// Another thread may deliver a change before the one that made it has told the lists.
    private func afterLists<Value>(_ publisher: AnyValuePublisher<Value>) -> AnyValuePublisher<Value> {
        publisher.map { [weak self] value in
            self?.updateLists()
            return value
        }
    }

    private func updateLists() {
        for list in log.subscribers { list.readNow() }
    }

    func handover(of edit: Mutation, after delay: Duration) -> GestureHandlers.Handover {
        GestureHandlers.Handover(log: ObjectIdentifier(log)) { try self.change { _ = try $0.add(edit, after: delay) } }
    }

    func read<Value>(_ body: (State) -> Value) -> Value {
        registrar.access(self, keyPath: \.everything)
        return state.withLock { body($0) }
    }

    /// Changes the state, sees that the right job runs, and then tells the lists and the observers with no lock held.
    @discardableResult
    func change<Result>(_ body: (inout State) throws -> Result) rethrows -> Result {
        var (endedJob, didTellLists) = (State.Job?.none, false)
        defer {
            endedJob?.token?.cancel()
            if didTellLists { updateLists() }
            registrar.withMutation(of: self, keyPath: \.everything) {}
            refusals.deliver()
            counts.deliver()
        }
        return try state.withLock { state in
            defer {
                endedJob = scheduleJob(in: &state)
                timeLastDelay(in: &state)
                didTellLists = exchange(&state.didTellLists, with: false)
                for refusal in state.observerCount > 0 ? exchange(&state.refusals, with: []) : [] {
                    refusals.enqueue(refusal)
                }
                counts.enqueue(state.queue.count)
            }
            return try body(&state)
        }
    }

    /// Starts the job that the first edit needs, unless it runs. Returns a job that is to be cancelled.
    private func scheduleJob(in state: inout State) -> State.Job? {
        let first = state.queue.first
        // A send is left to end even if its edit has been discarded, so that the next cannot overtake it.
        let isWanted = state.job.map { $0.isSending || $0.key == first?.key } ?? false
        guard exchange(&state.isJobOutdated, with: false) || !isWanted else { return nil }
        let old = state.job.take()
        guard let first else { return old }

        let wait = first.due - state.now()
        var job = State.Job(key: first.key, isSending: wait <= .zero)
        let id = job.id
        if job.isSending {
            let task = timekeeper.spawn { [weak self, send] in
                guard let record = self?.beginTry(id) else { return }
                let result: Result<[Mutation.Model], any Error>
                do { result = .success(try await send(record.edit, record.key)) } catch { result = .failure(error) }
                self?.endTry(id, with: result)
            }
            job.token = SinkToken { task.cancel() }
        } else {
            job.token = timekeeper.after(wait) { [weak self] in
                self?.change { if $0.job?.id == id { $0.isJobOutdated = true } }
            }
        }
        state.job = job
        return old
    }

    private func timeLastDelay(in state: inout State) {
        guard let last = state.queue.last, state.queue.count > 1, last.due > state.now() else {
            state.delayTimer = nil
            return
        }
        guard state.delayTimer?.key != last.key else { return }
        state.delayTimer = (last.key, timekeeper.after(last.due - state.now()) { [weak self] in self?.change { _ in } })
    }

    /// The edit to send, unless it has been undone since its task was started.
    private func beginTry(_ job: UUID) -> OutboxQueue<Mutation>.Record? {
        change { state in
            guard state.job?.id == job else { return nil }
            guard let first = state.queue.first, first.key == state.job?.key else {
                state.isJobOutdated = true
                return nil
            }
            state.queue.changeFirst { $0.tries += 1 }
            state.retriesAtOnce = false
            return first.record
        }
    }

    private func endTry(_ job: UUID, with result: Result<[Mutation.Model], any Error>) {
        change { state in
            guard state.job?.id == job else { return }
            state.isJobOutdated = true
            guard let entry = state.queue.first, entry.key == state.job?.key else { return }
            defer {
                if state.queue.first.map({ $0.due > state.now() }) ?? true { state.tell(.rested, of: entry) }
            }
            // If the file cannot be written, the edit is sent again, and its key makes that harmless.
            do {
                switch result {
                case .success(let models):
                    try state.confirm(entry, with: models)
                case .failure(let error):
                    guard Self.isRefusal(error) else { throw error }
                    let orphans = try state.drop(entry)
                    let failure = ListFailure(error)
                    let unsaved = ListFailure(error, message: "Its draft was refused: \(failure.message)")
                    state.refusals.append(ListOutbox.Refusal(mutation: entry.record.edit, failure: failure))
                    state.refusals += orphans.map { ListOutbox.Refusal(mutation: $0.record.edit, failure: unsaved) }
                }
            } catch {
                let failure = ListFailure(error)
                let asked = failure.retryAfter.map { min($0, Timekeeper.longestDelay) }
                let wait = backoff.delay(beforeRetry: entry.tries, atLeast: asked)
                let due = state.retriesAtOnce ? .zero : state.now() + wait
                state.queue.changeFirst { ($0.failure, $0.due) = (failure, due) }
            }
        }
    }

    /// Only the host can say that an edit is lost. A load gives up on a bad certificate or a reply that does not decode,
    /// but a hotel's network causes both.
    private static func isRefusal(_ error: any Error) -> Bool {
        (error is ListFailure || error is ListError) && !ListFailure(error).isRetryable
    }
}
