/// The events that the lists on one route have yet to read. They are kept once, however many lists there are.
///
/// A reader is *asleep* when it has read them all, and the next event wakes it, once. So a burst costs the writer the
/// same for any number of readers. A reader that falls further behind than the channel reaches reads one
/// invalidation, and of all else only what no reload would make up for: the outbox's events, and the removals, which end
/// the selection of their rows.
struct FeedChannel: Sendable {
    /// How many removals a list that is too far behind still hears of.
    private static var removalLimit: Int { 100_000 }

    /// `nil` for the lists that hear everything.
    let test: RouteTest?
    private(set) var events: [FeedEvent] = []
    /// How many events there have been.
    private var end: Int = 0
    /// How far behind a reader may be. The writes of one call count as one.
    private var reach: Int = FeedLog.limit
    private var asleep: Set<Int> = []
    /// For each reader that is awake, the first event that it has not read.
    private var places: [Int: Int] = [:]
    /// The removals and the outbox's events since some reader last read, each with its number.
    private var lasting: [(number: Int, event: FeedEvent)] = []

    init(_ route: FeedRoute?) {
        test = route.map(RouteTest.init)
    }

    var readers: [Int] { Array(asleep) + places.keys }
    var isEmpty: Bool { asleep.isEmpty && places.isEmpty }

    func hasUnread(_ reader: Int) -> Bool { places[reader] != nil }

    mutating func add(_ reader: Int) { asleep.insert(reader) }

    mutating func remove(_ reader: Int, releasing released: inout [any Sendable]) {
        _ = read(reader, releasing: &released)
        asleep.remove(reader)
    }

    func unread(by reader: Int) -> [FeedEvent] {
        guard let place = places[reader] else { return [] }
        guard end - place > min(reach, events.count) else { return Array(events.suffix(end - place)) }
        return lasting.filter { $0.number >= place }.map(\.event) + [.invalidation]
    }

    mutating func read(_ reader: Int, releasing released: inout [any Sendable]) -> [FeedEvent] {
        let unread = unread(by: reader)
        guard places.removeValue(forKey: reader) != nil else { return [] }
        asleep.insert(reader)
        if places.isEmpty {
            released += [exchange(&events, with: []), exchange(&lasting, with: [])]
            reach = FeedLog.limit
        }
        return unread
    }

    /// Adds the events of one call, and returns the readers to wake.
    mutating func append(_ new: [FeedEvent], releasing released: inout [any Sendable]) -> Set<Int> {
        // A reader that has yet to read the last event will count again anyway.
        let isRepeat = new.count == 1 && new[0].isRecount && asleep.isEmpty && events.last?.isRecount == true
        guard !isEmpty, !isRepeat else { return [] }
        let woken = exchange(&asleep, with: [])
        for reader in woken { places[reader] = end }
        for (offset, event) in new.enumerated() where event.isRemoval || event.isOfOutbox {
            lasting.append((end + offset, event))
        }
        events += new
        end += new.count
        reach = max(reach, FeedLog.limit + new.count - 1)
        trim(releasing: &released)
        return woken
    }

    private mutating func trim(releasing released: inout [any Sendable]) {
        if events.count >= 2 * reach { released.append(exchange(&events, with: Array(events.suffix(reach)))) }
        // An outbox has every list read at once, so few of these are ever its own.
        guard lasting.count >= 2 * Self.removalLimit else { return }
        let kept = lasting.dropLast(Self.removalLimit).filter(\.event.isOfOutbox)
        released.append(exchange(&lasting, with: kept + lasting.suffix(Self.removalLimit)))
    }
}
