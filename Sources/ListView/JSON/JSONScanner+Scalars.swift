extension JSONScanner {
    private static let escapeLetters: [UInt8] = Array("\"\\/bfnrt".utf8)
    private static let escapeMeanings: [UInt8] = Array("\"\\/\u{8}\u{C}\n\r\t".utf8)

    /// Reads up to the next quote or backslash, and returns whether the string has ended.
    mutating func scanString(in chunk: Bytes, at offset: inout Int) throws -> Bool {
        try take(from: chunk, at: &offset) { $0 != .quote && $0 != .backslash && $0 >= .space }
        guard offset < chunk.count else { return false }
        let byte = chunk[offset]
        guard byte >= .space else {
            throw JSONSyntaxError(message: "\(byte.described) inside a string must be escaped", position: position)
        }
        offset += 1
        position.column += 1
        lexeme = byte == .quote ? .none : .escape
        if byte == .quote { text.endUnits() }
        return byte == .quote
    }

    mutating func scanEscape(_ byte: UInt8) throws {
        if case .unicodeEscape(let value, let digits) = lexeme {
            guard let digit = Character(Unicode.Scalar(byte)).hexDigitValue else {
                throw JSONSyntaxError(message: "expected four hexadecimal digits after \\u", position: position)
            }
            let unit = value << 4 | UInt16(digit)
            lexeme = digits < 3 ? .unicodeEscape(value: unit, digits: digits + 1) : .string
            if digits == 3 { text.append(unit: unit) }
        } else if byte == UInt8(ascii: "u") {
            lexeme = .unicodeEscape(value: 0, digits: 0)
        } else if let index = Self.escapeLetters.firstIndex(of: byte) {
            text.append(unit: UInt16(Self.escapeMeanings[index]))
            lexeme = .string
        } else {
            throw JSONSyntaxError(message: "a backslash before \(byte.described) is not an escape", position: position)
        }
        position.column += 1
    }

    /// Reads a number, `true`, `false` or `null`, and returns it once it has ended.
    mutating func scanWord(in chunk: Bytes, at offset: inout Int) throws -> Token? {
        try take(from: chunk, at: &offset) { $0.isWordPart }
        return offset < chunk.count ? try endWord() : nil
    }

    mutating func endWord() throws -> Token {
        lexeme = .none
        let word = text.bytes
        if Self.isNumber(word) { return .number }
        if word.elementsEqual("null".utf8) { return .null }
        if word.elementsEqual("true".utf8) || word.elementsEqual("false".utf8) { return .boolean }
        throw JSONSyntaxError(message: "expected a value, found '\(word.prefix(40).text)'", position: tokenStart)
    }

    private mutating func take(from chunk: Bytes, at offset: inout Int, while belongs: (UInt8) -> Bool) throws {
        var end = offset
        var scalars = 0
        while end < chunk.count, belongs(chunk[end]) {
            if !UTF8.isContinuation(chunk[end]) { scalars += 1 }
            end += 1
        }
        text.append(utf8: chunk.part(offset..<end))
        position.column += scalars
        offset = end
        guard text.bytes.count <= limits.lineLength else { throw limits.lineLengthExceeded.at("\(tokenStart)") }
    }

    private static func isNumber(_ word: [UInt8]) -> Bool {
        var index = 0
        func skip(_ character: Unicode.Scalar) -> Bool {
            guard index < word.count, word[index].lowercased == UInt8(ascii: character) else { return false }
            index += 1
            return true
        }
        func skipDigits() -> Bool {
            let start = index
            while index < word.count, word[index].isDigit { index += 1 }
            return index > start
        }
        _ = skip("-")
        guard skip("0") || skipDigits() else { return false }
        if skip("."), !skipDigits() { return false }
        if skip("e") {
            _ = skip("+") || skip("-")
            guard skipDigits() else { return false }
        }
        return index == word.count
    }
}

extension UInt8 {
    /// Whether the byte can be part of a number or a bare word.
    var isWordPart: Bool {
        isDigit || lowercased &- UInt8(ascii: "a") < 26 || self == .dot || self == UInt8(ascii: "-")
            || self == UInt8(ascii: "+")
    }

    /// The byte as an error message names it.
    var described: String {
        switch self {
        case .lineFeed, .carriageReturn: "a line break"
        case .tab: "a tab"
        case .space..<0x7F: "'\([self].text)'"
        default: "byte 0x\(self < 16 ? "0" : "")\(String(self, radix: 16, uppercase: true))"
        }
    }
}
