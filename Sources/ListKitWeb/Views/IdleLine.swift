import ListKit

/// The views that no client is connected to, from the one that was used longest ago. Each call is amortized O(1).
struct IdleLine {
    /// An entry counts only while its turn is the view's latest.
    private var entries: Queue<(id: String, turn: Int)> = Queue()
    private var turns: [String: Int] = [:]
    private var lastTurn: Int = 0

    /// Puts a view last, whether or not it was in line.
    mutating func append(_ id: String) {
        lastTurn += 1
        turns[id] = lastTurn
        entries.append((id, lastTurn))
        guard entries.count > 2 * turns.count + 16 else { return }
        entries = Queue()
        for (id, turn) in turns.sorted(by: { $0.value < $1.value }) { entries.append((id, turn)) }
    }

    mutating func remove(_ id: String) { turns[id] = nil }

    mutating func popFirst() -> String? {
        while let (id, turn) = entries.popFirst() {
            guard turns[id] == turn else { continue }
            turns[id] = nil
            return id
        }
        return nil
    }
}
