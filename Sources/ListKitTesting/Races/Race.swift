import ListKitReactive

/// One run of a scenario. The scenario uses it to hold requests back, name the user's steps and state its invariants.
public final class Race: Sendable {
    /// Something that can happen next.
    struct Event {
        let name: String
        let happen: @Sendable () async -> Void
    }

    private struct Invariant {
        let name: String
        /// Returns what to show if the invariant is broken.
        let breach: @Sendable () -> [String]?
    }

    /// Events of one kind keep their order.
    enum Track: CaseIterable {
        case steps, changes, network, restarts
    }

    private struct ViewInvariant {
        let name: String
        let isFinal: Bool
        let holds: @MainActor () -> Bool
    }

    private struct State {
        var network: Network = Network()
        var tracks: [Track: [Event]] = [:]
        /// The tasks that a restart ends.
        var appTasks: [Task<Void, Never>] = []
        var viewInvariants: [ViewInvariant] = []
        var finalInvariants: [Invariant] = []
        var violation: [String]?
        var isOver: Bool = false
    }

    /// The clock to give the service or loader under test. Its next timer is one of the events, named `wait`.
    public let clock: ManualClock
    private let state: Locked<State> = Locked(State())
    let scratch: ScratchFolder = ScratchFolder()
    private let bag: SinkBag = SinkBag()
    private let ticket: EscapeWatch.Ticket

    init(on executor: TrackingExecutor) {
        clock = ManualClock(executor: executor)
        ticket = executor.watch.ticketForRace()
    }

    /// Stands for a network call: it returns when the explorer answers it, or throws when the explorer fails it.
    ///
    /// It ignores cancellation, as an answer already on its way does. A repeated name gets a number.
    public func request(_ name: String) async throws { try await request(name, isPersistent: false) }

    func request(_ name: String, isPersistent: Bool) async throws {
        clock.executor.checkTask("made the request \(name.quoted)")
        try await withCheckedThrowingContinuation { (reply: CheckedContinuation<Void, any Error>) in
            let isOver = state.withLock { state in
                guard !state.isOver else { return true }
                state.network.add(name, isPersistent: isPersistent, reply: reply)
                return false
            }
            if isOver { reply.resume(throwing: CancellationError()) } else { clock.executor.watch.noteActivity() }
        }
    }

    /// Starts work now, in a task that the explorer can follow. Use it wherever the code under test has `Task { }`.
    public func start(_ work: @escaping @Sendable () async -> Void) { start(named: nil, work) }

    private func start(named name: String?, isOfApp: Bool = true, _ work: @escaping @Sendable () async -> Void) {
        let task = clock.executor.task(named: name, work)
        keep((work, SinkToken { task.cancel() }))
        if isOfApp { state.withLock { $0.appTasks.append(task) } }
    }

    func cancelAppTasks() {
        for task in state.withLock({ exchange(&$0.appTasks, with: []) }) { task.cancel() }
    }

    func add(_ name: String, to track: Track, happen: @escaping @Sendable (Race) async -> Void) {
        let event = Event(name: name) { [weak self] in if let self { await happen(self) } }
        state.withLock { $0.tracks[track, default: []].append(event) }
    }

    /// Adds something that the user does. Steps keep their order, and are tried at every point between the answers.
    public func step(_ name: String, _ work: @escaping @Sendable () async -> Void) {
        add(name, to: .steps) { $0.start(named: name, work) }
    }

    /// Adds something that happens elsewhere, such as a write that reaches a feed. Changes keep their order, and are
    /// tried at every point between the steps and the answers.
    public func change(_ name: String, _ work: @escaping @Sendable () async -> Void) {
        add(name, to: .changes) { $0.start(named: name, isOfApp: false, work) }
    }

    /// Adds the events `go offline` and `come online`, which are tried at every point. Between them requests can only
    /// fail, even for an explorer that includes no other failures.
    ///
    /// - Parameter onReturn: What the app does when its network is back.
    public func outage(onReturn: @escaping @Sendable () async -> Void = {}) {
        add("go offline", to: .network) { $0.state.withLock { $0.network.isOffline = true } }
        add("come online", to: .network) { race in
            race.state.withLock { $0.network.isOffline = false }
            race.start(named: "come online", onReturn)
        }
    }

