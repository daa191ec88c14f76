import ListKit

/// All the rows that match a query, as pieces of one CSV file. Send each as UTF-8.
///
/// It reads a thousand rows at a time, by cursor, and only when the loop asks for more. So its memory does not grow
/// with the list, and it holds no transaction open: a row that is edited meanwhile may be missed or come twice.
public struct ListExport: AsyncSequence, Sendable {
    fileprivate let endpoint: ListEndpoint
    fileprivate let queryString: String?
    fileprivate let parameters: ListParameters
    fileprivate let parent: AnyListItem?

    /// `Content-Type`, `Cache-Control`, and a `Content-Disposition` that has a browser save the file.
    public var headers: [String: String] {
        let name = FormPair.encode(endpoint.wording.hosts(endpoint.title) + ".csv")
        return [
            "Content-Type": "text/csv; charset=utf-8", "Cache-Control": "no-store",
            "Content-Disposition": "attachment; filename*=UTF-8''" + name,
        ]
    }

    /// Starts at the first row.
    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(export: self) }

    /// One reader's place in the file.
    public struct AsyncIterator: AsyncIteratorProtocol, Sendable {
        fileprivate let export: ListExport
        fileprivate var hasStarted: Bool = false
        fileprivate var sheet: ExportSheet?
        /// The requests that are still to be made, the next one last.
        fileprivate var requests: [PageRequest<ListCursor>] = []
        fileprivate var spent: Duration = .zero

        /// The next piece. The first also has a byte order mark, by which spreadsheets know UTF-8, and the titles.
        ///
        /// - Throws: The source's error. Close the connection without ending the body, so that the client can tell.
        public mutating func next() async throws -> String? {
            guard !hasStarted || !requests.isEmpty else { return nil }
            let endpoint = export.endpoint
            let elapsed = endpoint.options.clock.stopwatch()
            var text = ""
            do {
                if !exchange(&hasStarted, with: true) { text = try await start() }
                repeat { text += try await readPage() } while text.isEmpty && !requests.isEmpty
            } catch {
                requests = []
                endpoint.report("export", to: export.queryString, after: spent + elapsed(), as: ListResponse(error))
                throw error
            }
            spent += elapsed()
            if requests.isEmpty {
                let whole = ListResponse(status: 200, screen: ListScreen(state: .items))
                endpoint.report("export", to: export.queryString, after: spent, as: whole)
            }
            return text
        }

        private mutating func start() async throws -> String {
            let endpoint = export.endpoint
            let schema = try endpoint.querySupport().schema
            let level = try await endpoint.withinTimeout { [export] in
                try await endpoint.level(of: export.parameters, under: export.parent)
            }
            var request = level.request
            (request.pageSize, request.counting, request.isFlat) = (1_000, .nothing, request.parent == nil)
            let sheet = try ExportSheet(of: schema, at: level, in: endpoint)
            (self.sheet, requests) = (sheet, [request])
            return "\u{FEFF}" + sheet.heading
        }

        private mutating func readPage() async throws -> String {
            guard let sheet, let request = requests.popLast() else { return "" }
            let endpoint = export.endpoint
            let page = try await endpoint.withinTimeout { try await endpoint.source.page(for: request) }
            var other = request
            if let next = page.next {
                guard next != request.cursor else { throw ListError.repeated(next) }
                other.cursor = next
                requests.append(other)
            }
            let hasInnerGroups = (request.parent?.group?.path.count ?? 0) + 1 < sheet.levelCount
            guard hasInnerGroups else { return try await endpoint.withinTimeout { try await sheet.lines(page.items) } }
            for group in page.items.reversed() {
                (other.cursor, other.parent) = (nil, group)
                requests.append(other)
            }
            return ""
        }
    }
}

extension ListEndpoint {
    /// The CSV of all the rows that match a request's query, in its order, with a column for each revealed field,
    /// or for those that `columns` names.
    /// Its `page`, `cursor` and `limit` have no effect. A tree in one table gives its rows at every depth. With `group`,
    /// the file has a line for each innermost group instead, with its count and its sums.
    ///
    /// Text that a spreadsheet would run as a formula gets an apostrophe in front. Numbers are written in full.
    ///
    /// - Throws: What `respond(to:parent:scope:)` would refuse in the query string.
    public func export(_ queryString: String?, parent: AnyListItem? = nil) throws(ListRequestError) -> ListExport {
        let list = under(parent)
        do throws(ListRequestError) {
            let parameters = try list.parameters(queryString)
            return ListExport(endpoint: list, queryString: queryString, parameters: parameters, parent: parent)
        } catch {
            report("export", to: queryString, after: .zero, as: error.response)
            throw error
        }
    }
}
