/// The words of a typed text. Those between double quotes, of any shape, are one word, with their spaces.
package enum SearchWords {
    /// A quote opens a phrase only at the start of a word, so `12"` is a word. A phrase that is not closed runs to the
    /// end.
    package static func all(in text: String) -> [String] {
        var words: [String] = []
        var rest = text.unicodeScalars[...].drop(while: isSpace)
        while !rest.isEmpty {
            words.append(takeWord(from: &rest))
            rest = rest.drop(while: isSpace)
        }
        return words.filter { !$0.isEmpty }
    }

    /// Takes a phrase, or else all up to a space or to a scalar that `ends` the word.
    static func takeWord(
        from text: inout Substring.UnicodeScalarView, ends: (Unicode.Scalar) -> Bool = { _ in false }
    ) -> String {
        let isPhrase = text.first.map(isQuote) == true
        let word = isPhrase ? text.dropFirst().prefix { !isQuote($0) } : text.prefix { !isSpace($0) && !ends($0) }
        text = text[word.endIndex...].dropFirst(isPhrase ? 1 : 0)
        // No database takes a NUL.
        return String(String.UnicodeScalarView(word.map { $0 == "\0" ? " " : $0 }))
    }

    /// A text that is looked for in one piece, without the quotes that make all of it a phrase.
    static func unquoted(_ text: String) -> String {
        let words = all(in: text)
        return text.unicodeScalars.first.map(isQuote) == true && words.count == 1 ? words[0] : text
    }

    package static func trimmed(_ text: String) -> String {
        var scalars = text.unicodeScalars[...].drop(while: isSpace)
        while scalars.last.map(isSpace) == true { scalars.removeLast() }
        return String(scalars)
    }

    static func isSpace(_ scalar: Unicode.Scalar) -> Bool { scalar.properties.isWhitespace || scalar == "\0" }

    static func isQuote(_ scalar: Unicode.Scalar) -> Bool { "\"“”„‟＂".unicodeScalars.contains(scalar) }
}

/// A word that a query looks for in many texts.
struct FoldedWord: Hashable, Sendable {
    private(set) var bytes: [UInt8] = []

    init(_ word: String) { Folding.append(word, to: &bytes) }

    func occurs(in text: String) -> Bool {
        if let quick = text.withASCII({ occurs(among: $0) }) { return quick }
        var folded: [UInt8] = []
        folded.reserveCapacity(text.utf8.count)
        Folding.append(text, to: &folded)
        return occurs(among: folded)
    }

    private func occurs(among text: some RandomAccessCollection<UInt8>) -> Bool {
        text.indices.dropLast(max(bytes.count - 1, 0)).contains { start in
            zip(text[start...], bytes).allSatisfy { Folding.lowered($0) == $1 }
        } || bytes.isEmpty
    }
}