    /// Requires every value that a publisher sends to pass a test.
    public func check<Value>(
        _ publisher: some ValuePublisher<Value>, _ invariant: String, holds: @escaping @Sendable (Value) -> Bool
    ) {
        check(publisher, invariant, showing: { ["\($0)"] }, holds: holds)
    }

    /// Requires a test to pass once nothing is left to happen.
    public func checkAtEnd(_ invariant: String, holds: @escaping @Sendable () -> Bool) {
        checkAtEnd(invariant) { holds() ? nil : [] }
    }

    /// Requires a test of main-actor state, such as what a view reads, to pass at the start and after each event.
    public func checkView(_ invariant: String, holds: @escaping @MainActor () -> Bool) {
        state.withLock { $0.viewInvariants.append(ViewInvariant(name: invariant, isFinal: false, holds: holds)) }
    }

    /// Requires a test of main-actor state to pass once nothing is left to happen.
    public func checkViewAtEnd(_ invariant: String, holds: @escaping @MainActor () -> Bool) {
        state.withLock { $0.viewInvariants.append(ViewInvariant(name: invariant, isFinal: true, holds: holds)) }
    }

    func check<Value>(
        _ publisher: some ValuePublisher<Value>, _ invariant: String,
        showing show: @escaping @Sendable (Value) -> [String], holds: @escaping @Sendable (Value) -> Bool
    ) {
        publisher.losslessSink { [weak self] value in
            if !holds(value) { self?.note(invariant, brokenBy: show(value)) }
        }.store(in: bag)
    }

    func checkAtEnd(_ invariant: String, breach: @escaping @Sendable () -> [String]?) {
        state.withLock { $0.finalInvariants.append(Invariant(name: invariant, breach: breach)) }
    }

    /// Keeps something alive until the run ends.
    func keep(_ value: some Sendable) {
        SinkToken { withExtendedLifetime(value) {} }.store(in: bag)
    }

    /// The first invariant broken, then the value that broke it.
    var violation: [String]? { state.withLock { $0.violation } }

    /// Checks what is due between two events, or at the end.
    func checkInvariants(isAtEnd: Bool) async {
        for invariant in state.withLock({ $0.viewInvariants }) where isAtEnd || !invariant.isFinal {
            // An app that has failed to launch cannot be read.
            guard violation == nil else { return }
            if await !invariant.holds() { note(invariant.name, brokenBy: []) }
        }
        for invariant in isAtEnd ? state.withLock({ $0.finalInvariants }) : [] {
            if let evidence = invariant.breach() { note(invariant.name, brokenBy: evidence) }
        }
    }

    func events(includingFailures: Bool) -> [Event] {
        let (network, tracks) = state.withLock { ($0.network, $0.tracks) }
        // These come first so that the first run has the most requests in flight, and shows how large the search is.
        var events = Track.allCases.compactMap { track in
            tracks[track]?.first.map { event in
                Event(name: event.name) {
                    self.state.withLock { _ = $0.tracks[track]?.removeFirst() }
                    await event.happen()
                }
            }
        }
        for (index, request) in network.requests.enumerated() {
            if !network.isOffline {
                events.append(Event(name: "answer \(request.name)") { self.reply(to: index, failing: false) })
            }
            guard network.mayFail(request, includingFailures: includingFailures) else { continue }
            events.append(Event(name: "fail \(request.name)") { self.reply(to: index, failing: true) })
        }
        if let delay = clock.pendingDelays.first {
            events.append(Event(name: "wait") { await self.clock.advance(by: delay) })
        }
        return events
    }

    /// Lets go of everything that the scenario made, so that no task of this run is left suspended.
    func end() {
        var last = State(isOver: true)
        state.withLock { swap(&$0, &last) }
        bag.cancelAll()
        for request in last.network.requests { request.reply.resume(throwing: CancellationError()) }
        scratch.remove()
    }

    private func reply(to index: Int, failing: Bool) {
        let request = state.withLock { $0.network.remove(at: index, failing: failing) }
        request.reply.resume(with: failing ? .failure(SimulatedError()) : .success(()))
    }

    func note(_ invariant: String, brokenBy evidence: [String]) {
        state.withLock { $0.violation = $0.violation ?? [invariant] + evidence }
    }
}
