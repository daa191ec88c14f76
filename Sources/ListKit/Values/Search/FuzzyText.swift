/// A search text whose words a title must each hold in order, with anything between their letters.
final class FuzzyText: Sendable {
    private let terms: [FuzzyTerm]

    init(_ text: String) {
        terms = text.split(whereSeparator: \.isWhitespace).flatMap(FuzzyTerm.all)
    }

    /// Whether every title that matches this text matches `other` too.
    func narrows(_ other: FuzzyText) -> Bool {
        other.terms.allSatisfy { old in terms.contains { $0.narrows(old) } }
    }

    /// How well the title matches, or `nil` if it does not. Of two titles that match as well, the shorter wins, and
    /// then the one in the typed case.
    func score(of title: String) -> Int? {
        if let quick = title.withASCII(score(ofASCII:)) { return quick }
        let folded = FoldedTitle(title)
        return total(length: folded.units.count, spelled: title.utf8) { $0.points(in: folded) }
    }

    func score(ofASCII bytes: UnsafeBufferPointer<UInt8>) -> Int? {
        total(length: bytes.count, spelled: bytes) { $0.points(in: bytes) }
    }

    /// The same for a row with several texts, of which any may hold each word.
    func score(among texts: [String]) -> Int? {
        total(length: 0, spelled: texts.lazy.flatMap(\.utf8)) { term in
            texts.compactMap { text in text.withASCII(term.points) ?? term.points(in: FoldedTitle(text)) }.max()
        }
    }

    /// The characters of each word's best match, in order, with neighbours joined.
    func ranges(in title: String) -> [Range<String.Index>] {
        let folded = FoldedTitle(title)
        return terms.flatMap { $0.positions(in: folded) }.sorted().reduce(into: []) { ranges, position in
            let range = folded.range(of: position..<position + 1)
            let joined = ranges.last.map { $0.upperBound >= range.lowerBound } == true ? ranges.removeLast() : range
            ranges.append(joined.lowerBound..<range.upperBound)
        }
    }

    @inline(__always)
    private func total(length: Int, spelled: some Sequence<UInt8>, points: (FuzzyTerm) -> Int?) -> Int? {
        var sum: Int?
        var isAsTyped = true
        for term in terms {
            let more = points(term)
            guard (more == nil) == term.isNegated else { return nil }
            guard let more else { continue }
            sum = (sum ?? 0) + more
            isAsTyped = isAsTyped && term.isAsTyped(in: spelled)
        }
        guard let sum else { return 0 }
        return (sum << 10 - min(length, 1023)) << 1 + (isAsTyped ? 1 : 0)
    }
}
