/// A search text without its case and accents, ready to be looked for in many titles.
///
/// ASCII titles are searched as bytes, 16 at a time. Others are compared character by character, which is what makes
/// the normal forms equal. Both ways give the same answers.
final class FoldedText: Sendable {
    private let characters: [Character]
    /// The same as bytes, if it is all ASCII.
    private let ascii: [UInt8]?

    init(_ text: String) {
        var characters: [Character] = []
        for character: Character in text { LatinFolding.fold(character) { characters.append($0) } }
        let bytes: [UInt8] = characters.compactMap(\.asciiValue)
        self.characters = characters
        self.ascii = bytes.count == characters.count ? bytes : nil
    }

    func occurs(in title: String) -> Bool {
        var title: String = title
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
        for (index, character): (String.Index, Character) in zip(title.indices, title) {
            LatinFolding.fold(character) {
                folded.append($0)
                origins.append(index)
            }
        }
        var ranges: [Range<String.Index>] = []
        var start: Int = 0
        while !characters.isEmpty, start + characters.count <= folded.count {
            let end: Int = start + characters.count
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
        for byte: UInt8 in bytes { seen |= byte }
        return seen < 0x80
    }

    private static func find(_ needle: [UInt8], in bytes: UnsafeBufferPointer<UInt8>) -> Bool {
        guard let first: UInt8 = needle.first, let last: UInt8 = needle.last else { return true }
        let starts: Int = bytes.count - needle.count + 1
        let raw: UnsafeRawBufferPointer = UnsafeRawBufferPointer(bytes)
        var start: Int = 0
        while start < starts {
            // Setting bit 5 lowers a letter. It also confuses some signs, but the exact check follows.
            if start + 16 <= starts {
                // Safe: both loads end at or before `starts + needle.count - 1`, the end of the buffer.
                let heads: SIMD16<UInt8> = raw.loadUnaligned(fromByteOffset: start, as: SIMD16<UInt8>.self)
                let tails: SIMD16<UInt8> = raw.loadUnaligned(
                    fromByteOffset: start + needle.count - 1, as: SIMD16<UInt8>.self)
                if !any(((heads | 0x20) .== (first | 0x20)) .& ((tails | 0x20) .== (last | 0x20))) {
                    start += 16
                    continue
                }
            }
            for candidate: Int in start..<min(start + 16, starts) where bytes[candidate] | 0x20 == first | 0x20 {
                var length: Int = 0
                while length < needle.count, LatinFolding.lowered(bytes[candidate + length]) == needle[length] {
                    length += 1
                }
                if length == needle.count { return true }
            }
            start += 16
        }
        return false
    }
}
