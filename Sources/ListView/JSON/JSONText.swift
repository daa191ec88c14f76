/// JSON's way of writing text.
enum JSONText {
    static let escapeLetters: [UInt8] = Array("\"\\/bfnrt".utf8)
    private static let escapeMeanings: [UInt8] = Array("\"\\/\u{8}\u{C}\n\r\t".utf8)

    /// The inside of a string whose escapes have been checked. Half a surrogate pair becomes a replacement mark.
    static func unescaped(_ text: Bytes) -> [UInt8] {
        var result: [UInt8] = []
        var offset = 0
        while offset < text.count {
            let escape = text.offset(of: .backslash, from: offset)
            result += text.part(offset..<escape)
            offset = escape
            var units: [UInt16] = []
            while offset < text.count, text[offset] == .backslash {
                let known = escapeLetters.firstIndex(of: text[offset + 1]).map { UInt16(escapeMeanings[$0]) }
                units.append(known ?? UInt16(text.part(offset + 2..<offset + 6).text, radix: 16) ?? 0xFFFD)
                offset += known == nil ? 6 : 2
            }
            result += String(decoding: units, as: UTF16.self).utf8
        }
        return result
    }

    static func quoted(_ text: Bytes) -> [UInt8] {
        var result: [UInt8] = [.quote]
        for byte in text.text.utf8 {
            guard byte < .space || byte == .quote || byte == .backslash else {
                result.append(byte)
                continue
            }
            let letter = escapeMeanings.firstIndex(of: byte).map { [escapeLetters[$0]] }
            result += [.backslash] + (letter ?? Array(("u00" + String(256 + Int(byte), radix: 16).dropFirst()).utf8))
        }
        return result + [.quote]
    }

    static func withoutBlanks(_ json: Bytes) -> [UInt8] {
        var (isInString, isEscaped) = (false, false)
        return json.filter { byte in
            if byte == .quote, !isEscaped { isInString.toggle() }
            isEscaped = byte == .backslash && !isEscaped
            return isInString || !byte.isBlank
        }
    }
}
