/// Follows a literal as it is put together, and spoils a URL that would run a script if an interpolation made it so.
///
/// It reads only the literal parts, which are the host's, to learn where each quoted attribute starts and ends. It then
/// looks at the whole value, as a scheme can be spread over several interpolations. A scheme that the literal itself
/// spells stays.
struct URLGuard {
    private enum Place {
        /// A literal may start in the middle of a tag.
        case tag
        case content
        case afterSign(ofURL: Bool)
        /// `start` is `nil` unless it is a URL whose scheme may yet be interpolated.
        case value(quote: UInt8, start: Int?)
    }

    /// The names of the attributes that hold URLs, backward, as they are read from the `=`.
    private static let attributes: [[UInt8]] = ["href", "src", "action", "data", "poster", "ping", "cite"].map {
        $0.utf8.reversed()
    }

    private var place: Place = .tag
    /// Where the URLs with an interpolation lie in the markup, in bytes. The last may not have ended.
    private var urls: [(start: Int, end: Int?)] = []

    /// Takes in a literal part, which starts `offset` bytes into the markup.
    mutating func read(_ literal: String, at offset: Int) {
        for (index, byte) in literal.utf8.enumerated() {
            switch (place, Unicode.Scalar(byte)) {
            case (.content, "<"): place = .tag
            case (.tag, ">"), (.afterSign, ">"): place = .content
            case (.tag, "="): place = .afterSign(ofURL: Self.endsWithURLAttribute(literal.utf8.prefix(index)))
            case (.afterSign(let isURL), "\""), (.afterSign(let isURL), "'"):
                place = .value(quote: byte, start: isURL ? offset + index + 1 : nil)
            case (.afterSign, _) where !Self.isSpace(byte): place = .tag
            case (.value(let quote, let start), _) where byte == quote:
                if let start, urls.last?.start == start { urls[urls.count - 1].end = offset + index }
                place = .tag
            case (.value(let quote, let start?), ":") where urls.last?.start != start:
                place = .value(quote: quote, start: nil)
            default: break
            }
        }
    }

    mutating func noteInterpolation() {
        switch place {
        case .value(_, let start?) where urls.last?.start != start: urls.append((start, nil))
        case .afterSign: place = .tag
        default: break
        }
    }

    func spoilScripts(in markup: inout String) {
        for (start, end) in urls.reversed() {
            let bytes = markup.utf8
            let url = bytes.prefix(end ?? bytes.count).dropFirst(start)
            guard Self.wouldRun(String(decoding: url, as: UTF8.self)) else { continue }
            markup = String(
                decoding: bytes[..<url.startIndex] + Array("about:invalid".utf8) + bytes[url.endIndex...], as: UTF8.self
            )
        }
    }

    private static func endsWithURLAttribute(_ bytes: Substring.UTF8View) -> Bool {
        let name = bytes.reversed().drop(while: isSpace)
        return attributes.contains { name.starts(with: $0) { $0 | 0x20 == $1 } }
    }

    private static func wouldRun(_ url: String) -> Bool {
        guard url.utf8.contains(UInt8(ascii: ":")) else { return false }
        // A browser skips the spaces before a URL, and the tabs and line ends within it.
        let plain = ["&#9;", "&#10;", "&#13;"].reduce(url) { $0.replacing($1, with: "") }
        let bytes = plain.lowercased().utf8.filter { !isSpace($0) }
        return ["javascript:", "vbscript:", "data:text/html"].contains { bytes.starts(with: $0.utf8) }
    }

    private static func isSpace(_ byte: UInt8) -> Bool { byte <= UInt8(ascii: " ") }
}
