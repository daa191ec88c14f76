/// What ``ListEndpoint/serve(_:for:)`` answers, for any server to send.
public struct ListReply: Sendable {
    /// The text of a reply in pieces. Write each as UTF-8, and flush. Go through it once.
    ///
    /// If it throws, close the connection without ending the body, so that the client can tell that it is not whole.
    public struct Body: AsyncSequence, Sendable {
        /// A place in the text.
        public struct AsyncIterator: AsyncIteratorProtocol {
            fileprivate let pull: () async throws -> String?

            /// The next piece, which is never empty.
            public mutating func next() async throws -> String? {
                while let piece = try await pull() {
                    if !piece.isEmpty { return piece }
                }
                return nil
            }
        }

        private let start: @Sendable () -> () async throws -> String?

        /// `start` gives a function that gives each piece in turn.
        init(starting start: @escaping @Sendable () -> () async throws -> String?) {
            self.start = start
        }

        init(_ text: String) {
            self.init {
                var rest = [text]
                return { rest.popLast() }
            }
        }

        /// Starts at the first piece.
        public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(pull: start()) }
    }

    /// The HTTP status.
    public var status: Int
    /// The headers to send.
    public var headers: [String: String]
    /// What to send after them. A CSV file is read as it is asked for, and a live stream goes on until it is dropped.
    public internal(set) var body: Body

    init(status: Int = 200, headers: [String: String], body: Body) {
        self.status = status
        self.headers = headers.merging(["X-Content-Type-Options": "nosniff"]) { own, _ in own }
        self.body = body
    }

    init(_ response: ListResponse) {
        self.init(status: response.status, headers: response.headers, body: Body(response.body))
    }
}
