/// How many terminal cells text takes.
///
/// The C library's `wcwidth` is no help: it depends on the locale, and sees one scalar at a time.
enum CellWidth {
    static func of(_ text: Substring) -> Int {
        if text.utf8.allSatisfy({ $0 < 0x80 }) { return text.utf8.count }
        // Guides are on every line of a tree, and finding graphemes is slow.
        if text.unicodeScalars.allSatisfy(isLatinOrBoxDrawing) { return text.unicodeScalars.count }
        return text.reduce(0) { $0 + of($1) }
    }

    static func of(_ character: Character) -> Int {
        if character.utf8.count == 1 { return 1 }
        if isEmojiSequence(character.unicodeScalars) { return 2 }
        return character.unicodeScalars.reduce(0) { $0 + of($1) }
    }

    /// Each of these takes one cell, and never joins another.
    private static func isLatinOrBoxDrawing(_ scalar: Unicode.Scalar) -> Bool {
        scalar.value < 0x300 || (0x2500...0x25FC).contains(scalar.value)
    }

    private static func of(_ scalar: Unicode.Scalar) -> Int {
        switch scalar.value {
        case 0..<0x300: return 1
        // Hangul vowels and final consonants share the cells of the initial consonant.
        case 0x1160...0x11FF, 0xD7B0...0xD7FF: return 0
        default: break
        }
        switch scalar.properties.generalCategory {
        case .nonspacingMark, .enclosingMark, .format: return 0
        default: return isWide(scalar.value) ? 2 : 1
        }
    }

    /// Whether several scalars draw as one picture: a keycap, a skin tone, a joined emoji, or a forced emoji look.
    private static func isEmojiSequence(_ scalars: Character.UnicodeScalarView) -> Bool {
        guard let first = scalars.first else { return false }
        // The range covers emoji that are newer than the standard library's tables.
        let isPictograph = (0x1F300...0x1FAFF).contains(first.value)
        return scalars.dropFirst().contains { scalar in
            switch scalar.value {
            case 0xFE0F: isPictograph || first.properties.isEmoji
            case 0x200D, 0x1F3FB...0x1F3FF: isPictograph || (!first.isASCII && first.properties.isEmoji)
            default: false
            }
        }
    }

    private static func isWide(_ value: UInt32) -> Bool {
        var low = 0
        var high = wideRanges.count
        while low < high {
            let middle = (low + high) / 2
            if wideRanges[middle].upperBound < value { low = middle + 1 } else { high = middle }
        }
        return low < wideRanges.count && wideRanges[low].contains(value)
    }
}
