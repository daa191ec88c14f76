/// Checks the syntax of JSON, and lists its values. It takes `NaN` and `Infinity` for numbers, as Python writes them.
struct JSONScanner {
    /// Text that is not JSON.
    struct Fault: Error {
        let problem: Problem
        /// Whether more text could mend it.
        let isAtEnd: Bool
    }

    private let text: Bytes
    private let limits: Limits
    private var values: [JSONTape.Value] = []
    private var open: [Int] = []
    private var lineStart: Int
    private(set) var offset: Int
    private(set) var line: Int

    /// `start` must be that of a line, whose number is `line`.
    init(_ text: Bytes, from start: Int = 0, line: Int = 1, limits: Limits) {
        self.text = text
        self.limits = limits
        self.line = line
        (offset, lineStart) = (start, start)
    }

    /// Reads whole values, until one is the last on its line. It leaves `offset` at the start of a later line.
    mutating func scan() throws -> JSONTape {
        values = []
        skipBlanks()
        while offset < text.count {
            try readDocument()
            let endLine = line
            skipBlanks()
            guard line > endLine else { continue }
            offset = lineStart
            break
        }
        return JSONTape(text: text, values: values)
    }

    private var byte: UInt8? { offset < text.count ? text[offset] : nil }

    private var closer: UInt8? { open.last.map { UInt8(ascii: values[$0].kind == .object ? "}" : "]") } }

    private mutating func readDocument() throws {
        repeat {
            if closer == UInt8(ascii: "}") { try readKey() }
            let hasOpened = try readValue()
            while let closer {
                skipBlanks()
                guard byte == closer else { break }
                offset += 1
                let index = open.removeLast()
                (values[index].end, values[index].next) = (Int32(offset), Int32(values.count))
            }
            let isFirstInside = hasOpened && open.last == values.count - 1
            if let closer, !isFirstInside { try expect(.comma, "',' or '\([closer].text)'") }
        } while !open.isEmpty
    }

    private mutating func readKey() throws {
        guard byte == .quote else { throw unexpected("a key in double quotes") }
        try readString()
        skipBlanks()
        try expect(UInt8(ascii: ":"), "':'")
    }

    /// Returns whether it has opened an array or an object.
    private mutating func readValue() throws -> Bool {
        switch byte {
        case UInt8(ascii: "{"), UInt8(ascii: "["):
            guard open.count < limits.nesting else { throw limits.nestingExceeded.at(place(offset)) }
            open.append(values.count)
            offset += 1
            try add(text[offset - 1] == UInt8(ascii: "{") ? .object : .array, from: offset - 1)
            return true
        case UInt8.quote: try readString()
        default: try readWord()
        }
        return false
    }

    private mutating func readString() throws {
        let start = offset
        var hasEscapes = false
        offset += 1
        while byte != .quote {
            guard let byte else { throw fault("the input ends inside this string", at: start, isAtEnd: true) }
            guard byte >= .space else { throw fault("\(byte.described) inside a string must be escaped", at: offset) }
            offset += 1
            guard byte == .backslash, let letter = self.byte else { continue }
            let digits = text[(offset + 1)...].prefix(4).count { Character(Unicode.Scalar($0)).isHexDigit }
            guard JSONText.escapeLetters.contains(letter) || (letter == UInt8(ascii: "u") && digits == 4) else {
                throw fault(
                    "\\\(text[offset...].prefix(letter == UInt8(ascii: "u") ? 5 : 1).text) is not an escape",
                    at: offset - 1)
            }
            hasEscapes = true
            offset += 1
        }
        offset += 1
        try add(.string, from: start)
        values[values.count - 1].hasEscapes = hasEscapes
    }

    private mutating func readWord() throws {
        let start = offset
        while byte?.isWordPart == true { offset += 1 }
        let word = text.part(start..<offset)
        guard !word.isEmpty else { throw unexpected("a value") }
        if Self.isNumber(word) { return try add(.number, from: start) }
        switch word.prefix(40).text {
        case "null": try add(.null, from: start)
        case "true", "false": try add(.boolean, from: start)
        case "NaN", "Infinity", "-Infinity": try add(.number, from: start)
        case let other: throw fault("expected a value, found '\(other)'", at: start)
        }
    }

    private mutating func add(_ kind: JSONTape.Kind, from start: Int) throws {
        guard offset - start <= limits.lineLength else { throw limits.lineLengthExceeded.at(place(start)) }
        guard values.count < limits.values else { throw limits.valuesExceeded.at(place(start)) }
        values.append(
            JSONTape.Value(
                kind: kind, start: Int32(start), end: Int32(offset), next: Int32(values.count + 1), line: Int32(line)))
    }

    private mutating func expect(_ wanted: UInt8, _ name: @autoclosure () -> String) throws {
        guard byte == wanted else { throw unexpected(name()) }
        offset += 1
        skipBlanks()
    }

    private mutating func skipBlanks() {
        while let blank = byte, blank.isBlank {
            offset += 1
            let endsLine = blank == .lineFeed || (blank == .carriageReturn && byte != .lineFeed)
            if endsLine { (line, lineStart) = (line + 1, offset) }
        }
    }

    private func place(_ offset: Int) -> String {
        "line \(line), column \(text[lineStart..<offset].count { !UTF8.isContinuation($0) } + 1)"
    }

    private func fault(_ message: String, at offset: Int, isAtEnd: Bool = false) -> Fault {
        Fault(problem: Problem(message).at(place(offset)), isAtEnd: isAtEnd)
    }

    private func unexpected(_ wanted: String) -> Fault {
        guard let byte else {
            return fault("the input ends before the closing '\([closer ?? .space].text)'", at: offset, isAtEnd: true)
        }
        let hint =
            switch byte {
            case closer where text[..<offset].last(where: { !$0.isBlank }) == .comma:
                " (JSON allows no comma after the last element)"
            case .slash: " (JSON has no comments)"
            case UInt8(ascii: "'"): " (JSON strings take double quotes)"
            default: ""
            }
        return fault("expected \(wanted), found \(byte.described)\(hint)", at: offset)
    }

    static func isNumber(_ word: Bytes) -> Bool {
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
    fileprivate var isWordPart: Bool { isDigit || isLetter || self == .dot || self == .minus || self == .plus }

    /// The byte as an error message names it.
    fileprivate var described: String {
        switch self {
        case .lineFeed, .carriageReturn: "a line break"
        case .tab: "a tab"
        case .space..<0x7F: "'\([self].text)'"
        default: "byte 0x\(self < 16 ? "0" : "")\(String(self, radix: 16, uppercase: true))"
        }
    }
}
