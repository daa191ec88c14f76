import ListKit

/// All the rows that match a query, as pieces of one CSV file. Send each as UTF-8.
///
/// It reads a thousand rows at a time, by cursor, and only when the loop asks for more. So its memory does not grow
/// with the list, and it holds no transaction open: a row that is edited meanwhile may be missed or come twice.
public struct ListExport: AsyncSequence, Sendable {
    fileprivate let endpoint: ListEndpoint
    fileprivate let queryString: String?
    fileprivate let first: PageRequest<ListCursor>
    fileprivate let fields: [Field]

    /// `Content-Type`, `Cache-Control`, and a `Content-Disposition` that has a browser save the file.
    public var headers: [String: String] {
        ["Content-Type": "text/csv; charset=utf-8", "Content-Disposition": "attachment", "Cache-Control": "no-store"]
    }

    /// Starts at the first row.
    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(export: self, request: first) }

    /// One reader's place in the file.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate let export: ListExport
        fileprivate var request: PageRequest<ListCursor>?
        fileprivate var spent: Duration = .zero

        /// The next piece. The first also has a byte order mark, by which spreadsheets know UTF-8, and the titles.
        ///
        /// - Throws: The source's error. Close the connection without ending the body, so that the client can tell.
        public mutating func next() async throws -> String? {
            guard let request = request.take() else { return nil }
            let endpoint = export.endpoint
            let elapsed = endpoint.options.clock.stopwatch()
            let page: ListPage<ListCursor>
            do {
                _ = try endpoint.querySupport()
                page = try await endpoint.withinTimeout { try await endpoint.source.page(for: request) }
                if let next = page.next, next == request.cursor { throw ListError.repeated(next) }
            } catch {
                endpoint.report("export", to: export.queryString, after: spent + elapsed(), as: ListResponse(error))
                throw error
            }
            var text = request.cursor == nil ? "\u{FEFF}" + CSV.line(export.fields.map { .text($0.title) }) : ""
            for item in page.items { text += CSV.line(export.fields.map { $0.exported(from: item) }) }
            spent += elapsed()
            if let next = page.next {
                self.request = request
                self.request?.cursor = next
            } else {
                let whole = ListResponse(status: 200, screen: ListScreen(state: .items))
                endpoint.report("export", to: export.queryString, after: spent, as: whole)
            }
            return text
        }
    }
}

extension ListEndpoint {
    /// The CSV of all the rows that match a request's query, in its order, with a column for each revealed field.
    /// Its `page`, `cursor` and `limit` have no effect.
    ///
    /// Text that a spreadsheet would run as a formula gets an apostrophe in front. Numbers are written in full.
    ///
    /// - Throws: What `respond(to:parent:scope:)` would refuse in the query string.
    public func export(_ queryString: String?, parent: AnyListItem? = nil) throws(ListRequestError) -> ListExport {
        let list = under(parent)
        let question: Question
        do throws(ListRequestError) {
            question =
                try list.source.queries.map { support throws(ListRequestError) in
                    try queryParameters(queryString, support).question
                } ?? Question()
        } catch {
            report("export", to: queryString, after: .zero, as: error.response)
            throw error
        }
        var request = PageRequest<ListCursor>(question, parent: parent)
        request.pageSize = 1_000
        request.counting = .nothing
        return ListExport(
            endpoint: list, queryString: queryString, first: request, fields: question.terms?.schema.revealed ?? [])
    }
}
