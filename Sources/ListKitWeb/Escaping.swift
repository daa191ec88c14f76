import ListKit

extension Unicode.Scalar {
    /// How a controlling scalar is shown to a person, such as `\u{202e}`; `nil` for any other.
    var visibleForm: String? {
        isControlling ? "\\u{\(String(value, radix: 16))}" : nil
    }

    /// The code point in lower-case hexadecimal, of at least four digits.
    var hexDigits: String {
        let digits = String(value, radix: 16)
        return String(repeating: "0", count: max(0, 4 - digits.utf8.count)) + digits
    }
}

extension String {
    /// Appends `text` with some scalars replaced.
    ///
    /// It goes by scalar, not by character: a quote with a combining mark after it is still a quote to a parser.
    @inline(__always)
    mutating func append(_ text: String, replacing replacement: (Unicode.Scalar) -> String?) {
        let scalars = text.unicodeScalars
        guard scalars.contains(where: { replacement($0) != nil }) else { return append(text) }
        for scalar in scalars {
            if let escaped = replacement(scalar) {
                append(escaped)
            } else {
                unicodeScalars.append(scalar)
            }
        }
    }
}
