/// One line of text with a caret, and the keys that shells have for it.
struct LineEditor: Hashable, Sendable {
    private var before: String
    private var after: String = ""

    init(_ text: String = "") {
        before = text
    }

    var text: String { before + after }
    var isAtEnd: Bool { after.isEmpty }

    /// Returns whether the key is one of its own, even if that had nothing to do.
    mutating func press(_ key: TerminalKey) -> Bool {
        switch key {
        case .left, .control("b"): moveBack(1)
        case .right, .control("f"): moveForward(1)
        case .alt("b"), .control(.left): moveBack(Self.lengthOfWord(in: before.reversed()))
        case .alt("f"), .control(.right): moveForward(Self.lengthOfWord(in: after))
        case .home, .control("a"): moveBack(before.count)
        case .end, .control("e"): moveForward(after.count)
        case .backspace: before = String(before.dropLast())
        case .delete, .control("d"): after = String(after.dropFirst())
        case .control("w"), .alt(.backspace): before.removeLast(Self.lengthOfWord(in: before.reversed()))
        case .alt("d"): after.removeFirst(Self.lengthOfWord(in: after))
        case .control("u"): before = ""
        default:
            guard let character = key.typed else { return false }
            before.append(character)
        }
        return true
    }

    /// Line breaks and other control characters become spaces.
    mutating func paste(_ text: String) {
        let words = text[...].unicodeScalars.split(whereSeparator: \.isUnsafeInALine)
        before += words.map { String($0) }.joined(separator: " ")
    }

    /// The part around the caret that fits.
    func drawn(width: Int) -> StyledText {
        let caret = StyledText(after.first.map(String.init) ?? " ", style: .inverse)
        var start = before.suffix(max(width, 0))
        while !start.isEmpty, StyledText(String(start)).width + caret.width > width { start.removeFirst() }
        return "\(start, .bold)\(caret)\(after.dropFirst(), .bold)"
    }

    private mutating func moveBack(_ count: Int) {
        after = before.suffix(count) + after
        before = String(before.dropLast(count))
    }

    private mutating func moveForward(_ count: Int) {
        before += after.prefix(count)
        after = String(after.dropFirst(count))
    }

    /// With the spaces that lead to it.
    private static func lengthOfWord(in text: some Collection<Character>) -> Int {
        text.count - text.drop { $0 == " " }.drop { $0 != " " }.count
    }
}
