#if canImport(FoundationEssentials)
import FoundationEssentials
import FoundationInternationalization
#else
import Foundation
#endif

/// An HTTP request as plain values, for ``ListEndpoint/serve(_:for:)``.
public struct ListRequest: Sendable {
    /// The most bytes of a body that any part takes, which a live view's ticket may need. Forms and JSON have lower
    /// limits of their own.
    public static let bodyLimit: Int = ListViewTicket.sizeLimit

    let method: String
    let path: String
    let query: String?
    /// By their names in lower case.
    let headers: [String: String]
    let body: [UInt8]

    /// Makes a request.
    ///
    /// - Parameters:
    ///   - method: Such as `GET`.
    ///   - path: What follows your own prefix: nothing for `/orders`, and `rows.csv` for `/orders/rows.csv`.
    ///   - query: The query of the URL, still percent-encoded.
    ///   - headers: All of the request's headers, as a dictionary or as pairs.
    ///   - body: Its body.
    public init(
        method: String = "GET", path: String = "", query: String? = nil,
        headers: some Sequence<(key: String, value: String)> = [String: String](),
        body: some Sequence<UInt8> = [UInt8]()
    ) {
        self.method = method.uppercased()
        self.path = path.split(separator: "/").joined(separator: "/")
        self.query = query
        self.headers = Dictionary(headers.map { ($0.key.lowercased(), $0.value) }) { $0 + ", " + $1 }
        self.body = Array(body)
    }

    /// Whether a browser says that a page of another origin has sent it.
    var isFromOtherSite: Bool { ["cross-site", "same-site"].contains(headers["sec-fetch-site"]) }

    /// A page of another origin cannot send this header, as a browser would ask the server first.
    var isFromScript: Bool { headers["listkit-client"] != nil && !isFromOtherSite }

    /// The first of `Accept-Language`. Foundation keeps formatters for each locale, so a client cannot make one up.
    var locale: Locale? {
        let tag =
            headers["accept-language"]?.prefix { !",; ".contains($0) }.lowercased().replacing("-", with: "_") ?? ""
        let language = String(tag.prefix { $0 != "_" })
        return (Self.locales[tag] ?? Self.locales[language]).map(Locale.init(identifier:))
    }

    private static let locales: [String: String] = Dictionary(
        Locale.availableIdentifiers.map { ($0.lowercased(), $0) }, uniquingKeysWith: { first, _ in first })
}

/// Whom a request is from, once your server has signed them in.
public struct ListReader: Sendable {
    /// Their cursors, their form token and their live views are good for this id alone.
    public var id: String
    /// The zone of their days and times. Without one, it is that of the endpoint's options.
    public var timeZone: TimeZone?
    /// Their language, and how they write numbers and dates. Without one, it is what their browser asks for.
    public var locale: Locale?

    /// Makes a reader.
    public init(id: String, timeZone: TimeZone? = nil, locale: Locale? = nil) {
        self.id = id
        self.timeZone = timeZone
        self.locale = locale
    }
}
