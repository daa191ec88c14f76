/// A client's request for one of the host's actions, from JSON or from a table's form.
struct ActionRequest: Decodable, Sendable {
    private enum CodingKeys: CodingKey { case action, keys, all, except, count, inputs }

    static let sizeLimit: Int = 1 << 18

    var action: String
    var keys: [String]?
    /// Whether it is for all the rows that match the query, but those in `except`.
    var all: Bool?
    var except: [String]?
    /// How many rows the reader took that to be.
    var count: Int?
    var inputs: TypedValues?
    /// Whether a table's button has sent it, so that its reader has yet to confirm it.
    var isAsking: Bool = false

    func check(for target: ListEndpoint.Action.Target, keyLimit: Int) throws(ListRequestError) {
        func require(_ isSo: Bool, _ message: String) throws(ListRequestError) {
            guard isSo else { throw ListRequestError(.malformedBody, message) }
        }
        guard target != .noRow else { return }
        let named = keys?.count ?? 0
        try require(named + (except?.count ?? 0) <= keyLimit, "An action can name at most \(keyLimit) rows.")
        try require(target != .row || (named == 1 && all != true), "The action “\(action)” is for one row.")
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
    init(form: [FormPair]) throws(ListRequestError) {
        if let parts = try form.value(of: "row")?.unpacked, parts.count == 2, let action = parts[0], let key = parts[1]
        {
            self.init(action: action, keys: [key])
        } else if let action = try form.value(of: "action") {
            switch try form.value(of: "scope") {
            case "all": self.init(action: action, all: true, count: try form.number("count", from: 0))
            case "page": self.init(action: action, keys: try form.values(of: "shown"))
            case "ticked", nil: self.init(action: action, keys: try form.values(of: "key"))
            default: throw ListRequestError(.malformedBody, "The form's scope must be ticked, page or all.")
            }
        } else {
            throw ListRequestError(.malformedBody, "The form names no action.")
        }
        inputs = try TypedValues(form: form)
        isAsking = try form.value(of: "ask") != nil
    }

    /// The form that confirms it, for the rows with these keys or else for all this many that match.
    func confirming(keys: [String]?, count: Int) -> [FormPair] {
        let everything = all == true ? [FormPair("scope", "all"), FormPair("count", count.description)] : []
        return [FormPair("action", action)] + (keys?.map { FormPair("key", $0) } ?? everything)
    }
}
