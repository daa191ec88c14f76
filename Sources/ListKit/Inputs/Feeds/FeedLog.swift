#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

enum FeedEvent: Sendable {
    case change(RowChange)
    case invalidation
    case outbox(WaitingEdit, WaitingEdit.Event)

    var isOfOutbox: Bool { if case .outbox = self { true } else { false } }
    var isRemoval: Bool { if case .change(let change) = self { change.isRemoval } else { false } }
}

/// The events of one feed that some list has yet to read. They are kept once, however many lists there are.
///
/// A reader is *asleep* when it has read them all, and the next event wakes it, once. So a burst costs the writer the
/// same for any number of readers. A reader that falls further behind than the log reaches reads one
/// invalidation, and of all else only what no reload would make up for: the outbox's events, and the removals, which end
/// the selection of their rows.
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
        var subscribers: [Int: Subscriber] = [:]
        var asleep: Set<Int> = []
        /// For each reader that is awake, the first event that it has not read.
        var places: [Int: Int] = [:]
        var lastReader: Int = 0
        var versions: SentVersions?
        /// The removals and the outbox's events since some reader last read, each with its number.
        var lasting: [(number: Int, event: FeedEvent)] = []
        /// The edits that wait in an outbox, for the lists that are made later.
        var waiting: [UUID: (number: Int, edit: WaitingEdit)] = [:]

        mutating func read(_ reader: Int, releasing released: inout [any Sendable]) -> [FeedEvent] {
            guard let place = places.removeValue(forKey: reader) else { return [] }
            asleep.insert(reader)
            defer {
                if places.isEmpty { released += [exchange(&events, with: []), exchange(&lasting, with: [])] }
            }
            guard end - place > FeedLog.limit else { return Array(events.suffix(end - place)) }
            return lasting.filter { $0.number >= place }.map(\.event) + [.invalidation]
        }

        mutating func append(_ event: FeedEvent, releasing released: inout [any Sendable]) {
            defer { end += 1 }
            switch event {
            case .outbox(let edit, .added): waiting[edit.key] = (end, edit)
            case .outbox(let edit, .changed): waiting[edit.key]?.edit = edit
            case .outbox(let edit, .confirmed), .outbox(let edit, .withdrawn): waiting[edit.key] = nil
            case .outbox(_, .rested), .change, .invalidation: break
            }
            guard !places.isEmpty else { return }
            events.append(event)
            if events.count >= 2 * FeedLog.limit {
                released.append(exchange(&events, with: Array(events.suffix(FeedLog.limit))))
            }
            guard event.isRemoval || event.isOfOutbox else { return }
            lasting.append((end, event))
            // An outbox has every list read at once, so few of these are ever its own.
            guard event.isRemoval, lasting.count >= 2 * FeedLog.removalLimit else { return }
            let kept = lasting.dropLast(FeedLog.removalLimit).filter(\.event.isOfOutbox)
            released.append(exchange(&lasting, with: kept + lasting.suffix(FeedLog.removalLimit)))
        }

        mutating func remove(_ reader: Int) -> [any Sendable] {
            var released: [any Sendable] = [subscribers.removeValue(forKey: reader)]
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

    var hasReaders: Bool { state.withLock { !$0.subscribers.isEmpty } }

    /// How many events it holds.
    var count: Int { state.withLock { $0.events.count } }

    /// The lists, in the order in which they began to follow.
    var subscribers: [Subscriber] { state.withLock { $0.subscribers }.sorted { $0.key < $1.key }.map(\.value) }

    /// Adds a reader that is asleep, and gives the edits that wait already, in order.
    func subscribe(_ subscriber: Subscriber) -> (reader: Reader, waiting: [WaitingEdit]) {
        state.withLock { state in
            state.lastReader += 1
            state.subscribers[state.lastReader] = subscriber
            state.asleep.insert(state.lastReader)
            let waiting = state.waiting.values.sorted { $0.number < $1.number }.map(\.edit)
            return (Reader(log: self, number: state.lastReader), waiting)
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
                if let wake = state.subscribers[reader]?.wake { aftermath.wakers.append(wake) }
            }
            state.append(checked, releasing: &aftermath.released)
        }
        return aftermath
    }
}
