import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Serves a source one page a request, keeping no state, so that any number of servers can share one list.
///
/// ```swift
/// struct Post: Identifiable { let id: Int }
///
/// let endpoint = ListEndpoint(.all { (1...3).map(Post.init) }, secret: "from your configuration")
/// let response = await endpoint.respond(to: "limit=2")
/// print(response.status, response.screen.rows.map(\.key))  // 200 ["Post:1", "Post:2"]
/// ```
///
/// A request's query string may hold `q`, `limit` and `cursor`, and for a source with a schema also `filter[…]`, `sort`,
/// `group` and `page`. `openRow` and `inRow` open parents and groups. A cursor is signed, and is accepted only with the
/// query, parent and scope that it was made for. Unless it holds a hidden id, it is not encrypted: keep secrets out of
/// your source's cursors.
public struct ListEndpoint: Sendable {
    /// What became of one request, for a log or a metric.
    public struct Report: Sendable {
        /// The query of the request's URL.
        public let queryString: String
        /// What was asked for: `page`, `action`, `edit` or `export`.
        public let kind: String
        /// How long it took, on the options' clock. An export counts only the time in which it read rows.
        public let duration: Duration
        /// The HTTP status, or for an export that broke off, the one that its error would have had.
        public let status: Int
        /// The source's or the action's error in full.
        public let failure: ListFailure?
    }

    private(set) var source: ListSource
    private let secret: String
    let maximumLimit: Int
    private(set) var options: ListOptions
    let fields: ListScreen.Fields?
    private(set) var locale: Locale?
    /// What “today” is counted from.
    package var now: @Sendable () -> Date = { Date() }

    /// The heading of its page, and the name of its CSV file.
    public var title: String
    /// Where your server has it, such as `/orders`. Other endpoints that are related to it link there.
    public var address: String?
    /// Which fields clients may change, and how that is saved.
    public var editor: Editor?
    /// The rows of other endpoints that its rows refer to, or that refer to them.
    public var relations: [Relation] = []
    /// With this, the page that ``serve(_:for:)`` gives keeps itself up to date. Share one among all your endpoints.
    public var views: ListViews?
    /// What ``serve(_:for:)`` draws the page with. It sets the token and the link to the CSV itself.
    public var table: HTMLTable = HTMLTable()
    /// Words in place of the English ones, by language code, as in `["fr": ["Apply": "Appliquer"]]`. The titles of
    /// your fields and actions, the cases of your enums and your messages are looked up here too.
    public var words: [String: [String: String]] = [:]
    /// Secrets that no longer sign cursors, but whose cursors are still accepted.
    public var formerSecrets: [String]
    /// The actions that clients are offered, and the only ones that they can ask for. Each is for the rows of its
    /// own type, which need a schema.
    public var actions: [Action]
    /// How many rows a page that is asked for by number may lie from the nearer end of the list. A database has to read
    /// them all. Cursors lead to any page.
    public var maximumOffset: Int
    /// Called once for each request, when it has ended.
    public var onRequest: (@Sendable (Report) -> Void)?

    /// Makes an endpoint.
    ///
    /// - Parameters:
    ///   - source: Where the rows come from. Its cursors must be `LosslessStringConvertible` or `Codable`.
    ///   - secret: The key that signs cursors, the same on every server. With none, a damaged or mismatched cursor is
    ///     still refused, but a client could forge one. A source with a schema needs one.
    ///   - title: See ``title``.
    ///   - address: See ``address``.
    ///   - maximumLimit: The most rows in one answer. A longer page from the source is served in parts.
    ///   - options: The titles, kinds and keys of the rows, and the time-out of the source with its clock.
    ///   - fields: What to reveal of each row's model, as for `ListScreen`.
    ///   - formerSecrets: See ``formerSecrets``.
    ///   - maximumOffset: See ``maximumOffset``.
    ///   - actions: See ``actions``.
    ///   - onRequest: See ``onRequest``.
    public init(
        _ source: ListSource, secret: String = "", title: String = "Items", address: String? = nil,
        maximumLimit: Int = 1000, options: ListOptions = ListOptions(),
        fields: ListScreen.Fields? = nil, formerSecrets: [String] = [], maximumOffset: Int = 100_000,
        actions: [Action] = [], onRequest: (@Sendable (Report) -> Void)? = nil
    ) {
        self.source = source
        self.secret = secret
        self.title = title
        self.address = address
        self.maximumLimit = max(1, maximumLimit)
        self.options = options
        self.fields = fields
        self.formerSecrets = formerSecrets
        self.maximumOffset = maximumOffset
        self.actions = actions
        self.onRequest = onRequest
    }

    /// This endpoint for a reader in this zone, in place of that of its options. It is cheap to call for each request.
    ///
    /// The days in filters, their times that name no zone, and the times that a table shows are then the reader's.
    public func inTimeZone(_ zone: TimeZone) -> ListEndpoint {
        var endpoint = self
        endpoint.options.timeZone = zone
        return endpoint
    }

    /// This endpoint for a reader whose table and CSV have the words, numbers and dates of this locale.
    public func inLocale(_ locale: Locale) -> ListEndpoint {
        var endpoint = self
        endpoint.locale = locale
        return endpoint
    }

