/// Follows a literal as it is put together, and spoils a URL that would run a script if an interpolation made it so.
///
/// It looks at the whole value of the attribute, as a scheme can be spread over several interpolations. A scheme that
/// the literal itself spells is the host's, and stays.
struct URLGuard {
    /// The names of the attributes that hold URLs, backward, as they are read from the `=`.
    private static let attributes: [[UInt8]] = ["href", "src", "action", "data", "poster", "ping", "cite"].map {
        $0.utf8.reversed()
    }

    /// The last literal part, if nothing has been interpolated since.
    private var literal: String = ""
    /// For a URL that is being written: where it starts, in bytes, and the bytes that would end it.
    private var open: (start: Int, ends: [UInt8])?

    mutating func append(_ part: String, to markup: inout String) {
        literal = part
        guard let end = open.flatMap({ part.utf8.firstIndex(where: $0.ends.contains) }) else {
            markup += part
            return
        }
        markup += String(decoding: part.utf8[..<end], as: UTF8.self)
        close(in: &markup)
        markup += String(decoding: part.utf8[end...], as: UTF8.self)
    }

    mutating func willInterpolate(into markup: String) {
        defer { literal = "" }
        guard open == nil, let tag = lastAttributeSign else { return }
        let bytes = literal.utf8
        let name = bytes[..<tag].reversed().drop(while: Self.isSpace)
        guard Self.attributes.contains(where: { name.starts(with: $0) { $0 | 0x20 == $1 } }) else { return }
        var value = bytes[tag...].dropFirst().drop(while: Self.isSpace)
        let quote = value.first.flatMap { "\"'".utf8.contains($0) ? $0 : nil }
        if quote != nil { value = value.dropFirst() }
        let ends = quote.map { [$0] } ?? Array(" \t\r\n>".utf8)
        guard !value.contains(where: ends.contains), !value.contains(UInt8(ascii: ":")) else { return }
        open = (markup.utf8.count - value.count, ends)
    }

    /// The last `=` of the literal, if it lies in a tag or the literal may be part of one.
    private var lastAttributeSign: String.Index? {
        literal.utf8.lastIndex { $0 == UInt8(ascii: "=") || $0 == UInt8(ascii: ">") }
            .flatMap { literal.utf8[$0] == UInt8(ascii: "=") ? $0 : nil }
    }

    mutating func close(in markup: inout String) {
        guard let start = open.take()?.start else { return }
        // A browser skips the spaces before a URL, and the tabs and line ends within it.
        var url = String(decoding: markup.utf8.dropFirst(start), as: UTF8.self)
        for blank in ["&#9;", "&#10;", "&#13;"] where url.utf8.contains(UInt8(ascii: "#")) {
            url.replace(blank, with: "")
        }
        let bytes = url.prefix { $0 != "," }.lowercased().utf8.filter { $0 > UInt8(ascii: " ") }
        func starts(_ scheme: String) -> Bool { bytes.starts(with: scheme.utf8) }
        guard starts("javascript:") || starts("vbscript:") || starts("data:text/html") else { return }
        markup = String(decoding: markup.utf8.prefix(start), as: UTF8.self) + "about:invalid"
    }

    private static func isSpace(_ byte: UInt8) -> Bool { byte <= UInt8(ascii: " ") }
}
