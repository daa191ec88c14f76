/// A search text that a title must hold in one piece, ready to be looked for in many titles.
///
/// ASCII titles are searched as bytes, eight at a time. Others are compared unit by unit. Both ways give the same
/// answers.
final class FoldedText: Sendable {
    /// Without the space that ends a word.
    private let units: [Character]
    /// The same as bytes, if it is all ASCII.
    private let ascii: [UInt8]?
    /// Whether the text ends with a space, as a keyboard adds to a whole word. Any end of a word will do for it.
    private let endsWord: Bool

    init(_ text: String) {
        let all = Folding.units(of: SearchWords.unquoted(text))
        endsWord = all.count > 1 && all.last == " " && all[all.count - 2] != " "
        units = all.dropLast(endsWord ? 1 : 0)
        let bytes = units.compactMap(\.asciiValue)
        ascii = bytes.count == units.count ? bytes : nil
    }

    /// Whether every title that holds this text holds `other` too.
    func narrows(_ other: FoldedText) -> Bool {
        units.starts(with: other.units + (other.endsWord ? [" "] : []))
    }

    func occurs(in title: String) -> Bool {
        let quick = title.withASCII { bytes in ascii.map { find($0, in: bytes) } ?? false }
        return quick ?? (units.isEmpty || !ranges(in: title).isEmpty)
    }

    /// Each place where the text occurs, without overlaps, in whole characters of `title`.
    func ranges(in title: String) -> [Range<String.Index>] {
        let folded = FoldedTitle(title)
        var ranges: [Range<String.Index>] = []
        for start in stride(from: 0, through: folded.units.count - units.count, by: 1)
        where folded.units[start...].first == units.first && folded.units[start...].starts(with: units) {
            let end = start + units.count
            let next = folded.units[end...].first
            // A match may begin inside an "ß", but not with the last consonant of a syllable.
            guard end > start, units[0].isASCII || folded.character(startingAt: start) != nil,
                !endsWord || next?.isAlphanumeric != true
            else { continue }
            let range = folded.range(of: start..<end + (endsWord && next == " " ? 1 : 0))
            if range.lowerBound >= ranges.last?.upperBound ?? range.lowerBound { ranges.append(range) }
        }
        return ranges
    }

    private func find(_ needle: [UInt8], in bytes: UnsafeBufferPointer<UInt8>) -> Bool {
        guard let first = needle.first, let last = needle.last else { return true }
        let starts = bytes.count - needle.count + 1
        func occurs(at start: Int) -> Bool {
            var length = 0
            while length < needle.count, Folding.lowered(bytes[start + length]) == needle[length] { length += 1 }
            guard length == needle.count else { return false }
            return !endsWord || start == starts - 1 || !Character(Unicode.Scalar(bytes[start + length])).isAlphanumeric
        }
        guard starts >= 8 else { return (0..<max(starts, 0)).contains(where: occurs) }
        let ones: UInt64 = 0x0101_0101_0101_0101
        // Zero in each of eight bytes that may be `byte`. Setting bit 5 lowers a letter. It also confuses some signs,
        // but the exact check follows.
        func difference(from byte: UInt8, at offset: Int) -> UInt64 {
            // Safe: no load ends after `starts + needle.count - 1`, the end of the buffer.
            let word = UnsafeRawBufferPointer(bytes).loadUnaligned(fromByteOffset: offset, as: UInt64.self)
            return (word.littleEndian ^ ones &* UInt64(byte)) & ~(ones &* 0x20)
        }
        for step in 0..<(starts + 7) / 8 {
            let start = min(step * 8, starts - 8)
            let both = difference(from: first, at: start) | difference(from: last, at: start + needle.count - 1)
            var candidates = (both &- ones) & ~both & (ones &* 0x80)
            while candidates != 0 {
                if occurs(at: start + candidates.trailingZeroBitCount / 8) { return true }
                candidates &= candidates - 1
            }
        }
        return false
    }
}

extension Character {
    /// Whether it is part of a word. A mark that stands alone is a unit of one.
    var isAlphanumeric: Bool {
        isLetter || isNumber || unicodeScalars.first?.properties.isGraphemeExtend == true
    }
}

extension String {
    /// Lends the bytes if they are all ASCII, and otherwise gives `nil`.
    @inline(__always)
    func withASCII<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result? {
        var text = self
        // Safe: the buffer is only read, within its bounds, inside the call.
        return text.withUTF8 { bytes in
            var seen: UInt8 = 0
            for byte in bytes { seen |= byte }
            return seen < 0x80 ? body(bytes) : nil
        }
    }
}
