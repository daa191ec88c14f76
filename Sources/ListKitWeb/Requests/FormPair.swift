/// One `name=value` of a query string or a form's body.
struct FormPair: Sendable, Equatable {
    /// Empty if it is not percent-encoded UTF-8.
    let name: String
    /// `nil` if it is not percent-encoded UTF-8.
    let value: String?
    /// The pair as the client wrote it.
    private let bytes: [UInt8]

    static func all(in text: some Collection<UInt8>) -> [FormPair] {
        Array(text).split(separator: UInt8(ascii: "&")).map { pair in
            let name = pair.prefix { $0 != UInt8(ascii: "=") }
            return FormPair(name: decode(name) ?? "", value: decode(pair.dropFirst(name.count + 1)), bytes: Array(pair))
        }
    }

    func requireValue() throws(ListRequestError) -> String {
        guard let value else {
            throw ListRequestError(.invalidParameter, "The parameter \(name) is not percent-encoded UTF-8.")
        }
        return value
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

    /// The pair for a link. A link goes into a header, so whatever could end it or the header is encoded.
    var linkText: String { String(decoding: Self.encode(bytes, sparing: "%+="), as: UTF8.self) }

    /// A value with all but its letters, digits and `-._~` percent-encoded.
    static func encode(_ value: String) -> String { String(decoding: encode(value.utf8), as: UTF8.self) }

    private static func encode(_ bytes: some Sequence<UInt8>, sparing spared: String = "") -> [UInt8] {
        var encoded: [UInt8] = []
        for byte in bytes {
            switch Unicode.Scalar(byte) {
            case "a"..."z", "A"..."Z", "0"..."9", "-", ".", "_", "~": encoded.append(byte)
            case _ where spared.utf8.contains(byte): encoded.append(byte)
            case let scalar: encoded += ("%" + scalar.hexDigits.suffix(2).uppercased()).utf8
            }
        }
        return encoded
    }
}

extension FormPair {
    init(_ name: String, _ value: String) {
        self.init(name: name, value: value, bytes: Self.encode(name.utf8) + "=".utf8 + Self.encode(value.utf8))
    }
}

extension [FormPair] {
    /// One pair with commas between its values, or none if there are none.
    static func list(_ name: String, _ values: [String]) -> [FormPair] {
        values.isEmpty ? [] : [FormPair(name, values.joined(separator: ","))]
    }

    /// A reference with these as its query, relative to the request's own URL.
    var link: String { "?" + map(\.linkText).joined(separator: "&") }

    func values(of name: String) throws(ListRequestError) -> [String] {
        try filter { $0.name == name }.map { pair throws(ListRequestError) in try pair.requireValue() }
    }

    /// The one value of a name, or `nil` if there is none or it is blank, as a form sends an empty box.
    func value(of name: String) throws(ListRequestError) -> String? {
        let named = filter { $0.name == name }
        let value = try named.first?.requireValue()
        guard named.count <= 1 else {
            throw ListRequestError(.invalidParameter, "The parameter \(name) is given more than once.")
        }
        return value?.isEmpty == false ? value : nil
    }

    func number(_ name: String, from minimum: Int) throws(ListRequestError) -> Int? {
        guard let text = try value(of: name) else { return nil }
        let isDigits = text.utf8.allSatisfy { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
        let number = Int(text) ?? .max
        guard isDigits, number >= minimum else {
            throw ListRequestError(
                .invalidParameter, "The parameter \(name) must be a whole number from \(minimum) up, not “\(text)”.")
        }
        return number
    }
}
