/// A client's request that was refused. Nothing was changed by it.
///
/// Its message holds only the client's own input and the limits, so all of it can go back to that client.
public struct ListRequestError: Error, Sendable, Equatable, CustomStringConvertible {
    /// The kind of mistake.
    public struct Code: Sendable, Hashable {
        /// The name that a client sees in `error.code`.
        public let name: String
        let status: Int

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
        /// A key that names no row. Status 404.
        public static let unknownKey: Code = Code(name: "unknownKey", status: 404)
        /// An action that the list refuses for that row or just now, such as a move into the row itself. Status 409.
        public static let refusedAction: Code = Code(name: "refusedAction", status: 409)
        /// A body over the size limit. Status 413.
        public static let bodyTooLarge: Code = Code(name: "bodyTooLarge", status: 413)
        /// A query string over the size limit. Status 414.
        public static let queryTooLong: Code = Code(name: "queryTooLong", status: 414)
    }

    /// The kind of mistake.
    public let code: Code

    /// What was wrong, and where.
    public let description: String

    /// The HTTP status to answer with, always a 4xx.
    public var status: Int { code.status }

    /// The message can quote a client, so it is kept short and safe in a log.
    init(_ code: Code, _ message: String) {
        let start = message.unicodeScalars.prefix(240)
        var description = ""
        description.append(String(start), replacing: \.visibleForm)
        self.code = code
        self.description = description + (start.endIndex < message.endIndex ? "…" : "")
    }

    static let invalidCursor: ListRequestError = ListRequestError(
        .invalidCursor, "The cursor was changed, or belongs to another query. Start again without it.")

    static func unsupported(version: Int, of format: String) -> ListRequestError {
        ListRequestError(.unknownVersion, "This \(format) is of version \(version); only version 1 can be read.")
    }
}
