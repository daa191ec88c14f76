/// A search text without its case and accents, ready to be looked for in many titles.
///
/// ASCII titles are searched as bytes, eight at a time. Others are compared character by character, which is what makes
/// the normal forms equal. Both ways give the same answers.
final class FoldedText: Sendable {
    private let characters: [Character]
    /// The same as bytes, if it is all ASCII.
    private let ascii: [UInt8]?

    init(_ text: String) {
        var characters: [Character] = []
        for character in text { LatinFolding.fold(character) { characters.append($0) } }
        let bytes = characters.compactMap(\.asciiValue)
        self.characters = characters
        self.ascii = bytes.count == characters.count ? bytes : nil
    }

    func occurs(in title: String) -> Bool {
        var title = title
        // Safe: the buffer is only read, within its bounds, inside the call.
        let quick: Bool? = title.withUTF8 { bytes in
            guard Self.isASCII(bytes) else { return nil }
            return ascii.map { Self.find($0, in: bytes) } ?? false
        }
        return quick ?? !ranges(in: title).isEmpty
    }

    /// Each place where the text occurs, without overlaps, in whole characters of `title`.
    func ranges(in title: String) -> [Range<String.Index>] {
        var folded: [Character] = []
        var origins: [String.Index] = []
        for (index, character) in zip(title.indices, title) {
            LatinFolding.fold(character) {
                folded.append($0)
                origins.append(index)
            }
        }
        var ranges: [Range<String.Index>] = []
        var start = 0
        while !characters.isEmpty, start + characters.count <= folded.count {
            let end = start + characters.count
            guard folded[start] == characters[0], folded[start..<end].elementsEqual(characters) else {
                start += 1
                continue
            }
            ranges.append(origins[start]..<title.index(after: origins[end - 1]))
            start = origins[end...].firstIndex { $0 != origins[end - 1] } ?? origins.count
        }
        return ranges
    }

    private static func isASCII(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
        var seen: UInt8 = 0
        for byte in bytes { seen |= byte }
        return seen < 0x80
    }

    private static func find(_ needle: [UInt8], in bytes: UnsafeBufferPointer<UInt8>) -> Bool {
        guard let first = needle.first, let last = needle.last else { return true }
        let starts = bytes.count - needle.count + 1
        func occurs(at start: Int) -> Bool {
            var length = 0
            while length < needle.count, LatinFolding.lowered(bytes[start + length]) == needle[length] { length += 1 }
            return length == needle.count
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
