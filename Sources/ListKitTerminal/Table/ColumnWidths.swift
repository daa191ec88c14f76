/// Shares a line's cells among a table's columns.
struct ColumnWidths {
    /// What one column could do with, from the most down.
    struct Need {
        let index: Int
        let priority: Int
        let natural: Int
        /// With its prose shortened a little, as where others can be scrolled to.
        let roomy: Int
        /// With its prose shortened as far as it stays worth reading, and its names whole.
        let tight: Int
        let least: Int
    }

    /// The cells between two columns.
    static let gap: Int = 2

    private(set) var kept: [Need]
    private let available: Int

    init(_ needs: [Need], in available: Int) {
        kept = needs
        self.available = available
    }

    func fits(_ floor: (Need) -> Int) -> Bool { spare(kept.map(floor)) >= 0 }

    /// Drops columns until the rest fit, but none of the first `count`.
    mutating func drop(until floor: (Need) -> Int, keeping count: Int) {
        while !fits(floor), let last = kept.indices.dropFirst(count).reversed().min(by: isLessWanted) {
            kept.remove(at: last)
        }
    }

    /// A width for each column that is kept. The widest are narrowed first.
    var widths: [Int] {
        guard let floor = [\Need.roomy, \.tight, \.least].first(where: { path in fits { $0[keyPath: path] } }) else {
            return [max(0, available)]
        }
        func widths(cappedAt cap: Int) -> [Int] { kept.map { min($0.natural, max(cap, $0[keyPath: floor])) } }
        var low = 0
        var high = kept.map(\.natural).max() ?? 0
        while low < high {
            let middle = (low + high + 1) / 2
            if spare(widths(cappedAt: middle)) >= 0 { low = middle } else { high = middle - 1 }
        }
        var left = spare(widths(cappedAt: low))
        return zip(widths(cappedAt: low), widths(cappedAt: low + 1)).map { narrow, wide in
            guard wide > narrow, left > 0 else { return narrow }
            left -= 1
            return wide
        }
    }

    private func isLessWanted(_ first: Int, _ second: Int) -> Bool { kept[first].priority < kept[second].priority }

    private func spare(_ widths: [Int]) -> Int { available - widths.reduce(0, +) - Self.gap * (widths.count - 1) }
}
