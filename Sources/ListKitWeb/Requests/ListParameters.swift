/// What a client asks for in a URL's query string: `q`, `cursor`, `offset` and `limit`.
///
/// Other parameters are the host's own. They are not checked, and are kept in the links to other pages.
public struct ListParameters: Sendable, Equatable {
    /// The longest query string, in bytes.
    static let lengthLimit: Int = 8192

    /// The text to search for, from `q`. It is empty when there is none.
    public let query: String

    /// The rows to show: `limit` of them, starting at `offset`.
    public let window: Range<Int>

    let cursor: String?
    let namesLimit: Bool

    /// Each `name=value` but `cursor`, as the client wrote it.
    private let lasting: [[UInt8]]

    /// Reads a query string, with or without its leading `?`.
    ///
    /// - Parameters:
    ///   - queryString: The query of the URL, still percent-encoded. A `+` is a space.
    ///   - defaultLimit: The size of the window when the client names none.
    ///   - maximumLimit: The largest window that a client may ask for.
    /// - Throws: `invalidParameter`, `windowTooLarge` or `queryTooLong`.
    public init(_ queryString: String?, defaultLimit: Int = 50, maximumLimit: Int = 1000) throws(ListRequestError) {
        let text = (queryString ?? "").utf8.drop { $0 == UInt8(ascii: "?") }
        guard text.count <= Self.lengthLimit else {
            throw ListRequestError(.queryTooLong, "The query string is over the limit of \(Self.lengthLimit) bytes.")
        }
        var values: [String: String] = [:]
        var lasting: [[UInt8]] = []
        for pair in Array(text).split(separator: UInt8(ascii: "&")) {
            let rawName = pair.prefix { $0 != UInt8(ascii: "=") }
            let name = Self.decode(rawName) ?? ""
            if name != "cursor" { lasting.append(Array(pair)) }
            guard ["q", "cursor", "offset", "limit"].contains(name) else { continue }
            guard let value = Self.decode(pair.dropFirst(rawName.count + 1)) else {
                throw ListRequestError(.invalidParameter, "The parameter \(name) is not percent-encoded UTF-8.")
            }
            guard values.updateValue(value, forKey: name) == nil else {
                throw ListRequestError(.invalidParameter, "The parameter \(name) is given more than once.")
            }
        }
        // A form sends its blank fields too.
        values = values.filter { !$0.value.isEmpty }

        let offset = try Self.number("offset", in: values, from: 0) ?? 0
        let limit = try Self.number("limit", in: values, from: 1) ?? max(1, min(defaultLimit, maximumLimit))
        guard limit <= maximumLimit else {
            throw ListRequestError(.windowTooLarge, "The parameter limit is over the maximum of \(maximumLimit).")
        }
        self.query = values["q"] ?? ""
        self.cursor = values["cursor"]
        self.namesLimit = values["limit"] != nil
        self.window = offset..<offset + min(limit, .max - offset)
        self.lasting = lasting
    }

    /// A reference to another page of the same query, relative to the request's own URL.
    func link(cursor: String) -> String {
        "?" + lasting.map { $0.map(Self.linkText).joined() + "&" }.joined() + "cursor=\(cursor)"
    }

    /// A link goes into a header, so whatever could end it or the header is encoded.
    private static func linkText(for byte: UInt8) -> String {
        let scalar = Unicode.Scalar(byte)
        switch scalar {
        case "a"..."z", "A"..."Z", "0"..."9", "-", ".", "_", "~", "%", "+", "=": return String(scalar)
        default: return "%" + scalar.hexDigits.suffix(2).uppercased()
        }
    }

    private static func number(
        _ name: String, in values: [String: String], from minimum: Int
    ) throws(ListRequestError) -> Int? {
        guard let text = values[name] else { return nil }
        let isDigits = text.utf8.allSatisfy { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
        let number = Int(text) ?? .max
        guard isDigits, number >= minimum else {
            throw ListRequestError(
                .invalidParameter, "The parameter \(name) must be a whole number from \(minimum) up, not “\(text)”.")
        }
        return number
    }

    private static func decode(_ encoded: ArraySlice<UInt8>) -> String? {
        var rest = encoded
        var bytes: [UInt8] = []
        func hexDigit() -> Int? { rest.popFirst().flatMap { Character(Unicode.Scalar($0)).hexDigitValue } }
        while let byte = rest.popFirst() {
            if byte == UInt8(ascii: "%") {
                guard let high = hexDigit(), let low = hexDigit() else { return nil }
                bytes.append(UInt8(high << 4 | low))
            } else {
                bytes.append(byte == UInt8(ascii: "+") ? UInt8(ascii: " ") : byte)
            }
        }
        return String(validating: bytes, as: UTF8.self)
    }
}
