import ListKit

/// Replaces whatever a terminal would obey with something that it shows.
enum Sanitizer {
    /// `text` with C0 controls as their Unicode pictures (␛, ␊), and other unsafe scalars as `<U+202E>`.
    static func visible(_ text: String) -> String {
        var text = text
        guard text.withUTF8(mayBeUnsafe) else { return text }
        var result = String.UnicodeScalarView()
        for scalar in text.unicodeScalars {
            if !scalar.isUnsafeInALine {
                result.append(scalar)
            } else if scalar.isASCII {
                result.append(Unicode.Scalar(scalar.value == 0x7F ? 0x2421 : 0x2400 + scalar.value) ?? "?")
            } else {
                let digits = String(scalar.value, radix: 16, uppercase: true)
                let padding = String(repeating: "0", count: 4 - digits.count)
                result.append(contentsOf: "<U+\(padding)\(digits)>".unicodeScalars)
            }
        }
        return String(result)
    }

    /// Rules out nearly all text without decoding it: an unsafe scalar is a C0 byte, or starts with one of three.
    // Safe: the buffer is only iterated, inside `withUTF8`.
    private static func mayBeUnsafe(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
        bytes.contains { $0 < 0x20 || ($0 >= 0x7F && ($0 == 0x7F || $0 == 0xC2 || $0 == 0xD8 || $0 == 0xE2)) }
    }
}
