/// Which channel each of a feed's lists reads, and which channels a write goes to.
///
/// Lists on one route share a channel. A list that is loading, or has pending edits, is on none, and hears everything.
struct FeedChannels: Sendable {
    private struct Reader: Sendable {
        var channel: Int = FeedChannels.everything
        /// What it had not read when it left other channels.
        var carried: [FeedEvent] = []
    }

    private static var everything: Int { 0 }

    private var channels: [Int: FeedChannel] = [everything: FeedChannel(nil)]
    private var numbers: [FeedRoute: Int] = [:]
    private var index: QueryIndex = QueryIndex()
    private var readers: [Int: Reader] = [:]
    private var lastChannel: Int = everything
    /// The readers to wake, and what to release, once no lock is held.
    var woken: [Int] = []
    var released: [any Sendable] = []

    /// How many events they hold. O(channels).
    var eventCount: Int { channels.values.reduce(0) { $0 + $1.events.count } }

    // MARK: Readers

    mutating func add(_ reader: Int, unread: [FeedEvent] = []) {
        readers[reader] = Reader(carried: unread)
        channels[Self.everything]?.add(reader)
    }

    mutating func remove(_ reader: Int) {
        leaveChannel(reader)
        released.append(readers.removeValue(forKey: reader))
    }

    func hasUnread(_ reader: Int) -> Bool {
        guard let own = readers[reader] else { return false }
        return !own.carried.isEmpty || channels[own.channel]?.hasUnread(reader) == true
    }

    /// What a reader would take along to another channel.
    func unread(by reader: Int) -> [FeedEvent] {
        guard let own = readers[reader] else { return [] }
        let unread = own.carried + (channels[own.channel]?.unread(by: reader) ?? [])
        guard let route = channels[own.channel]?.test?.route else { return unread }
        return unread.map { event in
            guard case .change(var change) = event, !route.rows.contains(change.modelID) else { return event }
            change.mayBeOutdated = true
            return .change(change)
        }
    }

    mutating func read(_ reader: Int) -> [FeedEvent] {
        guard let own = readers[reader] else { return [] }
        readers[reader]?.carried = []
        return own.carried + (channels[own.channel]?.read(reader, releasing: &released) ?? [])
    }

    /// Puts a reader on a route, or on none. It keeps what it has yet to read.
    mutating func move(_ reader: Int, to route: FeedRoute?) {
        let number = route.map { numbers[$0] ?? open($0) } ?? Self.everything
        guard number != readers[reader]?.channel else { return }
        leaveChannel(reader)
        readers[reader]?.channel = number
        channels[number]?.add(reader)
    }

    private mutating func open(_ route: FeedRoute) -> Int {
        lastChannel += 1
        let channel = FeedChannel(route)
        numbers[route] = lastChannel
        channels[lastChannel] = channel
        if let test = channel.test?.test { index.add(test, as: lastChannel, rows: route.rows) }
        return lastChannel
    }

    private mutating func leaveChannel(_ reader: Int) {
        guard let number = readers[reader]?.channel else { return }
        let unread = unread(by: reader)
        readers[reader]?.carried = unread
        channels[number]?.remove(reader, releasing: &released)
        guard channels[number]?.isEmpty == true, let route = channels[number]?.test?.route else { return }
        channels[number] = nil
        numbers[route] = nil
        index.remove(number)
    }

    // MARK: Events

    /// Takes every reader off its route. O(those that are on one).
    mutating func closeRoutes() {
        for number in Array(numbers.values) {
            for reader in channels[number]?.readers ?? [] { move(reader, to: nil) }
        }
    }

    mutating func sendToAll(_ events: [FeedEvent]) {
        StepCounter.add(channels.count)
        for number in Array(channels.keys) { send(events, to: number) }
    }

    mutating func send(_ writes: [FeedWrite]) {
        var mail: [Int: [FeedEvent]] = [:]
        var recounted: Set<Int> = []
        for write in writes {
            guard case .known(let old) = write.former else { return sendToAll(writes.map { .change($0.change) }) }
            for number in index.queries(for: old, or: write.change.item) {
                guard let event = channels[number]?.test?.event(for: write.change, over: old) else { continue }
                if event.isRecount { recounted.insert(number) } else { mail[number, default: []].append(event) }
            }
        }
        for number in recounted { mail[number, default: []].append(.recount) }
        if channels[Self.everything]?.isEmpty == false { mail[Self.everything] = writes.map { .change($0.change) } }
        for (number, events) in mail where !events.isEmpty { send(events, to: number) }
    }

    private mutating func send(_ events: [FeedEvent], to number: Int) {
        woken += channels[number]?.append(events, releasing: &released) ?? []
    }
}
