/// A number as people write one, such as `-1,234.50`, `1.234,5 €` or `(12)`.
struct Numeral {
    struct Traits: OptionSet {
        let rawValue: UInt8

        /// It has a point or a comma.
        static let marked: Traits = Traits(rawValue: 1)
        static let comma: Traits = Traits(rawValue: 2)
        /// It has more digits than a `Double` keeps.
        static let long: Traits = Traits(rawValue: 4)
        /// It has an exponent, or is not finite.
        static let real: Traits = Traits(rawValue: 8)
        /// It has a unit, brackets or other signs.
        static let dressed: Traits = Traits(rawValue: 16)
        /// It is more likely a code, such as `007` or `+4930`, and would not survive as a number.
        static let code: Traits = Traits(rawValue: 32)
    }

    private(set) var traits: Traits = []

    init?(_ cell: Bytes, mark: UInt8) {
        if read(cell, mark: mark) { return }
        guard let bare = Self.undressed(cell, mark: mark), bare.withBytes({ read($0, mark: mark) }) else {
            guard cell.count <= 9, Self.words.contains(where: cell.elementsEqual) else { return nil }
            traits = .real
            return
        }
        traits.insert(.dressed)
    }

    /// The value of a cell that is a whole number, or of the digits of one with a mark.
    static func whole(_ cell: Bytes) -> Int {
        let digits = cell.reduce(0) { $1.isDigit ? $0 &* 10 &+ Int($1 - .zero) : $0 }
        return cell.first == .minus ? 0 &- digits : digits
    }

    static func double(_ cell: Bytes, mark: UInt8) -> Double? {
        // Both are exact, so their quotient is the nearest `Double`.
        guard cell.count <= 15, cell.allSatisfy({ $0.isDigit || $0 == mark }) else {
            return Double(plain(cell, mark: mark))
        }
        return Double(whole(cell)) / cell.drop { $0 != mark }.dropFirst().reduce(1) { power, _ in power * 10 }
    }

    /// The digits of a cell that is a number, as Swift reads them.
    static func plain(_ cell: Bytes, mark: UInt8) -> String {
        let isPlain = mark == .dot && cell.allSatisfy { $0.isDigit || $0 == .dot }
        guard !isPlain else { return cell.text }
        let bare = undressed(cell, mark: mark) ?? Array(cell)
        return bare.compactMap { $0 == mark ? .dot : $0 == .dot || $0 == .comma ? nil : $0 }.text
    }

    private static let words: [[UInt8]] = ["NaN", "Infinity", "-Infinity", "nan", "inf", "-inf"].map { Array($0.utf8) }

    /// The cell without its unit, with a plain minus in front, and with the usual sign between its thousands.
    private static func undressed(_ cell: Bytes, mark: UInt8) -> [UInt8]? {
        guard cell.count < 64, !cell.contains(where: \.isLetter), cell.contains(where: \.isDigit) else { return nil }
        guard cell.last == .minus || cell.contains(where: { $0 >= 0x80 || "($%'".utf8.contains($0) }) else {
            return nil
        }
        var text = cell.text.replacing("−", with: "-")[...]
        var isNegative = text.first == "(" && text.last == ")"
        if isNegative { text = text.dropFirst().dropLast() }
        let isDress: (Character) -> Bool = { $0.isCurrencySymbol || $0.isWhitespace || $0 == "%" || $0 == "-" }
        let (start, end) = (text.prefix(while: isDress), text.reversed().prefix(while: isDress))
        isNegative = isNegative || start.contains("-") || end.contains("-")
        let digits = text.dropFirst(start.count).dropLast(end.count).flatMap { character -> [UInt8] in
            "'’\u{A0}\u{202F}".contains(character) ? [mark == .dot ? .comma : .dot] : Array(character.utf8)
        }
        return (isNegative ? [.minus] : []) + digits
    }

    private mutating func read(_ text: Bytes, mark: UInt8) -> Bool {
        var index = text.first == .minus || text.first == .plus ? 1 : 0
        func skipDigits() -> Int {
            let start = index
            while index < text.count, text[index].isDigit { index += 1 }
            return index - start
        }
        func skip(_ byte: UInt8) -> Bool {
            guard index < text.count, text[index].lowercased == byte else { return false }
            index += 1
            return true
        }
        var found: Traits = []
        let start = index
        var digits = skipDigits()
        let hasLeadingZero = digits > 0 && text[start] == .zero
        if hasLeadingZero, digits > 1 { found.insert(.code) }
        if (1...3).contains(digits), !hasLeadingZero {
            while skip(mark == .dot ? .comma : .dot) {
                guard skipDigits() == 3 else { return false }
                digits += 3
                found.formUnion(mark == .dot ? [.marked, .comma] : .marked)
            }
        }
        if skip(mark) {
            digits += skipDigits()
            found.formUnion(mark == .dot ? .marked : [.marked, .comma])
        }
        if digits > 0, skip(UInt8(ascii: "e")) {
            _ = skip(.plus) || skip(.minus)
            guard skipDigits() > 0 else { return false }
            found.insert(.real)
        }
        guard digits > 0, index == text.count else { return false }
        if digits > (found.isEmpty ? 18 : 15) { found.insert(.long) }
        if digits > 38 || (found.isEmpty && text[0] == .plus && digits > 4) { found.insert(.code) }
        traits = found
        return true
    }
}
