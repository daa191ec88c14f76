/// Gives each distinct pair of a parent and a name the next number, counting from zero. Names compare as bytes.
///
/// The names lie end to end in one array, so adding one allocates nothing of its own.
struct NameTable {
    private struct Record {
        let parent: Int32
        let end: UInt32
    }

    /// A place in the open-addressed index. With the hash at hand, a probe or a resize reads no names.
    private struct Slot {
        var hash: UInt32 = 0
        var number: Int32 = -1
    }

    private var names: [UInt8] = []
    private var records: [Record] = []
    private var slots: [Slot] = Array(repeating: Slot(), count: 64)
    // Random, so that no input can be prepared to collide.
    private let seed: UInt64 = .random(in: 0...UInt64.max)

    var count: Int { records.count }

    /// The number of this name under this parent, which is `count` if the pair is new.
    mutating func number(of name: Bytes, under parent: Int? = nil) -> Int {
        let parent = Int32(parent ?? -1)
        let hash = hash(name, parent)
        let mask = slots.count - 1
        var index = Int(hash) & mask
        while slots[index].number >= 0 {
            let number = Int(slots[index].number)
            if slots[index].hash == hash, records[number].parent == parent, isName(name, of: number) { return number }
            index = (index + 1) & mask
        }
        slots[index] = Slot(hash: hash, number: Int32(records.count))
        names.append(contentsOf: name)
        records.append(Record(parent: parent, end: UInt32(names.count)))
        if records.count * 3 > slots.count * 2 { grow() }
        return records.count - 1
    }

    func isName(_ name: Bytes, of number: Int) -> Bool {
        names.withBytes { $0.part(range(of: number)).equals(name) }
    }

    func name(of number: Int) -> [UInt8] {
        Array(names[range(of: number)])
    }

    func parent(of number: Int) -> Int? {
        records[number].parent < 0 ? nil : Int(records[number].parent)
    }

    private func range(of number: Int) -> Range<Int> {
        (number == 0 ? 0 : Int(records[number - 1].end))..<Int(records[number].end)
    }

    private mutating func grow() {
        var larger = Array(repeating: Slot(), count: slots.count * 2)
        let mask = larger.count - 1
        for slot in slots where slot.number >= 0 {
            var index = Int(slot.hash) & mask
            while larger[index].number >= 0 { index = (index + 1) & mask }
            larger[index] = slot
        }
        slots = larger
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
