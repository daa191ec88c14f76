import ListKit

/// Gives each distinct pair of a parent and a name the next number, counting from zero. Names compare as bytes.
///
/// The names lie end to end in one array, so adding one allocates nothing of its own.
struct NameTable {
    private struct Record {
        let parent: Int32
        let end: UInt32
    }

    private var names: [UInt8] = []
    private var records: [Record] = []
    private var table: IndexTable = IndexTable()
    // Random, so that no input can be prepared to collide.
    private let seed: UInt64 = .random(in: 0...UInt64.max)

    var count: Int { records.count }

    /// The number of this name under this parent, which is `count` if the pair is new.
    mutating func number(of name: Bytes, under parent: Int? = nil) -> Int {
        let hash = hash(name, Int32(index: parent))
        if let known = find(name, under: Int32(index: parent), hash: hash) { return known }
        table.insert(records.count, hash: hash)
        return addUnlisted(name, under: parent)
    }

    func existingNumber(of name: Bytes, under parent: Int?) -> Int? {
        find(name, under: Int32(index: parent), hash: hash(name, Int32(index: parent)))
    }

    /// Takes the next number for a name that is never to be looked up.
    mutating func addUnlisted(_ name: Bytes, under parent: Int?) -> Int {
        names.append(contentsOf: name)
        records.append(Record(parent: Int32(index: parent), end: UInt32(names.count)))
        return records.count - 1
    }

    private func find(_ name: Bytes, under parent: Int32, hash: UInt32) -> Int? {
        table.first(hash: hash) { records[$0].parent == parent && isName(name, of: $0) }
    }

    func isName(_ name: Bytes, of number: Int) -> Bool {
        names.withBytes { $0.part(range(of: number)).equals(name) }
    }

    func name(of number: Int) -> [UInt8] {
        Array(names[range(of: number)])
    }

    func parent(of number: Int) -> Int? {
        records[number].parent.index
    }

    private func range(of number: Int) -> Range<Int> {
        (number == 0 ? 0 : Int(records[number - 1].end))..<Int(records[number].end)
    }

    private func hash(_ name: Bytes, _ parent: Int32) -> UInt32 {
        func mix(_ value: UInt64) -> UInt64 {
            let product = value.multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
            return product.high ^ product.low
        }
        var state = mix(seed ^ UInt64(UInt32(bitPattern: parent)) ^ UInt64(name.count) << 32)
        var word: UInt64 = 0
        for (offset, byte) in name.enumerated() {
            word = word << 8 | UInt64(byte)
            if offset & 7 == 7 {
                state = mix(state ^ word)
                word = 0
            }
        }
        return UInt32(truncatingIfNeeded: mix(mix(state ^ word)))
    }
}
