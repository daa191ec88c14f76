import ListKit

/// The live views that one server process holds, each a service with a window and an owner.
///
/// ```swift
/// let views = ListViews()
/// var reader = ScreenEventReader()
/// let events = try await views.connect(json: "{}".utf8, owner: "user 1") { ListService(values: ["Assam"]) }
/// for await event in events {
///     if try reader.read(event.text.utf8) { break }
/// }
/// let id = reader.ticket?.id ?? ""
/// try views.send(json: #"{"kind": "select", "key": "String:0"}"#.utf8, to: id, owner: "user 1")
/// print(try views.service(id, owner: "user 1").snapshot.selectedCount)  // 1
/// ```
///
/// An endpoint that has it as its `views` serves them. For services of your own, give it two routes: the first streams
/// events, and the second takes what a reader does.
///
/// A view that is gone is no loss: its client has a ``ListViewTicket``, from which any process makes it again.
public final class ListViews: Sendable {
    private struct View: Sendable {
        let service: ListService
        let owner: String
        let port: ViewPort
    }

    private struct State {
        var views: [String: View] = [:]
        /// Runs while there are views.
        var sweeper: SinkToken?
        /// The streams of live tables, which need no service, by number.
        var pages: [Int: (owner: String, bell: AsyncStream<Void>.Continuation)] = [:]
        var lastPage: Int = 0
        var isClosed: Bool = false

        var count: Int { views.count + pages.count }
    }

    /// A message to a view that is not an action.
    private struct Move: Decodable {
        let parameters: String?
    }

    /// How many sweeps there are in one idle time.
    private static let sweepCount: Int = 4

    private let limit: Int
    private let idleTime: Duration
    private let permissions: ViewPermissions
    let clock: any Clock<Duration>
    let timekeeper: Timekeeper
    private let fields: ListScreen.Fields?
    private let state: Locked<State> = Locked(State())
    private let idle: Locked<IdleLine> = Locked(IdleLine())

    /// Makes a registry with no views.
    ///
    /// - Parameters:
    ///   - limit: The most views. At the limit, a new one takes the place of one that no client is connected to.
    ///   - idleTime: How long a view is kept once its client neither acts nor reads events.
    ///   - allowed: The kinds of action that clients may send. It also says whether their parameters may search,
    ///     filter and sort.
    ///   - maximumLimit: The largest window.
    ///   - clock: The clock for heartbeats and idle views.
    ///   - fields: What to reveal of each row's model, as for `ListScreen`.
    public init(
        limit: Int = 10_000, idleTime: Duration = .seconds(60),
        allowing allowed: Set<ListAction.Kind> = ListAction.Kind.viewing, maximumLimit: Int = 1_000,
        clock: some Clock<Duration> = ContinuousClock(), fields: ListScreen.Fields? = nil
    ) {
        self.limit = limit
        self.idleTime = max(idleTime, .seconds(1))
        permissions = ViewPermissions(allowed: allowed, maximumLimit: maximumLimit)
        self.clock = clock
        self.timekeeper = Timekeeper(clock)
        self.fields = fields
    }

    deinit { close() }

    /// How many views and live tables there are.
    public var count: Int { state.withLock { $0.count } }

    /// Connects a client to its view, which is made and starts loading if this process does not hold it.
    ///
    /// - Parameters:
    ///   - json: The request's body, a ``ListViewTicket``. On a first visit `{}` will do.
    ///   - owner: Who is signed in. No one else can reach the view.
    ///   - isolation: The actor that `makeService` runs on. By default, the caller's.
    ///   - makeService: Makes a new service for this owner.
    /// - Returns: The events to send, with `ScreenEvent.headers`.
    /// - Throws: A `ListRequestError`, such as `tooManyViews`.
    public func connect(
        json: some Collection<UInt8>, owner: String, isolation: isolated (any Actor)? = #isolation,
        _ makeService: () async -> ListService
    ) async throws(ListRequestError) -> ScreenEventStream {
        let ticket: ListViewTicket = try decode(json, sizeLimit: ListViewTicket.sizeLimit)
        if let id = ticket.id, let view = try? view(id, of: owner) {
            try move(view, to: ticket.parameters)
            return events(of: view)
        }
        let service = await makeService()
        let (asked, window) = try permissions.read(
            ticket.parameters, on: ticket.state.map { .resumed($0) } ?? .first, to: service.snapshot)
        // 128 bits from the system's secure generator.
        let id = String(UInt128.random(in: 1 << 127 ... .max), radix: 16)
        let port = ViewPort(id: id, window: window, heartbeat: min(idleTime / 4, .seconds(15)), idle: idle)
        let view = View(service: service, owner: owner, port: port)
        try add(view)
        service.showWindow(window)
        await service.resume(asked, mayChangeQuery: permissions.mayChangeQuery)
        let loading = service.snapshot.loading
        if !loading.hasLoaded, !loading.isLoading { service.send(.refresh()) }
        return events(of: view)
    }

