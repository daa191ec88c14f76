import ListKit

/// Reads a source from end to end, several times, and reports what would make a list go wrong.
///
/// Point it at data that is not changing.
public struct SourceChecker: Sendable {
    /// One thing wrong with a source.
    public struct Fault: Sendable, Hashable, CustomStringConvertible {
        /// What kind of thing is wrong.
        public struct Kind: Sendable, Hashable, CustomStringConvertible {
            /// The kind's name.
            public let description: String

            /// An id comes twice.
            public static let repeatedID: Kind = Kind(description: "repeatedID")
            /// Paging misses rows, to judge by the source's total or by reading with another page size.
            public static let skippedID: Kind = Kind(description: "skippedID")
            /// A source of offsets gives fewer rows than it was asked for although it has more, which ends a list
            /// early.
            public static let cappedPages: Kind = Kind(description: "cappedPages")
            /// A cursor leads back to an earlier page, or empty pages have no end.
            public static let cursorLoop: Kind = Kind(description: "cursorLoop")
            /// Two readings differ.
            public static let unstableOrder: Kind = Kind(description: "unstableOrder")
            /// A cancelled request is answered anyway.
            public static let ignoredCancellation: Kind = Kind(description: "ignoredCancellation")
            /// A row is among its own descendants.
            public static let cycle: Kind = Kind(description: "cycle")
            /// A request throws, or takes too long.
            public static let failedRequest: Kind = Kind(description: "failedRequest")
        }

        /// What kind of thing is wrong.
        public let kind: Kind
        /// A sentence that names the rows and the pages.
        public let description: String
    }

    let query: String
    let identity: ListIdentity
    let requestLimit: Int
    let timeout: Duration
    private let checksCancellation: Bool

    /// Creates a checker.
    ///
    /// - Parameters:
    ///   - query: What to ask the source for.
    ///   - identity: How far ids must be unique. Under `.path` a cycle is a chain more than 100 deep.
    ///   - requestLimit: How many requests one reading may make. What lies beyond is not checked.
    ///   - timeout: How long one request may take.
    ///   - checksCancellation: Turn it off for a source that never waits, and so has nothing to cancel.
    public init(
        query: String = "", identity: ListIdentity = .global, requestLimit: Int = 1_000,
        timeout: Duration = .seconds(30), checksCancellation: Bool = true
    ) {
        self.query = query
        self.identity = identity
        self.requestLimit = requestLimit
        self.timeout = timeout
        self.checksCancellation = checksCancellation
    }

    /// Throws with a list of the source's faults, if it has any.
    public func check(_ source: ListSource, file: StaticString = #filePath, line: UInt = #line) async throws {
        let lines = await faults(in: source).map { "\($0.kind): \($0)" }
        try Task.checkCancellation()
        guard !lines.isEmpty else { return }
        throw ListTestFailure(
            ["The source has \(counted(lines.count, "fault")):"] + lines.abridged.indented, file: file, line: line)
    }

    /// The source's faults.
    public func faults(in source: ListSource) async -> [Fault] {
        let first = await SourceReading(source, by: self)
        var faults = first.faults
        // Readings of a source that breaks off, or that repeats itself, differ for reasons already given.
        if faults.isEmpty { faults += first.differences(from: await SourceReading(source, by: self)) }
        if faults.isEmpty, first.isWhole {
            let resized = await SourceReading(source, by: self, pageSize: first.largestPage + 1)
            faults += first.omissions(beside: resized)
        }
        if faults.isEmpty, first.isWhole, let asked = first.offsetLimit, (1..<asked).contains(first.largestPage) {
            // Only at a size that the source serves in full does a page tell whether it is the last.
            let served = await SourceReading(source, by: self, pageSize: first.largestPage)
            if served.rows.count > first.rows.count {
                let sentence =
                    "Asked for \(asked) rows, the source gives at most \(first.largestPage), "
                    + "so the list ends after \(first.rows.count) of its \(served.rows.count). "
                    + "Make the page size \(first.largestPage) or less."
                faults.append(Fault(kind: .cappedPages, description: sentence))
            }
        }
        if faults.isEmpty { faults += await faultsOfSorting(source, beside: first) }
        guard checksCancellation, !first.rows.isEmpty else { return faults }
        if case .failure? = await ask(source, for: PageRequest(query: query), isCancelled: true) { return faults }
        return faults + [
            Fault(
                kind: .ignoredCancellation,
                description: "A cancelled request did not throw. Call `try Task.checkCancellation()`.")
        ]
    }

    /// The first fault in each order by one field of a schema.
    private func faultsOfSorting(_ source: ListSource, beside first: SourceReading) async -> [Fault] {
        guard let schema = source.queries?.schema else { return [] }
        let count = first.rows.count { $0.parent == nil }
        var faults: [Fault] = []
        for sort in schema.revealed.filter(\.isSortable).flatMap({ [$0.name, "-" + $0.name] }) {
            var terms = Terms(schema)
            try? terms.setSort([sort])
            let sorted = await SourceReading(source, by: self, terms: terms)
            var fault = sorted.faults.first
            if fault == nil, first.isWhole, sorted.isWhole, sorted.rows.count < count {
                fault = Fault(kind: .skippedID, description: "The rows end after \(sorted.rows.count) of \(count).")
            }
            if let fault { faults.append(Fault(kind: fault.kind, description: "With sort=\(sort): \(fault)")) }
        }
        return faults
    }

    /// The source's reply, or `nil` if it takes too long.
    func ask(_ source: ListSource, for request: PageRequest<ListCursor>, isCancelled: Bool = false) async
        -> Result<ListPage<ListCursor>, any Error>?
    {
        let reply = Monitor<Result<ListPage<ListCursor>, any Error>?>(nil)
        // Not a child task, which would have to be waited for even if the source never returns.
        let task = Task {
            // Safe: the task is not used outside the closure.
            if isCancelled { withUnsafeCurrentTask { $0?.cancel() } }
            do {
                let page = try await source.page(for: request)
                reply.update { $0 = .success(page) }
            } catch {
                reply.update { $0 = .failure(error) }
            }
        }
        defer { task.cancel() }
        return await reply.wait(timeout: timeout) { $0 }
    }
}
