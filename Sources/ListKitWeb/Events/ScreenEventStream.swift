import ListKit

/// A service's screens as server-sent events: a whole screen, then numbered patches, with heartbeats between them.
///
/// Each `for await` loop is one connection, and starts with a whole screen; so a client that reconnects needs no
/// history. An event is made when the loop asks for one, from the newest snapshot. A slow client therefore costs one
/// snapshot and one screen of memory, and never slows an edit. One that has missed more than 64 updates gets a whole
/// screen in place of a patch.
///
/// The loop ends when its task is cancelled or the service is released. The stream does not keep the service alive.
public struct ScreenEventStream: AsyncSequence, Sendable {
    private static let backlogLimit: Int = 64

    /// What has happened since the loop last asked.
    fileprivate struct Mail {
        var newest: ListSnapshot?
        var updateCount: Int = 0
        var isHeartbeatDue: Bool = false
    }

    let updates: AnyValuePublisher<ListUpdate>
    let heartbeat: Duration
    let timekeeper: Timekeeper
    /// The registered view that it is of, if any.
    var port: ViewPort?
    let fields: ListScreen.Fields?
    /// The rows to send, if there is no port to say.
    var window: Range<Int>?

    /// Opens a connection.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(self)
    }

    /// One connection's place in the stream.
    public struct AsyncIterator: AsyncIteratorProtocol {
        private let stream: ScreenEventStream
        private let mailbox: Locked<Mail> = Locked(Mail())
        private let bell: AsyncStream<Void>.Continuation
        private var rings: AsyncStream<Void>.Iterator
        private var writer: EventWriter = EventWriter()
        private var press: (press: ScreenPress, owner: SharedWork)?
        /// What the last ticket was made from.
        private var ticketed: (viewStamp: Int, window: Range<Int>?)?
        /// What a registered view shows, to show again when its window moves.
        private var shown: ListSnapshot?
        /// An event that was made together with the one before it.
        private var queued: ScreenEvent?
        private var subscriptions: [SinkToken] = []
        private var timer: SinkToken?

        fileprivate init(_ stream: ScreenEventStream) {
            let (rings, bell) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
            self.stream = stream
            self.rings = rings.makeAsyncIterator()
            self.bell = bell
            // A service that ends releases its observers, and with them this token.
            let end = SinkToken { bell.finish() }
            let subscription = stream.updates.sink { [mailbox] update in
                // The older snapshot is released outside the lock, since that may run a model's `deinit`.
                var snapshot: ListSnapshot? = update.snapshot
                mailbox.withLock { mail in
                    swap(&mail.newest, &snapshot)
                    mail.updateCount += 1
                }
                withExtendedLifetime(end) { _ = bell.yield() }
            }
            subscriptions = [subscription] + (stream.port.map { [$0.connect(bell)] } ?? [])
        }

        /// The next event, or `nil` at the end.
        public mutating func next() async -> ScreenEvent? {
            await next(isolation: nil)
        }

        /// The next event, or `nil` at the end, without leaving the caller's actor.
        public mutating func next(isolation actor: isolated (any Actor)?) async -> ScreenEvent? {
            stream.port?.touch()
            if let event = queued.take() { return event }
            while await rings.next(isolation: actor) != nil, !Task.isCancelled, stream.port?.isClosed != true {
                guard let event = readMail() else { continue }
                // One timer runs to its end, as a cancelled one is kept by the runtime until then.
                guard timer == nil else { return event }
                timer = stream.timekeeper.after(stream.heartbeat) { [mailbox, bell] in
                    mailbox.withLock { $0.isHeartbeatDue = true }
                    bell.yield()
                }
                return event
            }
            subscriptions = []
            shown = nil
            timer = nil
            return nil
        }

        private mutating func readMail() -> ScreenEvent? {
            var mail = Mail()
            mailbox.withLock { swap(&$0, &mail) }
            if mail.isHeartbeatDue { timer = nil }
            let beat: ScreenEvent? = mail.isHeartbeatDue ? .heartbeat : nil
            guard let snapshot = mail.newest ?? shown else { return beat }
            if stream.port != nil { shown = snapshot }
            let window = stream.port?.window ?? stream.window
            let ticket = ticket(for: snapshot, window: window)
            let issue = press(for: snapshot, window: window).issue(for: snapshot)
            let change = writer.event(for: issue, inFull: mail.updateCount > backlogLimit)
            guard let ticket else { return change ?? beat }
            queued = change
            return ticket
        }

        private mutating func ticket(for snapshot: ListSnapshot, window: Range<Int>?) -> ScreenEvent? {
            guard let port = stream.port, let window else { return nil }
            if let ticketed, ticketed == (snapshot.viewStamp, window) { return nil }
            ticketed = (snapshot.viewStamp, window)
            return writer.event(for: port.ticket(for: snapshot, window: window))
        }

        private mutating func press(for snapshot: ListSnapshot, window: Range<Int>?) -> ScreenPress {
            let owner = snapshot.sharedWork
            if let press, press.owner === owner, press.press.window == window { return press.press }
            let make = { [fields = stream.fields] in ScreenPress(window: window, fields: fields) }
            // The host's closure runs in the reader's task, and may tell readers apart by that.
            let new = stream.fields == nil ? owner.work(for: window, make: make) : make()
            press = (new, owner)
            return new
        }
    }
}

extension ListService {
    /// Returns this service's screens as server-sent events.
    ///
    /// - Parameters:
    ///   - window: The visible rows to send; all of them by default. For one that can move, use `ListViews`.
    ///   - heartbeat: How long the stream may be silent.
    ///   - clock: The clock that times heartbeats.
    ///   - fields: What to reveal of each row's model, as for `ListScreen`. It is asked again when the model
    ///     is updated.
    public func events(
        window: Range<Int>? = nil, heartbeat: Duration = .seconds(15), clock: some Clock<Duration> = ContinuousClock(),
        fields: ListScreen.Fields? = nil
    ) -> ScreenEventStream {
        ScreenEventStream(
            updates: updates.publisher, heartbeat: heartbeat, timekeeper: Timekeeper(clock), fields: fields,
            window: window)
    }
}
