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

    package let letters: [Unicode.Scalar]

    /// For the letters that `text` folds to.
    package init(of text: String) { letters = Array(Folding.fold(text).unicodeScalars) }

    /// A letter and the scalars that fold to it, in order.
    package static func variants(of letter: Unicode.Scalar) -> [Unicode.Scalar] {
        ([letter] + variantsOfLetters[letter, default: []]).sorted()
    }

    /// Those that spell a ligature out, and those that join a letter which is stored in parts.
    package var rewrites: [Rewrite] {
        let wanted = Set(letters)
        var rewrites = Self.changes.filter { $0.folded.count > 1 && !wanted.isDisjoint(with: $0.folded) }.map {
            Rewrite(from: [$0.scalar], to: $0.folded)
        }
        for (letter, base, mark) in Folding.lettersOfTheirOwn where wanted.contains(where: (base...letter).contains) {
            for start in Self.variants(of: base) {
                rewrites += Self.variants(of: mark).map { Rewrite(from: [start, $0], to: [letter]) }
            }
        }
        // Those with a final first, as one with none would take its start.
        let syllables = wanted.sorted().map { Rewrite(from: Hangul.parts(of: $0), to: [$0]) }
        return rewrites + syllables.filter { $0.from.count == 3 } + syllables.filter { $0.from.count == 2 }
    }

    /// The scalars to take out once the rewrites are made. Those of the letters' own script come first.
    package var marks: [Unicode.Scalar] {
        let wanted = Set(letters)
        let dropped = Self.changes.filter(\.folded.isEmpty).map(\.scalar)
        let all = (Folding.marks.joined().compactMap(Unicode.Scalar.init) + dropped).filter { !wanted.contains($0) }
        let block = letters.map { $0.value >> 8 }.first { $0 == 5 || $0 == 6 }
        return all.filter { $0.value >> 8 == block } + all.filter { $0.value >> 8 != block }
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
