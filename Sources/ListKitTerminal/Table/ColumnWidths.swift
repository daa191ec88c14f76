/// Shares a line's cells among a table's columns.
enum ColumnWidths {
    /// The cells between two columns.
    static let gap: Int = 2

    /// Narrows the widest columns first, down to their minimums, and then drops columns from the end.
    ///
    /// - Returns: A width for each column that is kept. The first always is.
    static func fit(_ natural: [Int], minimums: [Int], into available: Int?) -> [Int] {
        guard let available, !natural.isEmpty else { return natural }
        var count = natural.count
        func widths(cappedAt cap: Int) -> [Int] {
            zip(natural, minimums).prefix(count).map { min($0, max(cap, $1)) }
        }
        func spare(cappedAt cap: Int) -> Int {
            available - widths(cappedAt: cap).reduce(0, +) - gap * (count - 1)
        }
        while count > 1, spare(cappedAt: 1) < 0 { count -= 1 }
        guard spare(cappedAt: 1) >= 0 else { return [max(0, available)] }

        var low = 1
        var high = max(1, natural.max() ?? 1)
        while low < high {
            let middle = (low + high + 1) / 2
            if spare(cappedAt: middle) >= 0 { low = middle } else { high = middle - 1 }
        }
        var left = spare(cappedAt: low)
        return zip(widths(cappedAt: low), widths(cappedAt: low + 1)).map { narrow, wide in
            guard wide > narrow, left > 0 else { return narrow }
            left -= 1
            return wide
        }
    }
}
