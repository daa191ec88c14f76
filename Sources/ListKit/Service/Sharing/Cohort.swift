/// Live lists that are in the same state, and so take each change once between them.
///
/// A hidden list, the *leader*, follows the feed and asks the source. Each member only hands on the leader's updates. A
/// list joins at the end of a commit that leaves it at rest, with nothing of its own. Before any other commit it leaves,
/// with a copy of the leader's state. So no code but this has to know whether a list is a member.
///
/// Locks are taken in this order: a member's state, the leader's, the member's seat, and the cohort's own.
final class Cohort: Sendable {
    /// All but their rows that lists must have in common.
    struct Key: Hashable, Sendable {
        let source: ListSource.Identity
        let options: ListOptions.SharingKey
        let question: Question
        /// `String` takes some texts for equal that a database does not.
        let text: FieldValue
        let window: Range<Int>?
        let visibleRows: Range<Int>?
    }

    /// One list's membership. One that comes back has another.
    struct Seat: Sendable {
        let cohort: Cohort
        let number: Int
    }

    private struct Member: Sendable {
        let number: Int
        weak var list: ListService?
    }

    private struct State: Sendable {
        /// In the order of their numbers.
        var members: [Member] = []
        var lastNumber: Int = 0
        /// What the members show.
        var frame: Frame
        /// The update after which the visible rows were last reported.
        var reportedAt: Int?
        var tokens: [SinkToken] = []
    }

    let key: Key
    let leader: ListService
    private let state: Locked<State>

    /// `leader` must not have been given anything to do yet.
    init(_ key: Key, leader: ListService) {
        self.key = key
        self.leader = leader
        state = Locked(State(frame: leader.snapshot.frame))
        let faults = leader.diagnostics.sink { [weak self] fault in
            for member in self?.state.withLock({ $0.members }) ?? [] { member.list?.announce(.diagnostic(fault)) }
        }
        state.withLock { $0.tokens = [faults] }
    }

    var frame: Frame { state.withLock { $0.frame } }

    func keep(_ token: SinkToken) { state.withLock { $0.tokens.append(token) } }

    /// Adds a member, unless the others have gone on from `frame`.
    func add(_ list: ListService, showing frame: Frame) -> Seat? {
        state.withLock { state in
            guard state.frame === frame else { return nil }
            state.lastNumber += 1
            state.members.append(Member(number: state.lastNumber, list: list))
            return Seat(cohort: self, number: state.lastNumber)
        }
    }

    func remove(_ seat: Seat) {
        state.withLock { state in
            let index = state.members.indices.firstFailing { state.members[$0].number < seat.number }
            state.members.remove(at: index)
        }
    }

    /// Takes a member's report, if it is of the rows that all have on screen. The leader hears of one for each update.
    func report(_ rows: Range<Int>) -> Bool {
        guard rows == key.visibleRows else { return false }
        let isNew = state.withLock {
            exchange(&$0.reportedAt, with: $0.frame.contents.stamp) != $0.frame.contents.stamp
        }
        if isNew { leader.reportVisibleRows(rows) }
        return true
    }

    /// Gives every member an update within the leader's commit, so that no observer of one keeps it from another.
    ///
    /// - Returns: The members, whose observers are to be called once no lock is held.
    func handOn(_ update: ListUpdate, releasing released: inout [any Sendable]) -> [ListService] {
        let members = state.withLock { state in
            released.append(exchange(&state.frame, with: update.snapshot.frame))
            return state.members
        }
        return members.compactMap { member in
            let list = member.list
            list?.take(update, as: Seat(cohort: self, number: member.number))
            return list
        }
    }
}
