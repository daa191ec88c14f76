import ListKit

/// A client's request that was refused. Nothing was changed by it.
///
/// All of its message goes back to that client. A source or an action can throw one of its own.
public struct ListRequestError: Error, Sendable, Equatable, CustomStringConvertible {
    /// The kind of mistake.
    public struct Code: Sendable, Hashable {
        /// The name that a client sees in `error.code`.
        public let name: String
        let status: Int

        /// A kind of your own. A status outside 400 to 499 becomes 400.
        public init(name: String, status: Int) {
            self.name = name
            self.status = (400..<500).contains(status) ? status : 400
        }

        /// A body that is not JSON, or not of the expected shape. Status 400.
        public static let malformedBody: Code = Code(name: "malformedBody", status: 400)
        /// A version of a format that this release does not read. Status 400.
        public static let unknownVersion: Code = Code(name: "unknownVersion", status: 400)
        /// An action of a kind that does not exist. Status 400.
        public static let unknownAction: Code = Code(name: "unknownAction", status: 400)
        /// A query parameter that is repeated, badly encoded or out of range. Status 400.
        public static let invalidParameter: Code = Code(name: "invalidParameter", status: 400)
        /// More rows at once than the host allows. Status 400.
        public static let windowTooLarge: Code = Code(name: "windowTooLarge", status: 400)
        /// A cursor that was changed, or made for another query. Status 400.
        public static let invalidCursor: Code = Code(name: "invalidCursor", status: 400)
        /// An action that the host does not allow. Status 403.
        public static let forbiddenAction: Code = Code(name: "forbiddenAction", status: 403)
        /// A write whose token is missing or wrong, or that comes from another site. Status 403.
        public static let invalidToken: Code = Code(name: "invalidToken", status: 403)
        /// An edit of a field that the host does not let clients change. Status 403.
        public static let forbiddenEdit: Code = Code(name: "forbiddenEdit", status: 403)
        /// A path that an endpoint does not serve. Status 404.
        public static let unknownPath: Code = Code(name: "unknownPath", status: 404)
        /// A page number past the last page. Status 404.
        public static let pageOutOfRange: Code = Code(name: "pageOutOfRange", status: 404)
        /// A key that names no row. Status 404.
        public static let unknownKey: Code = Code(name: "unknownKey", status: 404)
        /// A method that a path does not take. Status 405.
        public static let unknownMethod: Code = Code(name: "unknownMethod", status: 405)
        /// An edit of a value that someone else has changed since its client read it. Status 409.
        public static let conflict: Code = Code(name: "conflict", status: 409)
        /// An action that the list refuses for that row or just now, such as a move into the row itself. Status 409.
        public static let refusedAction: Code = Code(name: "refusedAction", status: 409)
        /// An action on all that match, when more rows match than the reader saw. Status 409.
        public static let countGrew: Code = Code(name: "countGrew", status: 409)
        /// A view that has expired, is on another process or is another owner's. Status 410.
        public static let viewGone: Code = Code(name: "viewGone", status: 410)
        /// A body over the size limit. Status 413.
        public static let bodyTooLarge: Code = Code(name: "bodyTooLarge", status: 413)
        /// A query string over the size limit. Status 414.
        public static let queryTooLong: Code = Code(name: "queryTooLong", status: 414)
        /// A value in an edit, or in an action's inputs, that its field cannot hold or the host refuses. Status 422.
        public static let invalidValue: Code = Code(name: "invalidValue", status: 422)
        /// A new view, when the server has as many clients as it allows, or is shutting down. Status 429.
        public static let tooManyViews: Code = Code(name: "tooManyViews", status: 429)
    }

    /// The kind of mistake.
    public let code: Code

    /// What was wrong, and where.
    public let description: String

    /// The name of the field that it is about, if any.
    public private(set) var field: String?

    /// The HTTP status to answer with, always a 4xx.
    public var status: Int { code.status }

    /// Makes an error. The message can quote a client, so it is cut to 240 characters and made safe for a log.
    public init(_ code: Code, _ message: String) {
        self.init(code, message, limit: 240)
    }

    /// Refuses the value of one field, in an edit or in an action's inputs. A form shows the message beside it.
    public init(field: String, _ message: String, code: Code = .invalidValue) {
        self.init(code, message)
        self.field = field
    }

    /// A refused query, whose message lists what is allowed.
    init(_ error: ListError) {
        self.init(.invalidParameter, error.description, limit: 2_000)
    }

    private init(_ code: Code, _ message: String, limit: Int) {
        let start = message.unicodeScalars.prefix(limit)
        var description = ""
        description.append(String(start), replacing: \.visibleForm)
        self.code = code
        self.description = description + (start.endIndex < message.endIndex ? "…" : "")
    }

    static let invalidCursor: ListRequestError = ListRequestError(
        .invalidCursor, "The cursor was changed, or belongs to another query. Start again without it.")

    static let invalidToken: ListRequestError = ListRequestError(
        .invalidToken, "This did not come from the list's own page, or that page is too old. Load it, and try again.")

    static func check(sizeOf body: some Collection<UInt8>, limit: Int) throws(ListRequestError) {
        guard body.count <= limit else {
            throw ListRequestError(.bodyTooLarge, "The body has \(body.count) bytes, over the limit of \(limit).")
        }
    }

    static func unsupported(version: Int, of format: String) -> ListRequestError {
        ListRequestError(.unknownVersion, "This \(format) is of version \(version); only version 1 can be read.")
    }
}
