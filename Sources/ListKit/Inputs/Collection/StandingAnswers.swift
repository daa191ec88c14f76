/// The answers that a collection keeps up: those of the queries that lists have open, and of others that were read
/// lately. A write reaches only those that its row may pass.
struct StandingAnswers: Sendable {
    private struct Kept: Sendable {
        let query: QueryKey
        var answer: StandingAnswer
        var wasRead: Bool = true
    }

    /// A sweep is due after this many new answers or writes, or more where many queries are open.
    private static var sweepInterval: (answers: Int, writes: Int) { (64, 50_000) }

    private var kept: [Int: Kept] = [:]
    private var numbers: [QueryKey: Int] = [:]
    private var index: QueryIndex = QueryIndex()
    private var lastNumber: Int = 0
    private var untilSweep: (answers: Int, writes: Int) = sweepInterval

    var count: Int { kept.count }

    mutating func read<Value>(_ query: QueryKey, _ read: (StandingAnswer) -> Value?) -> Value? {
        guard let position = numbers[query].flatMap(kept.index(forKey:)) else { return nil }
        kept.values[position].wasRead = true
        return read(kept.values[position].answer)
    }

    mutating func keep(_ answer: StandingAnswer, to query: QueryKey, releasing released: inout [any Sendable]) {
        if let old = numbers[query] { remove(old, releasing: &released) }
        lastNumber += 1
        numbers[query] = lastNumber
        kept[lastNumber] = Kept(query: query, answer: answer)
        index.add(answer.test, as: lastNumber)
        untilSweep.answers -= 1
    }

    mutating func replace(_ old: ItemBox?, with new: ItemBox?) {
        for number in index.queries(for: old, or: new) { kept[number]?.answer.replace(old, with: new) }
        untilSweep.writes -= 1
    }

    /// Gives up the answers that no list has open, and that no one has read since the last sweep. Amortized O(1).
    mutating func sweepIfDue(sparing isOpen: (QueryKey) -> Bool, releasing released: inout [any Sendable]) {
        guard untilSweep.answers <= 0 || untilSweep.writes <= 0 else { return }
        var openCount = 0
        for number in Array(kept.keys) {
            if kept[number].map({ isOpen($0.query) }) == true {
                openCount += 1
            } else if kept[number]?.wasRead == false {
                remove(number, releasing: &released)
            }
            kept[number]?.wasRead = false
        }
        untilSweep = (max(Self.sweepInterval.answers, openCount / 8), max(Self.sweepInterval.writes, openCount))
    }

    private mutating func remove(_ number: Int, releasing released: inout [any Sendable]) {
        guard let old = kept.removeValue(forKey: number) else { return }
        numbers[old.query] = nil
        index.remove(number)
        released.append(old)
    }
}
