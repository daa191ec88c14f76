#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Puts the events of one feed in order, and keeps each until the lists that it concerns have read it.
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

    /// What a log can ask of a list. It holds no lock when it does.
    struct Subscriber: Sendable {
        /// Has the list read the log soon.
        let wake: @Sendable () -> Void
        let readNow: @Sendable () -> Void
        /// The item that its results have for a row.
        let item: @Sendable (ListID) -> ItemBox?
        let allItems: @Sendable () -> [ItemBox]
    }

    /// One list's place in the log. Dropping it ends the subscription.
    final class Reader: Sendable {
        private let log: FeedLog
        private let number: Int

        fileprivate init(log: FeedLog, number: Int) {
            self.log = log
            self.number = number
        }

        deinit { log.change { $0.remove(number) }.wakeReaders() }

        var hasUnread: Bool { log.state.withLock { $0.channels.hasUnread(number) } }

        /// Takes the events since the last call. What the log lets go of is added to `released`.
        func read(releasing released: inout [any Sendable]) -> [FeedEvent] {
            var events: [FeedEvent] = []
            released += log.change { events = $0.channels.read(number) }.released
            return events
        }

        /// A reader for another list, which has yet to read what this one has.
        func copy(for subscriber: Subscriber) -> Reader {
            log.state.withLock { state in
                Reader(log: log, number: state.add(subscriber, unread: state.channels.unread(by: number)))
            }
        }

        /// Says which query the list has open, and on which route it is from now on.
        func follow(_ query: QueryKey?, on route: FeedRoute?, releasing released: inout [any Sendable]) -> Bool {
            var isOnRoute = true
            released +=
                log.change { state in
                    state.setQuery(query, of: number)
                    // An outbox's edit can bring any row into a list, which has no way to say so before it has read that.
                    if route != nil { isOnRoute = !state.hasOutboxNews(for: number) }
                    state.channels.move(number, to: isOnRoute ? route : nil)
                }.released
            return isOnRoute
        }
    }

    private struct State: Sendable {
        var channels: FeedChannels = FeedChannels()
        /// How many calls have sent events.
        var end: Int = 0
        var changeCount: Int = 0
        var subscribers: [Int: Subscriber] = [:]
        var lastNumber: Int = 0
        var versions: SentVersions?
        /// The edits that wait in an outbox, for the lists that are made later.
        var waiting: [UUID: (number: Int, edit: WaitingEdit)] = [:]
        var queries: [Int: QueryKey] = [:]
        var readersByQuery: [QueryKey: Set<Int>] = [:]
        /// For each write that a store has under way, the rows that others have sent meanwhile; `nil` stands for all.
        var watches: [Int: Set<ListID?>] = [:]

        func hasOutboxNews(for reader: Int) -> Bool {
            !waiting.isEmpty || channels.unread(by: reader).contains(where: \.isOfOutbox)
        }

        mutating func setQuery(_ query: QueryKey?, of reader: Int) {
            if let old = exchange(&queries[reader], with: query) { readersByQuery.remove(reader, at: old) }
            if let query { readersByQuery[query, default: []].insert(reader) }
        }

        mutating func add(_ subscriber: Subscriber, unread: [FeedEvent] = []) -> Int {
            lastNumber += 1
            subscribers[lastNumber] = subscriber
            channels.add(lastNumber, unread: unread)
            return lastNumber
        }

        mutating func remove(_ reader: Int) {
            channels.released.append(subscribers.removeValue(forKey: reader))
            channels.remove(reader)
            setQuery(nil, of: reader)
        }

        mutating func append(_ event: FeedEvent) {
            let checked = versions == nil ? event : versions?.check(event, releasing: &channels.released)
            guard let checked else { return }
            switch checked {
            case .outbox(let edit, .added): waiting[edit.key] = (end, edit)
            case .outbox(let edit, .changed): waiting[edit.key]?.edit = edit
            case .outbox(let edit, .confirmed), .outbox(let edit, .withdrawn): waiting[edit.key] = nil
            case .change(let change): note([change.modelID])
            case .invalidation: note([nil])
            case .outbox(_, .rested), .recount: break
            }
            end += 1
            if checked.isOfOutbox { channels.closeRoutes() }
            channels.sendToAll([checked])
        }

        mutating func append(_ writes: [FeedWrite]) {
            // A version may make a change mean something else.
            guard versions == nil else {
                for write in writes { append(.change(write.change)) }
                return
            }
            guard !writes.isEmpty else { return }
            note(writes.lazy.map(\.change.modelID))
            end += 1
            channels.send(writes)
        }

        private mutating func note(_ rows: some Collection<ListID?>) {
            changeCount += 1
            for index in watches.values.indices { watches.values[index].formUnion(rows) }
        }
    }

    /// How many events a list may be behind.
    static var limit: Int { 1_024 }

    /// Whether one model is an older version than another, if they have versions.
    let isOlder: (@Sendable (ItemBox, ItemBox) -> Bool)?
    private let state: Locked<State>

    init(isOlder: (@Sendable (ItemBox, ItemBox) -> Bool)?) {
        self.isOlder = isOlder
        state = Locked(State(versions: isOlder.map(SentVersions.init)))
    }

    var mark: Mark { Mark(log: ObjectIdentifier(self), end: state.withLock { $0.end }) }

    /// Goes up with each change or invalidation, but not with an outbox's events.
    var changeCount: Int { state.withLock { $0.changeCount } }

    var hasReaders: Bool { state.withLock { !$0.subscribers.isEmpty } }

    /// How many events it holds.
    var count: Int { state.withLock { $0.channels.eventCount } }

    /// The lists, in the order in which they began to follow.
    var subscribers: [Subscriber] {
        // Copied under the lock, or only a reference count would order these reads before the dictionary's next write.
        state.withLock { Array($0.subscribers) }.sorted { $0.key < $1.key }.map(\.value)
    }

    /// Whether the rows of some list answer this query.
    func isOpen(_ query: QueryKey) -> Bool { state.withLock { $0.readersByQuery[query] != nil } }

    /// Adds a reader that is asleep, and gives the edits that wait already, in order.
    func subscribe(_ subscriber: Subscriber) -> (reader: Reader, waiting: [WaitingEdit]) {
        state.withLock { state in
            let waiting = state.waiting.values.sorted { $0.number < $1.number }.map(\.edit)
            return (Reader(log: self, number: state.add(subscriber)), waiting)
        }
    }

    /// Fixes an event's place in the order, for every list. The caller may hold a lock of its own.
    func append(_ event: FeedEvent) -> Aftermath { change { $0.append(event) } }

    /// The same for the writes of one call, which each list reads together.
    func append(_ writes: [FeedWrite]) -> Aftermath { change { $0.append(writes) } }

    /// Starts to note which rows are sent, for a store that is about to read the rows that it will then write.
    func beginWatch() -> Int {
        state.withLock { state in
            state.lastNumber += 1
            state.watches[state.lastNumber] = []
            return state.lastNumber
        }
    }

    /// Sends that store's writes. What it read of a row is not trusted if another has sent that row since.
    func endWatch(_ watch: Int, sending writes: [FeedWrite]) -> Aftermath {
        change { state in
            let sent = state.watches.removeValue(forKey: watch) ?? [nil]
            let isDoubtful = sent.contains(nil) || writes.contains { sent.contains($0.change.modelID) }
            state.append(isDoubtful ? writes.map { FeedWrite($0.change, over: .unknown) } : writes)
        }
    }

    private func change(_ body: (inout State) -> Void) -> Aftermath {
        state.withLock { state in
            body(&state)
            let wakers = exchange(&state.channels.woken, with: []).sorted().compactMap { state.subscribers[$0]?.wake }
            return Aftermath(wakers: wakers, released: exchange(&state.channels.released, with: []))
        }
    }
}
