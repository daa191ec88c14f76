/// The way git prints an unusual path: in double quotes, with C escapes and three octal digits for other bytes.
enum GitQuoting {
    private static let letters: [UInt8] = Array("abtnvfr\"\\".utf8)
    private static let meanings: [UInt8] = [7, 8, 9, 10, 11, 12, 13, .quote, .backslash]

    /// The path that a quoted line stands for, or `nil` if the line is not well quoted and so means itself.
    /// Unless it is certain to be a path, it must have an escape, as git quotes no other.
    static func unquoted(_ line: Bytes, isCertain: Bool) -> [UInt8]? {
        guard line.first == .quote, isCertain || line.contains(.backslash) else { return nil }
        guard let end = line.lastIndex(where: { !$0.isBlank }), end > 1, line[end] == .quote
        else { return nil }
        var rest = line[1..<end]
        var path: [UInt8] = []
        path.reserveCapacity(rest.count)
        while let byte = rest.popFirst() {
            guard byte != .quote, let meant = byte == .backslash ? takeEscape(from: &rest) : byte
            else { return nil }
            path.append(meant)
        }
        return path
    }

    static func quoted(_ path: [UInt8]) -> [UInt8] {
        var line: [UInt8] = [.quote]
        for byte in path {
            if let index = meanings.firstIndex(of: byte) {
                line += [.backslash, letters[index]]
            } else if byte < .space || byte >= 0x7F {
                line += [.backslash, .zero + byte >> 6, .zero + byte >> 3 & 7, .zero + byte & 7]
            } else {
                line.append(byte)
            }
        }
        return line + [.quote]
    }

    private static func takeEscape(from rest: inout Slice<Bytes>) -> UInt8? {
        guard let first = rest.first else { return nil }
        if !first.isDigit {
            rest.removeFirst()
            return letters.firstIndex(of: first).map { meanings[$0] }
        }
        var value = 0
        for _ in 0..<3 {
            guard let digit = rest.popFirst(), digit &- .zero < 8 else { return nil }
            value = value * 8 + Int(digit - .zero)
        }
        return UInt8(exactly: value)
    }
}
