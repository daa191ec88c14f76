enum FeedEvent: Sendable {
    case change(RowChange)
    case invalidation
}

/// The events of one feed that some list has yet to read. They are kept once, however many lists there are.
///
/// A reader is *asleep* when it has read them all, and the next event wakes it, once. So a burst costs the writer the
/// same for any number of readers. A reader that falls further behind than the log reaches reads only the
/// removals that it has missed, as nothing else would end the selection of those rows, and then one invalidation.
final class FeedLog: Sendable {
    /// How far the log has got. It tells a request that began before a change from one that began after.
    struct Mark: Hashable, Sendable {
        fileprivate let log: ObjectIdentifier
        fileprivate let end: Int
    }

    /// What an event leaves to be done once no lock is held.
    struct Aftermath {
        fileprivate var wakers: [@Sendable () -> Void] = []
        fileprivate var released: [any Sendable] = []

        func wakeReaders() {
            for wake in wakers { wake() }
        }
    }

    /// One list's place in the log. Dropping it ends the subscription.
    final class Reader: Sendable {
        private let log: FeedLog
        private let number: Int

        fileprivate init(log: FeedLog, number: Int) {
            self.log = log
            self.number = number
        }

        deinit { _ = log.state.withLock { $0.remove(number) } }

        var hasUnread: Bool { log.state.withLock { $0.places[number] != nil } }

        /// Takes the events since the last call. What the log lets go of is added to `released`.
        func read(releasing released: inout [any Sendable]) -> [FeedEvent] {
            log.state.withLock { $0.read(number, releasing: &released) }
        }
    }

    private struct State: Sendable {
        var events: [FeedEvent] = []
        /// How many events there have been.
        var end: Int = 0
        var wakers: [Int: @Sendable () -> Void] = [:]
        var asleep: Set<Int> = []
        /// For each reader that is awake, the first event that it has not read.
        var places: [Int: Int] = [:]
        var lastReader: Int = 0
        var versions: SentVersions?
        /// The rows that were removed since some reader last read, each with the number of its event.
        var removals: [(event: Int, id: ListID)] = []

        mutating func read(_ reader: Int, releasing released: inout [any Sendable]) -> [FeedEvent] {
            guard let place = places.removeValue(forKey: reader) else { return [] }
            asleep.insert(reader)
            defer {
                if places.isEmpty { released += [exchange(&events, with: []), exchange(&removals, with: [])] }
            }
            guard end - place > FeedLog.limit else { return Array(events.suffix(end - place)) }
            return removals.filter { $0.event >= place }.map { .change(RowChange(removing: $0.id)) } + [.invalidation]
        }

        mutating func append(_ event: FeedEvent, releasing released: inout [any Sendable]) {
            defer { end += 1 }
            guard !places.isEmpty else { return }
            events.append(event)
            if events.count >= 2 * FeedLog.limit {
                released.append(exchange(&events, with: Array(events.suffix(FeedLog.limit))))
            }
            guard case .change(let change) = event, change.isRemoval else { return }
            removals.append((end, change.modelID))
            if removals.count >= 2 * FeedLog.removalLimit {
                released.append(exchange(&removals, with: Array(removals.suffix(FeedLog.removalLimit))))
            }
        }

        mutating func remove(_ reader: Int) -> [any Sendable] {
            var released: [any Sendable] = [wakers.removeValue(forKey: reader)]
            released.append(read(reader, releasing: &released))
            asleep.remove(reader)
            return released
        }
    }

    /// How many events a list may be behind.
    static var limit: Int { 1_024 }

    /// How many removals a list that is further behind still hears of.
    private static var removalLimit: Int { 100_000 }

    /// Whether one model is an older version than another, if they have versions.
    let isOlder: (@Sendable (ItemBox, ItemBox) -> Bool)?
    private let state: Locked<State>

    init(isOlder: (@Sendable (ItemBox, ItemBox) -> Bool)?) {
        self.isOlder = isOlder
        state = Locked(State(versions: isOlder.map(SentVersions.init)))
    }

    var mark: Mark { Mark(log: ObjectIdentifier(self), end: state.withLock { $0.end }) }

    var hasReaders: Bool { state.withLock { !$0.wakers.isEmpty } }

    /// How many events it holds.
    var count: Int { state.withLock { $0.events.count } }

    /// Adds a reader that is asleep. `wake` is called when there is something for it to read.
    func subscribe(wake: @escaping @Sendable () -> Void) -> Reader {
        state.withLock { state in
            state.lastReader += 1
            state.wakers[state.lastReader] = wake
            state.asleep.insert(state.lastReader)
            return Reader(log: self, number: state.lastReader)
        }
    }

    /// Fixes an event's place in the order. The caller may hold a lock of its own.
    func append(_ event: FeedEvent) -> Aftermath {
        var aftermath = Aftermath()
        state.withLock { state in
            let checked = state.versions == nil ? event : state.versions?.check(event, releasing: &aftermath.released)
            guard let checked else { return }
            for reader in exchange(&state.asleep, with: []).sorted() {
                state.places[reader] = state.end
                if let wake = state.wakers[reader] { aftermath.wakers.append(wake) }
            }
            state.append(checked, releasing: &aftermath.released)
        }
        return aftermath
    }
}
