/// Every way in which some folded letters may be stored, for a database that has to find them and cannot fold.
///
/// Make the `rewrites` in order, and each letter that matters is one scalar, among its `variants`.
package struct Spellings {
    package struct Rewrite {
        /// One to three scalars. The last is rare in text that needs no rewriting.
        package let from: [Unicode.Scalar]
        package let to: [Unicode.Scalar]
    }

    /// Each scalar that does not fold to itself, in order, with what it folds to.
    private static let changes: [(scalar: Unicode.Scalar, folded: [Unicode.Scalar])] = {
        let cased = (UInt32(0)..<0x1F000).lazy.compactMap(Unicode.Scalar.init).filter(
            \.properties.changesWhenLowercased)
        return Set(cased).union(Folding.spellings.keys).sorted().map {
            ($0, Array(Folding.fold(String($0)).unicodeScalars))
        }
    }()

    private static let variantsOfLetters: [Unicode.Scalar: [Unicode.Scalar]] = changes.reduce(into: [:]) {
        if $1.folded.count == 1 { $0[$1.folded[0], default: []].append($1.scalar) }
    }

    private static let ligatures: [Rewrite] = changes.filter { $0.folded.count > 1 }.map {
        Rewrite(from: [$0.scalar], to: $0.folded)
    }

    package let letters: [Unicode.Scalar]
    /// Those that spell a ligature out, and those that join a letter which is stored in parts.
    package let rewrites: [Rewrite]
    /// The scalars to take out once the rewrites are made: the marks of the letters' scripts, the commonest first.
    package let marks: [ClosedRange<UInt32>]

    /// For the letters that `text` folds to.
    package init(of text: String) {
        letters = Array(Folding.fold(text).unicodeScalars)
        let wanted = Set(letters)
        let beyondASCII = wanted.filter { !$0.isASCII }.sorted()
        rewrites = Self.ligatures.filter { $0.to.contains(where: wanted.contains) } + Self.joins(near: beyondASCII)
        func hasLetter(in block: ClosedRange<UInt32>) -> Bool { beyondASCII.contains { block.contains($0.value) } }
        let hebrew = hasLetter(in: 0x5D0...0x5FF) ? Folding.hebrewMarks : []
        // The tatweel is no mark, but folds to nothing too.
        let arabic = hasLetter(in: 0x600...0x77F) ? Folding.arabicMarks + [0x640...0x640] : []
        // A mark that is among the letters follows something else, such as an emoji, and counts.
        marks = (hebrew + arabic + Folding.commonMarks).filter { !hasLetter(in: $0) }
    }

    /// A letter and the scalars that fold to it, in order.
    package static func variants(of letter: Unicode.Scalar) -> [Unicode.Scalar] {
        ([letter] + variantsOfLetters[letter, default: []]).sorted()
    }

    /// The joins that change how a letter compares with one of these.
    private static func joins(near letters: [Unicode.Scalar]) -> [Rewrite] {
        var joins: [Rewrite] = []
        for (letter, base, mark) in Folding.lettersOfTheirOwn where letters.contains(where: (base...letter).contains) {
            for start in variants(of: base) {
                joins += variants(of: mark).map { Rewrite(from: [start, $0], to: [letter]) }
            }
        }
        // Those with a final first, as one with none would take its start.
        let syllables = letters.map { Rewrite(from: Hangul.parts(of: $0), to: [$0]) }
        return joins + syllables.filter { $0.from.count == 3 } + syllables.filter { $0.from.count == 2 }
    }

    /// The scalars whose folding changes how they compare with one of the letters, and what each then starts with.
    package var translation: [(from: Unicode.Scalar, to: Unicode.Scalar)] {
        let wanted = Set(letters)
        return Self.changes.compactMap { scalar, folded in
            guard !scalar.isASCII, let letter = folded.first else { return nil }
            let crossed = min(scalar, letter)...max(scalar, letter)
            return wanted.contains(where: crossed.contains) ? (scalar, letter) : nil
        }
    }
}
