import ListKit

/// The stream that keeps one table up to date. It draws the table again after each write that may concern it, and
/// sends that if it differs. So a live page is the plain one, and the server holds no rows for it.
struct PageEvents: Sendable {
    typealias Watched = [(source: ListSource, question: Question)]

    private static let heartbeat: Duration = .seconds(15)
    /// The client then connects again, and so the host checks its sign-in and its scope again.
    private static let beatsInLifetime: Int = 20
    private static let shortestRest: Duration = .milliseconds(100)

    private let watched: Watched
    private let views: ListViews
    private let rings: AsyncStream<Void>
    private let bell: AsyncStream<Void>.Continuation
    /// Holds its place among the server's views.
    private let admission: SinkToken
    /// Gives `nil` if the source has failed, which ends the stream.
    private let draw: @Sendable () async -> HTMLFragment?

    init(
        watching watched: Watched, for owner: String, in views: ListViews,
        draw: @escaping @Sendable () async -> HTMLFragment?
    )
        throws(ListRequestError)
    {
        self.watched = watched
        self.views = views
        self.draw = draw
        (rings, bell) = AsyncStream.makeStream(bufferingPolicy: .bufferingNewest(1))
        admission = try views.admitPage(of: owner, ringing: bell)
    }

    var body: ListReply.Body {
        ListReply.Body {
            var connection = Connection(self)
            return { await connection.next() }
        }
    }

    private struct Connection {
        /// What the timers have to say.
        private struct Due {
            var hasRested: Bool = true
            var isBeat: Bool = false
        }

        private let events: PageEvents
        private let watches: [SourceWatch]
        private let due: Locked<Due> = Locked(Due())
        private var rings: AsyncStream<Void>.Iterator
        private var sent: HTMLFragment?
        private var beatCount: Int = 0
        private var restTimer: SinkToken?
        private var beatTimer: SinkToken?

        /// The watches start before the first drawing, so no write falls between them.
        init(_ events: PageEvents) {
            self.events = events
            rings = events.rings.makeAsyncIterator()
            watches = events.watched.map {
                SourceWatch($0.source, asking: $0.question) { [bell = events.bell] in bell.yield() }
            }
            beatTimer = timer(PageEvents.heartbeat) { $0.isBeat = true }
            events.bell.yield()
        }

        mutating func next() async -> String? {
            while await rings.next() != nil, !Task.isCancelled {
                if due.withLock({ exchange(&$0.isBeat, with: false) }) { return beat() }
                // While it rests, the news waits in the watches, and so a burst of writes costs one drawing.
                guard due.withLock({ $0.hasRested }), watches.count(where: { $0.takeNews() }) > 0 || sent == nil else {
                    continue
                }
                let elapsed = events.views.clock.stopwatch()
                guard let page = await events.draw() else { break }
                due.withLock { $0.hasRested = false }
                restTimer = timer(max(elapsed() * 4, PageEvents.shortestRest)) { $0.hasRested = true }
                guard exchange(&sent, with: page) != page else { continue }
                return "event: page\ndata: \(JSON.string(page.description).text)\n\n"
            }
            events.admission.cancel()
            return nil
        }

        /// It is an event, as a browser's `EventSource` shows no comments to its script.
        private mutating func beat() -> String? {
            beatCount += 1
            guard beatCount < PageEvents.beatsInLifetime else { return nil }
            beatTimer = timer(PageEvents.heartbeat) { $0.isBeat = true }
            // The ring may have been for news too.
            events.bell.yield()
            return "event: beat\ndata:\n\n"
        }

        private func timer(_ delay: Duration, _ note: @escaping @Sendable (inout Due) -> Void) -> SinkToken {
            events.views.timekeeper.after(delay) { [due, bell = events.bell] in
                due.withLock { note(&$0) }
                bell.yield()
            }
        }
    }
}

extension ListEndpoint {
    /// The sources whose writes may change a page: its own, and those that give it names.
    func watched(by queryString: String?) throws -> PageEvents.Watched {
        let others = try references().map { ($0.other.source, Question(terms: Terms($0.schema))) }
        return [(source, try parameters(queryString).question)] + others
    }
}
