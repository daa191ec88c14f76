/// A dictionary whose copies share all but the few small parts that differ. So a write costs O(log n) even while a
/// snapshot holds the old one, where a `Dictionary` would be copied whole.
struct SharingDictionary<Key: Hashable & Sendable, Value: Sendable>: Sendable {
    /// A leaf with more entries than this is split by the next bits of their hashes.
    private static var leafLimit: Int { 64 }
    private static var bitsForEachLevel: Int { 4 }

    /// One of these is empty.
    private var leaf: [Key: Value] = [:]
    private var branches: [SharingDictionary] = []
    private(set) var count: Int = 0

    var isEmpty: Bool { count == 0 }

    /// In no order. The depth is at most that of a hash.
    var keys: [Key] { branches.isEmpty ? Array(leaf.keys) : branches.flatMap(\.keys) }

    subscript(key: Key) -> Value? {
        get { branches.isEmpty ? leaf[key] : value(for: key, hash: key.hashValue) }
        set { set(newValue, for: key, hash: key.hashValue, shift: 0) }
    }

    private func value(for key: Key, hash: Int, shift: Int = 0) -> Value? {
        guard !branches.isEmpty else { return leaf[key] }
        return branches[Self.branch(of: hash, at: shift)].value(
            for: key, hash: hash, shift: shift + Self.bitsForEachLevel)
    }

    private mutating func set(_ value: Value?, for key: Key, hash: Int, shift: Int) {
        guard branches.isEmpty else {
            let branch = Self.branch(of: hash, at: shift)
            count -= branches[branch].count
            branches[branch].set(value, for: key, hash: hash, shift: shift + Self.bitsForEachLevel)
            count += branches[branch].count
            return
        }
        StepCounter.add(leaf.count / 8)
        leaf[key] = value
        count = leaf.count
        guard count > Self.leafLimit, shift < Int.bitWidth else { return }
        branches = Array(repeating: SharingDictionary(), count: 1 << Self.bitsForEachLevel)
        count = 0
        for (key, value) in exchange(&leaf, with: [:]) { set(value, for: key, hash: key.hashValue, shift: shift) }
    }

    private static func branch(of hash: Int, at shift: Int) -> Int { (hash >> shift) & (1 << bitsForEachLevel - 1) }
}
