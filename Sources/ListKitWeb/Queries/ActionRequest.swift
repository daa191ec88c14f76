/// A client's request for one of the host's actions, from JSON or from a table's form.
struct ActionRequest: Decodable, Sendable {
    static let sizeLimit: Int = 1 << 18

    var action: String
    var keys: [String]?
    /// Whether it is for all the rows that match the query, but those in `except`.
    var all: Bool?
    var except: [String]?
    /// How many rows the reader took that to be.
    var count: Int?

    func check(isForRow: Bool, keyLimit: Int) throws(ListRequestError) {
        func require(_ isSo: Bool, _ message: String) throws(ListRequestError) {
            guard isSo else { throw ListRequestError(.malformedBody, message) }
        }
        let named = keys?.count ?? 0
        try require(named + (except?.count ?? 0) <= keyLimit, "An action can name at most \(keyLimit) rows.")
        try require(!isForRow || (named == 1 && all != true), "The action “\(action)” is for one row.")
        if all == true {
            try require(named == 0 && count != nil, "An action on all that match takes a count, and no keys.")
        } else {
            try require(except == nil, "Only an action on all that match takes exceptions.")
            try require(named > 0, "No rows were chosen, so nothing was changed.")
        }
    }
}

extension ActionRequest {
    /// Reads the form that `HTMLTable` writes. The button in a row sends both its action and the row's key.
    init(form body: some Collection<UInt8>, token: String) throws(ListRequestError) {
        try ListRequestError.check(sizeOf: body, limit: Self.sizeLimit)
        let pairs = FormPair.all(in: body)
        guard let sent = try pairs.value(of: "token"), sent.isSecretlyEqual(to: token) else {
            throw ListRequestError(.invalidToken, "The form has no token, or an old one. Load the page, and try again.")
        }
        if let parts = try pairs.value(of: "row")?.unpacked, parts.count == 2, let action = parts[0], let key = parts[1]
        {
            self.init(action: action, keys: [key])
            return
        }
        guard let action = try pairs.value(of: "action") else {
            throw ListRequestError(.malformedBody, "The form names no action.")
        }
        switch try pairs.value(of: "scope") {
        case "all": self.init(action: action, all: true, count: try pairs.number("count", from: 0))
        case "page": self.init(action: action, keys: try pairs.values(of: "shown"))
        case "ticked", nil: self.init(action: action, keys: try pairs.values(of: "key"))
        default: throw ListRequestError(.malformedBody, "The form's scope must be ticked, page or all.")
        }
    }
}
