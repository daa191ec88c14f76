/// Takes from text what people do not type or do not see: case, accents, vowel marks, width and the shape of quotes.
package enum Folding {
    private enum Script {
        /// Latin, Greek, Cyrillic, Hebrew and Arabic, whose marks are often left out.
        case marked
        /// The scripts of India, Thai and Lao, in which a character grows a scalar at a time as it is typed.
        case stacked
        case other

        init(_ scalar: Unicode.Scalar) {
            switch scalar.value {
            case 0x41...0x2AF, 0x370...0x52F, 0x5D0...0x6FF, 0x750...0x77F, 0x1E00...0x1FFF:
                self = scalar.properties.isAlphabetic ? .marked : .other
            case 0x900...0xEFF: self = .stacked
            default: self = .other
            }
        }
    }

    /// Folds a text, a scalar at a time. Texts that Unicode takes for equal give the same scalars.
    @inline(__always)
    static func fold(_ text: some Sequence<Unicode.Scalar>, emit: (Unicode.Scalar) -> Void) {
        // The last letter waits, as the next scalar may join it.
        var waiting: Unicode.Scalar?
        let plainLetters = plainLetters
        for scalar in text {
            if scalar.value < plainLetters.count, let letter = plainLetters[Int(scalar.value)] {
                if let waiting { emit(waiting) }
                waiting = letter
                continue
            }
            for part in spelling(of: scalar) {
                if let joined = waiting.flatMap({ joining($0, part) }) {
                    waiting = joined
                } else if !isMark(part) || Script(waiting ?? part) != .marked {
                    if let waiting { emit(waiting) }
                    waiting = part
                }
            }
        }
        if let waiting { emit(waiting) }
    }

    /// Adds the UTF-8 of a folded text to `bytes`.
    static func append(_ text: String, to bytes: inout [UInt8]) {
        let start = bytes.count
        guard text.withASCII({ bytes += $0 }) == nil else {
            for index in start..<bytes.count { bytes[index] = lowered(bytes[index]) }
            return
        }
        fold(text.unicodeScalars) { scalar in
            switch scalar.value {
            case ..<0x80: bytes.append(UInt8(scalar.value))
            case ..<0x800:
                bytes.append(UInt8(0xC0 | scalar.value >> 6))
                bytes.append(UInt8(0x80 | scalar.value & 0x3F))
            default: UTF8.encode(scalar) { bytes.append($0) }
            }
        }
    }

    /// The text as it is sorted, and as a query looks in it.
    static func fold(_ text: String) -> String {
        // Safe: the new string has room for each byte, and each is written once.
        let ascii = text.withASCII { bytes in
            String(unsafeUninitializedCapacity: bytes.count) { lower in
                for index in bytes.indices { lower[index] = lowered(bytes[index]) }
                return bytes.count
            }
        }
        if let ascii { return ascii }
        var folded = String.UnicodeScalarView()
        fold(text.unicodeScalars) { folded.append($0) }
        return String(folded)
    }

    /// People's order of text: by its folded bytes, and then by its own.
    package static func precedes(_ first: String, _ second: String) -> Bool {
        let (left, right) = (fold(first), fold(second))
        guard left.hasSameBytes(as: right) else { return left.utf8.lexicographicallyPrecedes(right.utf8) }
        return first.utf8.lexicographicallyPrecedes(second.utf8)
    }

    static func lowered(_ byte: UInt8) -> UInt8 {
        byte &- 0x41 < 26 ? byte | 0x20 : byte
    }

    /// Calls `emit` with the *units* that a search of loaded rows compares `character` as: usually one, and for a
    /// character that takes several keys, one for each key. So the units of a word that is being typed begin those of
    /// the whole word.
    static func units(of character: Character, emit: (Character) -> Void) {
        // A carriage return and a line feed are one character, but two to the byte-wise search.
        guard !character.utf8.allSatisfy({ $0 < 0x80 }) else {
            for byte in character.utf8 { emit(Character(Unicode.Scalar(lowered(byte)))) }
            return
        }
        for folded in fold(String(character)) {
            let scalars = folded.unicodeScalars
            if Script(scalars[scalars.startIndex]) == .stacked {
                for scalar in inCanonicalOrder(scalars) { emit(Character(scalar)) }
            } else if Hangul.holds(scalars[scalars.startIndex]) {
                for scalar in scalars { Hangul.keys(for: scalar).forEach(emit) }
            } else {
                emit(folded)
            }
        }
    }

    static func units(of text: some StringProtocol) -> [Character] {
        var all: [Character] = []
        for character in text { units(of: character) { all.append($0) } }
        return all
    }

    /// What one scalar is spelled as, whatever is next to it.
    static func spelling(of scalar: Unicode.Scalar) -> String.UnicodeScalarView {
        let lower = scalar.properties.changesWhenLowercased ? scalar.properties.lowercaseMapping : String(scalar)
        return lower.unicodeScalars.reduce(into: "") { $0 += spellings[$1] ?? String($1) }.unicodeScalars
    }

    /// For the scalars of the commonest alphabets, the one letter that each folds to, unless it takes more than that.
    private static let plainLetters: [Unicode.Scalar?] = (UInt32(0)..<0x530).map { value in
        guard let letters = Unicode.Scalar(value).map(spelling), letters.count == 1 else { return nil }
        return letters.first.flatMap { isMark($0) ? nil : $0 }
    }

    private static func isMark(_ scalar: Unicode.Scalar) -> Bool { marks.contains { $0.contains(scalar.value) } }

    private static func joining(_ letter: Unicode.Scalar, _ next: Unicode.Scalar) -> Unicode.Scalar? {
        guard ["\u{306}", "\u{3099}", "\u{309A}"].contains(next) else { return Hangul.joining(letter, next) }
        return lettersOfTheirOwn.first { $0.base == letter && $0.mark == next }?.letter
    }

    /// Marks that sit in different places may be stored in either order.
    private static func inCanonicalOrder(_ scalars: Character.UnicodeScalarView) -> [Unicode.Scalar] {
        var run = 0
        let keyed = scalars.map { scalar in
            let place = scalar.properties.canonicalCombiningClass.rawValue
            if place == 0 { run += 1 }
            return (run: run, place: place, scalar: scalar)
        }
        return keyed.sorted { ($0.run, $0.place) < ($1.run, $1.place) }.map(\.scalar)
    }
}

/// A title as a search sees it.
struct FoldedTitle {
    private let title: String
    private(set) var units: [Character] = []
    /// The character of the title that each unit came from.
    private var origins: [String.Index] = []

    init(_ title: String) {
        self.title = title
        for (index, character) in zip(title.indices, title) {
            Folding.units(of: character) {
                units.append($0)
                origins.append(index)
            }
        }
    }

    /// The character that a unit came from, or `nil` if an earlier unit came from it too.
    func character(startingAt unit: Int) -> Character? {
        unit > 0 && origins[unit - 1] == origins[unit] ? nil : title[origins[unit]]
    }

    /// The whole characters that some units came from.
    func range(of units: Range<Int>) -> Range<String.Index> {
        origins[units.lowerBound]..<title.index(after: origins[units.upperBound - 1])
    }
}
