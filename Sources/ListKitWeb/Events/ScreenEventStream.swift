import ListKit

/// A service's screens as server-sent events: a whole screen, then numbered patches, with heartbeats when it is quiet.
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
    let makeScreen: @Sendable (ListSnapshot) -> ListScreen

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
        private var subscription: SinkToken?
        private var timer: SinkToken?

        fileprivate init(_ stream: ScreenEventStream) {
            let (rings, bell) = AsyncStream<Void>.makeStream(
                bufferingPolicy: .bufferingNewest(1))
            self.stream = stream
            self.rings = rings.makeAsyncIterator()
            self.bell = bell
            // A service that ends releases its observers, and with them this token.
            let end = SinkToken { bell.finish() }
            subscription = stream.updates.sink { [mailbox] update in
                // The older snapshot is released outside the lock, since that may run a model's `deinit`.
                var snapshot: ListSnapshot? = update.snapshot
                mailbox.withLock { mail in
                    swap(&mail.newest, &snapshot)
                    mail.updateCount += 1
                }
                withExtendedLifetime(end) { _ = bell.yield() }
            }
        }

        /// The next event, or `nil` at the end.
        public mutating func next() async -> ScreenEvent? {
            await next(isolation: nil)
        }

        /// The next event, or `nil` at the end, without leaving the caller's actor.
        public mutating func next(isolation actor: isolated (any Actor)?) async -> ScreenEvent? {
            while await rings.next(isolation: actor) != nil, !Task.isCancelled {
                guard let event = readMail() else { continue }
                timer = stream.timekeeper.after(stream.heartbeat) { [mailbox, bell] in
                    mailbox.withLock { $0.isHeartbeatDue = true }
                    bell.yield()
                }
                return event
            }
            subscription = nil
            timer = nil
            return nil
        }

        private mutating func readMail() -> ScreenEvent? {
            var mail = Mail()
            mailbox.withLock { swap(&$0, &mail) }
            let change = mail.newest.flatMap { snapshot in
                writer.event(for: stream.makeScreen(snapshot), inFull: mail.updateCount > backlogLimit)
            }
            return change ?? (mail.isHeartbeatDue ? .heartbeat : nil)
        }
    }
}

extension ListService {
    /// Returns this service's screens as server-sent events.
    ///
    /// - Parameters:
    ///   - window: The visible rows to send; all of them by default. To move it, a client connects again.
    ///   - heartbeat: How long the stream may be silent.
    ///   - clock: The clock that times heartbeats.
    ///   - fields: What to reveal of each row's model, as for `ListScreen`.
    public func events(
        window: Range<Int>? = nil, heartbeat: Duration = .seconds(15), clock: some Clock<Duration> = ContinuousClock(),
        fields: ListScreen.Fields? = nil
    ) -> ScreenEventStream {
        ScreenEventStream(updates: updates.publisher, heartbeat: heartbeat, timekeeper: Timekeeper(clock)) { snapshot in
            ListScreen(snapshot, window: window, fields: fields)
        }
    }
}
