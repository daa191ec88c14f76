/// A persistent hash table of positive numbers. It stores hashes; the caller compares the keys.
///
/// It probes in steps of 17, not 1, so that the neighbouring hashes of consecutive ids do not pile up.
struct SlotTable: Sendable {
    private struct Cell: PageElement {
        static var blank: Cell { Cell() }
        static var pageBits: Int { 6 }

        var hash: UInt32 = 0
        var slot: Slot = 0
    }

    private var cells: PagedArray<Cell> = PagedArray()
    private var mask: Int = 63
    private(set) var count: Int = 0

    static var step: Int { 17 }
    /// The inverse of `step` modulo 2^32, which turns a distance in cells into one in probes.
    private static var inverseStep: Int { Int(truncatingIfNeeded: 0xF0F0_F0F1 as UInt32) }

    @inline(__always)
    func first(hash: UInt32, where isWanted: (Slot) -> Bool) -> Slot? {
        var position = home(hash)
        while true {
            let cell = cells[position]
            if cell.slot == 0 { return nil }
            if cell.hash == hash, isWanted(cell.slot) { return cell.slot }
            position = after(position)
        }
    }

    mutating func insert(_ slot: Slot, hash: UInt32) {
        reserve(count + 1)
        place(Cell(hash: hash, slot: slot))
        count += 1
    }

    mutating func remove(_ slot: Slot, hash: UInt32) {
        var gap = home(hash)
        while cells[gap].slot != slot {
            guard cells[gap].slot != 0 else { return }
            gap = after(gap)
        }
        // Later cells shift back into the gap, so that no tombstones build up.
        var position = after(gap)
        while cells[position].slot != 0 {
            let cell = cells[position]
            if probes(from: home(cell.hash), to: position) >= probes(from: gap, to: position) {
                cells[gap] = cell
                gap = position
            }
            position = after(position)
        }
        cells[gap] = Cell()
        count -= 1
    }

    @inline(__always)
    mutating func reserve(_ capacity: Int) {
        if capacity * 10 > mask * 7 { grow(toHold: capacity) }
    }

    private mutating func grow(toHold capacity: Int) {
        let old = cells
        let oldPages = count == 0 ? 0 : (mask + 1) / old.pageSize
        while capacity * 10 > mask * 7 { mask = mask * 2 + 1 }
        cells = PagedArray()
        for page in 0..<oldPages {
            for cell in old.page(page) where cell.slot != 0 { place(cell) }
        }
    }

    private mutating func place(_ cell: Cell) {
        var position = home(cell.hash)
        while cells[position].slot != 0 { position = after(position) }
        cells[position] = cell
    }

    private func home(_ hash: UInt32) -> Int { Int(truncatingIfNeeded: hash) & mask }

    private func after(_ position: Int) -> Int { (position &+ Self.step) & mask }

    private func probes(from start: Int, to end: Int) -> Int { ((end &- start) &* Self.inverseStep) & mask }
}
