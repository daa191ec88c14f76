/// Where an operator's inputs (publishers and timers, on any threads) become one series of calls.
final class Junction<Event: Sendable>: Sendable {
    /// Wrapped so that nothing is merged here: neighbours in this queue may come from different sources.
    private struct Sealed: Sendable {
        let event: Event
    }

    private let broadcaster: Broadcaster<Sealed> = Broadcaster()
    private let subscriptions: SinkBag = SinkBag()
    /// Counts the events queued here, so that the sources pause and merge when the observer is slow.
    private let backlog: Backlog?

    init(pace: Pace) {
        switch pace {
        case .lossless: backlog = nil
        case .direct: backlog = Backlog()
        case .buffered(let shared): backlog = shared
        }
    }

    /// Starts calling `handle`, one event at a time. The token also cancels every connected input.
    func start(_ handle: @escaping @Sendable (Event) -> Void) -> SinkToken {
        broadcaster.publisher.sink { [backlog] sealed in
            handle(sealed.event)
            backlog?.remove()
        }.store(in: subscriptions)
        return SinkToken { self.subscriptions.cancelAll() }
    }

    func connect<Input>(_ input: AnyValuePublisher<Input>, as event: @escaping @Sendable (Input) -> Event, end: Event) {
        let observer = Observer(
            pace: backlog.map(Pace.buffered) ?? .lossless, send: { self.send(event($0)) }, finish: { self.send(end) })
        input.attach(observer).store(in: subscriptions)
    }

    func send(_ event: Event) {
        backlog?.add()
        broadcaster.send(Sealed(event: event))
    }

    /// Unsubscribes from the inputs and releases the handler.
    func stop() {
        subscriptions.cancelAll()
    }
}
