import ListKit

/// What a client asks for in a URL's query string: `q`, `cursor`, `offset` and `limit`.
///
/// Other parameters are the host's own. They are not checked, and are kept in the links to other pages.
public struct ListParameters: Sendable, Equatable {
    /// The longest query string, in bytes.
    static let lengthLimit: Int = 8192
    static let rowName: String = "lk-row"

    private static let ownNames: Set<String> = [
        "q", "limit", "offset", "cursor", "page", "sort", "group", "done", rowName,
    ]

    /// The text to search for, from `q`. It is empty when there is none.
    public internal(set) var query: String

    /// The rows to show: `limit` of them, starting at `offset`.
    public let window: Range<Int>

    let cursor: String?
    let namesLimit: Bool
    /// Each `name=value` but `cursor`, as the client wrote it.
    let lasting: [FormPair]

    // The rest is read only for a list with a schema.

    private(set) var terms: Terms?
    /// The filters that only an endpoint can turn into conditions: spans of days, and those through another table.
    private(set) var indirect: [ListFilter] = []
    private(set) var page: Int?
    /// The key of the one row that is asked for.
    private(set) var row: String?
    /// What a redirect says was just done. `Outcome` reads it.
    private(set) var done: String?

    // The query in its one spelling. A link changes these.

    var filters: [ListFilter] = []
    var sort: [String] = []
    var groups: [String] = []
    /// The host's own parameters, `limit`, and those that say how the rows are shown.
    var others: [FormPair] = []

    /// Reads a query string, with or without its leading `?`.
    ///
    /// - Parameters:
    ///   - queryString: The query of the URL, still percent-encoded. A `+` is a space.
    ///   - defaultLimit: The size of the window when the client names none.
    ///   - maximumLimit: The largest window that a client may ask for.
    /// - Throws: `invalidParameter`, `windowTooLarge` or `queryTooLong`.
    public init(_ queryString: String?, defaultLimit: Int = 50, maximumLimit: Int = 1000) throws(ListRequestError) {
        try self.init(queryString, defaultLimit: defaultLimit, maximumLimit: maximumLimit, schema: nil)
    }

    /// `through` has the fields of other tables that can be filtered by. Without it, no filter may be indirect.
    init(
        _ queryString: String?, defaultLimit: Int, maximumLimit: Int, schema: Schema?, in style: BoxStyle = BoxStyle(),
        through: [String: Field]? = nil
    ) throws(ListRequestError) {
        let pairs = try Self.pairs(in: queryString)
        query = try pairs.value(of: "q") ?? ""
        cursor = try pairs.value(of: "cursor")
        let offset = try pairs.number("offset", from: 0) ?? 0
        let named = try pairs.number("limit", from: 1)
        let limit = named ?? max(1, min(defaultLimit, maximumLimit))
        guard limit <= maximumLimit else {
            throw ListRequestError(.windowTooLarge, "The parameter limit is over the maximum of \(maximumLimit).")
        }
        namesLimit = named != nil
        window = offset..<offset + min(limit, .max - offset)
        lasting = pairs.filter { $0.name != "cursor" }
        guard let schema else { return }
        try readPlace()
        try readQuery(of: schema, in: style, through: through)
    }

    static func pairs(in queryString: String?) throws(ListRequestError) -> [FormPair] {
        let text = (queryString ?? "").utf8.drop { $0 == UInt8(ascii: "?") }
        guard text.count <= lengthLimit else {
            throw ListRequestError(.queryTooLong, "The query string is over the limit of \(lengthLimit) bytes.")
        }
        return FormPair.all(in: text)
    }

    static func hosts(_ pairs: [FormPair]) -> [FormPair] {
        pairs.filter { !ownNames.contains($0.name) && !$0.isFilter && !$0.name.hasPrefix(Referents.findPrefix) }
    }

    private mutating func readPlace() throws(ListRequestError) {
        page = try lasting.number("page", from: 1)
        row = try lasting.value(of: Self.rowName)
        done = try lasting.value(of: "done")
        others = Self.hosts(lasting) + (namesLimit ? [FormPair("limit", limit.description)] : [])
        guard page == nil || cursor == nil else {
            throw ListRequestError(.invalidParameter, "Give the parameter page or cursor, but not both.")
        }
    }

    private mutating func readQuery(of schema: Schema, in style: BoxStyle, through: [String: Field]?)
        throws(ListRequestError)
    {
        func field(named name: String) -> Field? {
            schema.revealed.first { $0.name == name && $0.isFilterable } ?? through?[name]
        }
        func isIndirect(_ filter: ListFilter) -> Bool {
            guard let through else { return false }
            return through[filter.field] != nil || (filter.op == .during && field(named: filter.field)?.kind == .date)
        }
        let asked = try ListFilter.all(in: lasting, style: style, field: field)
        let keys = try lasting.value(of: "sort") ?? ""
        let levels = try lasting.value(of: "group") ?? ""
        var terms = Terms(schema)
        terms.readersZone = style.zone
        do {
            try Terms.check(search: query)
            for filter in asked where !isIndirect(filter) { try terms.set(filter) }
            try terms.setSort(SortKey.names(in: keys))
            try terms.setGroups(SortKey.names(in: levels))
        } catch {
            throw ListRequestError(error.forClient)
        }
        self.terms = terms
        indirect = asked.filter(isIndirect)
        filters = terms.filters + indirect
        sort = terms.sort
        groups = terms.clientsGroups
    }

    var limit: Int { window.count }

    /// Without the indirect filters.
    var question: Question { Question(text: query, terms: terms) }

    /// The fields that `columns` names, in that order, if it names any. Other names may be the host's own.
    var columns: [Field]? {
        var named: [Field] = []
        for name in others.filter({ $0.name == "columns" }).flatMap({ SortKey.names(in: $0.value ?? "") }) {
            named += terms?.schema.revealed.filter { $0.name == name && !named.contains($0) } ?? []
        }
        return named.isEmpty ? nil : named
    }

    /// How many rows lie before a page, which may be at most `maximum` rows from the nearer end.
    func offset(ofPage page: Int, total: Int?, maximum: Int) throws(ListRequestError) -> Int {
        var page = page
        if let count = ListScreen.Page(size: limit, offset: nil, total: total).count, page > count {
            // An action may have left fewer pages.
            guard done != nil else {
                throw ListRequestError(.pageOutOfRange, "The parameter page is past the last page, which is \(count).")
            }
            page = count
        }
        let (offset, isHuge) = (page - 1).multipliedReportingOverflow(by: limit)
        guard !isHuge, offset <= .max - limit, min(offset, total.map { $0 - offset - limit } ?? .max) <= maximum
        else {
            throw ListRequestError(
                .invalidParameter,
                "The parameter page is over the limit of \(maximum) rows deep. Follow links.next, or add a filter."
            )
        }
        return offset
    }
}