    /// Carries out what a client sends to its view: an action, or `{"parameters": "…"}` for another query or window.
    ///
    /// - Throws: A `ListRequestError`, and then nothing has changed. It is `viewGone` if this process has no such view
    ///   of this owner's, which tells the client to connect again.
    public func send(json: some Collection<UInt8>, to id: String, owner: String) throws(ListRequestError) {
        let view = try view(id, of: owner)
        let message: Move = try decode(json, sizeLimit: 16_384)
        guard message.parameters == nil else { return try move(view, to: message.parameters) }
        let before = view.service.snapshot
        try view.service.send(json: json, allowing: permissions.allowed)
        let after = view.service.snapshot
        // A new query starts at its first row, and so does a search or a sort of a list that has only later rows.
        let isRearranged = after.isSorted || !(after.pendingSearchText ?? after.searchText).isEmpty
        if after.question != before.question || (isRearranged && before.hasRowsBeforeLoaded) {
            show(0..<view.port.window.count, of: view)
        }
    }

    /// The service behind a view, for a route of your own that acts on its selection.
    ///
    /// - Throws: `viewGone`, as ``send(json:to:owner:)`` does.
    public func service(_ id: String, owner: String) throws(ListRequestError) -> ListService {
        try view(id, of: owner).service
    }

    /// Drops an owner's views and ends their streams, as at a sign-out. O(views).
    public func closeViews(of owner: String) { closeStreams { $0 == owner } }

    /// Ends every stream and refuses new ones. Call it when the server starts to shut down, or it will wait for them.
    /// Clients connect again, to another process if there is one.
    public func close() {
        state.withLock { $0.isClosed = true }
        closeStreams { _ in true }
    }

    /// Counts the stream of a live table among the views, until the token is dropped. Closing finishes `bell`.
    func admitPage(of owner: String, ringing bell: AsyncStream<Void>.Continuation) throws(ListRequestError) -> SinkToken
    {
        let number = try admit { state in
            state.lastPage += 1
            state.pages[state.lastPage] = (owner, bell)
            return state.lastPage
        }
        return SinkToken { [state] in state.withLock { $0.pages[number] = nil } }
    }

    // MARK: One view

    private func view(_ id: String, of owner: String) throws(ListRequestError) -> View {
        guard let view = state.withLock({ $0.views[id] }), view.owner.hasSameBytes(as: owner) else {
            throw ListRequestError(.viewGone, "This view is not open here. Connect again with its ticket.")
        }
        view.port.touch()
        return view
    }

    private func events(of view: View) -> ScreenEventStream {
        ScreenEventStream(
            updates: view.service.updates, heartbeat: view.port.heartbeat, timekeeper: timekeeper, port: view.port,
            fields: fields)
    }

    private func move(_ view: View, to parameters: String?) throws(ListRequestError) {
        let (asked, window) = try permissions.read(parameters, on: .open, to: view.service.snapshot)
        view.service.ask(queryOf: asked)
        show(window, of: view)
    }

    private func show(_ window: Range<Int>, of view: View) {
        view.port.move(to: window)
        view.service.showWindow(window)
    }

    // MARK: The cap and the sweeps

    private func add(_ view: View) throws(ListRequestError) {
        try admit { state in
            state.views[view.port.id] = view
            view.port.touch()
            if state.sweeper == nil { state.sweeper = startSweeper() }
        }
    }

    /// Makes room for one more, and then calls `enter` under the same lock.
    private func admit<Result>(_ enter: (inout State) -> Result) throws(ListRequestError) -> Result {
        var evicted: View?
        defer { evicted?.port.close() }
        return try state.withLock { state throws(ListRequestError) -> Result in
            guard !state.isClosed else { throw ListRequestError(.tooManyViews, "This server is shutting down.") }
            while state.count >= limit {
                guard let id = idle.withLock({ $0.popFirst() }) else {
                    throw ListRequestError(.tooManyViews, "This server has all the views that it can hold. Try later.")
                }
                evicted = state.views.removeValue(forKey: id)
            }
            return enter(&state)
        }
    }

    private func startSweeper() -> SinkToken {
        timekeeper.after(idleTime / Self.sweepCount) { [weak self] in self?.sweep() }
    }

    private func sweep() {
        close { $0.port.sweep() > Self.sweepCount }
        _ = state.withLock { exchange(&$0.sweeper, with: $0.views.isEmpty ? nil : startSweeper()) }
    }

    private func closeStreams(of isUnwanted: (_ owner: String) -> Bool) {
        close { isUnwanted($0.owner) }
        for page in state.withLock({ Array($0.pages.values) }) where isUnwanted(page.owner) { page.bell.finish() }
    }

    /// The services are released outside the lock, which cancels their loads.
    private func close(where isUnwanted: (View) -> Bool) {
        let closed = state.withLock { state in
            state.views.values.filter(isUnwanted).compactMap { state.views.removeValue(forKey: $0.port.id) }
        }
        for view in closed { view.port.close() }
    }
}

extension ListViews {
    /// The JavaScript module that is a client of these routes. Serve it as `text/javascript`.
    public static let script: String = Asset.scripts.client
}