    /// Answers one request. It never throws: a client's mistake is a 4xx, and the source's error a 5xx.
    ///
    /// - Parameters:
    ///   - queryString: The query of the URL, still percent-encoded.
    ///   - parent: The row whose children to list, for a route such as `/folders/7/children`.
    ///   - scope: Whatever else a cursor must not outlive, such as the user's id or your own filters.
    /// - Returns: Status 200 for rows or an empty page; 504 for a time-out, 503 for another failure that may be
    ///   retried, and 500 for one that may not. A `ListRequestError` that the source throws keeps its own status.
    public func respond(to queryString: String?, parent: AnyListItem? = nil, scope: String = "") async -> ListResponse {
        await respond(to: queryString, parent: parent, scope: scope, isDrawn: true)
    }

    /// An answer that is not drawn needs nothing from related endpoints.
    func respond(to queryString: String?, parent: AnyListItem?, scope: String, isDrawn: Bool) async -> ListResponse {
        let list = under(parent)
        return await list.answer("page", to: queryString) {
            try await withinTimeout {
                let level = try await list.level(of: list.parameters(queryString), under: parent)
                let page = try await list.page(at: level, scope: scope)
                return isDrawn ? try await list.addingRelatedRows(to: page) : page
            }
        }
    }

    /// Another endpoint, for the same reader as this one.
    func readingAlike(_ other: ListEndpoint) -> ListEndpoint {
        var other = other.under(nil)
        other.options.timeZone = options.timeZone
        (other.locale, other.now) = (locale, now)
        other.words.merge(words) { its, ours in its.merging(ours) { word, _ in word } }
        return other
    }

    var wording: Wording { Wording(for: locale, adding: words) }

    var boxStyle: BoxStyle { BoxStyle(zone: options.timeZone, hasDecimalComma: wording.hasDecimalComma) }

    /// This endpoint for the top level or the children of one row, with their schema and the actions for their type.
    func under(_ parent: AnyListItem?) -> ListEndpoint {
        var list = self
        if let parent { list.source.queries = source.queries(under: parent) }
        guard let schema = list.source.queries?.schema else { return list }
        list.options = options.keyingByID(of: schema, spell: KeySpelling(schema, in: self).spell)
        list.actions = actions.filter { ($0.itemType ?? source.queries?.schema.itemType) == schema.itemType }
        if editor?.itemType != schema.itemType { list.editor = nil }
        if schema.itemType != source.queries?.schema.itemType { list.relations = [] }
        return list
    }

    /// By itself a service would put a hash in place of a hidden id, against which a client could try ids.
    var optionsOfViews: ListOptions {
        source.schemas.filter(\.hidesID).reduce(options) { options, schema in
            options.keyingByID(of: schema, spell: KeySpelling(schema, in: self).spell)
        }
    }

    func seal(for context: [String], encrypting: Bool = false) -> CursorSeal {
        let formerSecrets = formerSecrets.filter { !$0.isEmpty }
        return CursorSeal(secret: secret, formerSecrets: formerSecrets, context: context, encrypts: encrypting)
    }

    /// The schema and the counts of the source, if this endpoint is fit to serve them.
    func querySupport() throws(ListFailure) -> ListSource.QuerySupport {
        guard let support = source.queries else {
            throw ListFailure(misuse: "This needs a source with a schema; see ListSource.queries.")
        }
        guard !secret.isEmpty else {
            throw ListFailure(misuse: "An endpoint with a schema needs a secret.")
        }
        return support
    }

    /// Runs one request, turns its error into an answer, and reports it.
    func answer(_ kind: String, to queryString: String?, _ work: () async throws -> ListResponse) async -> ListResponse
    {
        let elapsed = options.clock.stopwatch()
        var response: ListResponse
        do { response = try await work() } catch { response = ListResponse(error) }
        response.endpoint = self
        if response.screen.error != nil { response.wayBack = wayBack(from: queryString) }
        report(kind, to: queryString, after: elapsed(), as: response)
        return response
    }

    func report(_ kind: String, to queryString: String?, after duration: Duration, as response: ListResponse) {
        onRequest?(
            Report(
                queryString: queryString ?? "", kind: kind, duration: duration, status: response.status,
                failure: response.failure))
    }

    func withinTimeout<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value) async throws -> Value {
        guard let timeout = options.loading.timeout else { return try await work() }
        let (outcomes, outcome) = AsyncThrowingStream<Value, any Error>.makeStream()
        let timekeeper = Timekeeper(options.clock, orSpawningWith: source.tracker)
        let timer = timekeeper.after(timeout) { outcome.finish(throwing: ListError.timedOut(after: timeout)) }
        // Not a child task, which would have to be waited for even if the source never returns.
        let task = timekeeper.spawn {
            do { outcome.yield(try await work()) } catch { outcome.finish(throwing: error) }
        }
        defer {
            timer.cancel()
            task.cancel()
        }
        for try await value in outcomes { return value }
        throw CancellationError()
    }
}

extension ListFailure {
    /// A mistake in how the host has set an endpoint up.
    init(misuse message: String) {
        self.init(message: message, isRetryable: false)
    }
}
