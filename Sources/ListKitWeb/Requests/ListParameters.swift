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

    /// Each `name=value` but `cursor`.
    let lasting: [FormPair]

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
        let pairs = FormPair.all(in: text)
        self.query = try pairs.value(of: "q") ?? ""
        self.cursor = try pairs.value(of: "cursor")
        let offset = try pairs.number("offset", from: 0) ?? 0
        let named = try pairs.number("limit", from: 1)
        let limit = named ?? max(1, min(defaultLimit, maximumLimit))
        guard limit <= maximumLimit else {
            throw ListRequestError(.windowTooLarge, "The parameter limit is over the maximum of \(maximumLimit).")
        }
        self.namesLimit = named != nil
        self.window = offset..<offset + min(limit, .max - offset)
        self.lasting = pairs.filter { $0.name != "cursor" }
    }

    /// A reference to another page of the same query, relative to the request's own URL.
    func link(cursor: String) -> String { (lasting + [FormPair("cursor", cursor)]).link }
}
