/// One word of a fuzzy search, with its operators: `'exact`, `^start`, `end$` and `!not`.
final class FuzzyTerm: Sendable {
    private let word: FuzzyWord
    /// Whether its letters must follow each other, as any operator asks.
    private let isExact: Bool
    let isNegated: Bool
    private let isAtStart: Bool
    private let isAtEnd: Bool
    /// All its letters. `word` has the first of them.
    private let units: [Character]
    private let ascii: [UInt8]?
    private let typed: [UInt8]

    /// Several for a very long word, and none for an operator that has yet to get its word.
    static func all(in typed: Substring) -> [FuzzyTerm] {
        var text = typed
        func take(_ sign: Character) -> Bool { text.first == sign && text.popFirst() != nil }
        let isNegated = take("!")
        let isQuoted = take("'") || take("’")
        let isAtStart = !isQuoted && take("^")
        let isAtEnd = !isQuoted && text.count > 1 && text.last == "$"
        if isAtEnd { text.removeLast() }
        let units = Folding.units(of: String(text))
        let hasOperator = isNegated || isQuoted || isAtStart || isAtEnd
        guard !units.isEmpty, hasOperator else {
            return stride(from: 0, to: units.count, by: FuzzyWord.longest).map {
                FuzzyTerm(Array(units[$0...].prefix(FuzzyWord.longest)), typed: text)
            }
        }
        return [FuzzyTerm(units, typed: text, isExact: true, isNegated: isNegated, anchors: (isAtStart, isAtEnd))]
    }

    private init(
        _ units: [Character], typed: Substring, isExact: Bool = false, isNegated: Bool = false,
        anchors: (start: Bool, end: Bool) = (false, false)
    ) {
        (self.isExact, self.isNegated, isAtStart, isAtEnd) = (isExact, isNegated, anchors.start, anchors.end)
        word = FuzzyWord(units.prefix(FuzzyWord.longest))
        self.units = units
        let bytes = units.compactMap(\.asciiValue)
        ascii = bytes.count == units.count ? bytes : nil
        self.typed = Array(typed.utf8)
    }

    /// Whether all that this matches is matched by `other`.
    func narrows(_ other: FuzzyTerm) -> Bool {
        guard other.isExact else { return !isNegated && units.starts(with: other.units) }
        let hasSameSigns =
            isExact && (isNegated, isAtStart, isAtEnd) == (other.isNegated, other.isAtStart, other.isAtEnd)
        return hasSameSigns && units == other.units
    }

    /// The points of the word in an ASCII title if it is there, whether or not it is negated.
    @inline(__always)
    func points(in bytes: UnsafeBufferPointer<UInt8>) -> Int? {
        guard isExact else { return word.points(in: bytes) }
        guard let ascii, word.occurs(in: bytes) else { return nil }
        let found = start(among: bytes.count) { start in
            ascii.indices.allSatisfy { Folding.lowered(bytes[start + $0]) == ascii[$0] }
        }
        return found == nil ? nil : word.points(in: bytes)
    }

    func points(in title: FoldedTitle) -> Int? {
        isExact && exactStart(in: title) == nil ? nil : word.points(in: title)
    }

    /// Which units of the title to highlight.
    func positions(in title: FoldedTitle) -> [Int] {
        guard isExact else { return word.positions(in: title) }
        return exactStart(in: title).map { Array($0..<$0 + units.count) } ?? []
    }

    /// Whether a title has its letters in order, with the very capitals that were typed.
    @inline(__always)
    func isAsTyped(in bytes: some Sequence<UInt8>) -> Bool {
        var found = 0
        for byte in bytes where byte == typed[found] {
            found += 1
            if found == typed.count { return true }
        }
        return false
    }

    private func exactStart(in title: FoldedTitle) -> Int? {
        start(among: title.units.count) { title.units[$0...].starts(with: units) }
    }

    private func start(among count: Int, where isMatch: (Int) -> Bool) -> Int? {
        let last = count - units.count
        guard last >= 0 else { return nil }
        return stride(from: isAtEnd ? last : 0, through: isAtStart ? 0 : last, by: 1).first(where: isMatch)
    }
}
