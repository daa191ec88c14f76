/// A number to sort by, with the index of what it stands for.
struct SortWord {
    var word: UInt64
    let index: Int32
}

extension [SortWord] {
    /// Sorts a range, in which the indices must ascend, by word and then by index. O(n) for each byte that varies.
    mutating func sortByWord(in range: Range<Int>) {
        guard range.count > 200 else { return self[range].sort { ($0.word, $0.index) < ($1.word, $1.index) } }
        let first = self[range.lowerBound].word
        var varying = self[range].reduce(0) { $0 | ($1.word ^ first) }
        let digitBits = range.count > 1 << 15 ? 11 : 8
        var from = range == indices ? exchange(&self, with: []) : Array(self[range])
        var to = from
        while varying != 0 {
            let shift = varying.trailingZeroBitCount
            from.distribute(into: &to, byBits: digitBits, from: shift)
            swap(&from, &to)
            varying &= ~0 << (shift + digitBits)
        }
        if isEmpty { self = from } else { replaceSubrange(range, with: from) }
    }

    /// One pass of a counting sort.
    private func distribute(into sorted: inout [SortWord], byBits bits: Int, from shift: Int) {
        let mask = 1 << bits - 1
        func digit(_ entry: SortWord) -> Int { Int(truncatingIfNeeded: entry.word &>> UInt64(shift)) & mask }
        var starts = [Int](repeating: 0, count: mask + 1)
        for entry in self { starts[digit(entry)] &+= 1 }
        var total = 0
        for digit in starts.indices { total += exchange(&starts[digit], with: total) }
        for entry in self {
            sorted[starts[digit(entry)]] = entry
            starts[digit(entry)] &+= 1
        }
    }
}

/// Texts that lie end to end, to be sorted by their bytes.
struct SortTexts {
    private var bytes: [UInt8] = []
    private var starts: [Int] = [0]

    var count: Int { starts.count - 1 }
    var isASCII: Bool { bytes.reduce(0, |) < 0x80 }

    subscript(index: Int) -> String { String(decoding: bytes[starts[index]..<starts[index + 1]], as: UTF8.self) }

    mutating func append(_ text: consuming String) {
        // Safe: the bytes are copied before the closure ends.
        text.withUTF8 { bytes += $0 }
        starts.append(bytes.count)
    }

    mutating func append(folding text: String) {
        Folding.append(text, to: &bytes)
        starts.append(bytes.count)
    }

    /// The indices of the texts in order, with ties in theirs. It sorts by the first few bytes, then each run of ties
    /// by the next few. `breakTie` may reorder each run of equal texts.
    mutating func sorted(descending: Bool, breakTie: (inout [SortWord], Range<Int>) -> Void = { _, _ in }) -> [SortWord]
    {
        bytes += repeatElement(0, count: 8)
        defer { bytes.removeLast(8) }
        let flip: UInt64 = descending ? .max : 0
        var order = (0..<Int32(count)).map { SortWord(word: 0, index: $0) }
        var unsorted = [(range: order.indices, offset: 0)]
        while let (range, offset) = unsorted.popLast() {
            // Gathered apart from the writes, so that the cache misses overlap.
            let words = order[range].map {
                SortWord(word: word(of: Int($0.index), from: offset) ^ flip, index: $0.index)
            }
            order.replaceSubrange(range, with: words)
            order.sortByWord(in: range)
            var start = range.lowerBound
            while start < range.upperBound {
                let word = order[start].word
                let end = (start..<range.upperBound).first { order[$0].word != word } ?? range.upperBound
                if end - start > 1 {
                    let goesOn = (word ^ flip) & 0xFF == 8
                    if goesOn { unsorted.append((start..<end, offset + 7)) } else { breakTie(&order, start..<end) }
                }
                start = end
            }
        }
        return order
    }

    /// Seven bytes of a text, and then how many it has from there, up to 8.
    private func word(of index: Int, from offset: Int) -> UInt64 {
        let start = starts[index] + offset
        let length = starts[index + 1] - start
        // Safe: a text is followed by at least eight bytes.
        let loaded = bytes.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: start, as: UInt64.self) }.bigEndian
        return loaded & ~(UInt64.max &>> UInt64(8 * min(length, 7))) | UInt64(min(length, 8))
    }
}

extension Int64 {
    var sortWord: UInt64 { UInt64(bitPattern: self) ^ (1 << 63) }
}

extension Double {
    /// NaN has none. Adding 0 makes -0 the same as 0.
    var sortWord: UInt64? { isNaN ? nil : self < 0 ? ~bitPattern : (self + 0).bitPattern | 1 << 63 }
}
