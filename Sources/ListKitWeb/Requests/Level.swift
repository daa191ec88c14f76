import ListKit

/// Whose children a URL asks for, and which of those are open.
///
/// Each `inRow` is the key of a group or a lazy parent, from the top down. Each `openRow` is that of a parent on the page.
struct Level: Sendable {
    static let keyLimit: Int = 100

    let parameters: ListParameters
    /// The row that the host's route is for, above the path.
    let root: AnyListItem?
    /// For the first page.
    private(set) var request: PageRequest<ListCursor>
    private(set) var path: [(key: String, title: String, group: ListGroup?)] = []
    let opened: [String]
    /// The whole query string.
    let pairs: [FormPair]

    static func omittingRows(from pairs: [FormPair]) -> [FormPair] {
        pairs.filter { $0.name != "inRow" && $0.name != "openRow" }
    }

    init(_ parameters: ListParameters, asking question: Question, under parent: AnyListItem?, of endpoint: ListEndpoint)
        async throws
    {
        self.parameters = parameters
        root = parent
        pairs = parameters.lasting + (parameters.cursor.map { [FormPair("cursor", $0)] } ?? [])
        request = PageRequest(question, parent: parent)
        opened = try pairs.values(of: "openRow")
        let keys = try pairs.values(of: "inRow")
        guard max(opened.count, keys.count) <= Self.keyLimit else {
            throw ListRequestError(.invalidParameter, "Give inRow and openRow at most \(Self.keyLimit) times each.")
        }
        for key in keys {
            guard let (item, title) = try await row(withKey: key, of: endpoint) else {
                throw ListRequestError(.unknownKey, "No row that can be opened has the key “\(key.prefix(128))”.")
            }
            request.parent = item
            request.ancestors.insert(item, at: 0)
            path.append((key, title, item.group))
        }
    }

    /// The levels of groups that lie at this one and beneath it.
    var groups: [GroupLevel] {
        guard request.parent == nil || request.parent?.group != nil else { return [] }
        return Array((request.question.terms?.groups ?? []).dropFirst(path.count))
    }

    /// Whether the path has gone into a row that is no group.
    var isWithinRow: Bool { !path.isEmpty && request.parent?.group == nil }

    /// The terms for its rows, or for those that lie within its groups.
    var termsOfRows: Terms? {
        var terms = request.question.terms
        if let group = request.ancestors.lazy.compactMap(\.group).first { terms = terms?.within(group) }
        terms?.groups = []
        return terms
    }

    /// The parent under which its rows are found.
    var parentOfRows: AnyListItem? { isWithinRow ? request.parent : root }

    /// What a cursor of this level is bound to.
    var context: [String] { path.map(\.key) + parameters.indirect.flatMap(\.pairs).map(\.linkText) }

    /// A group's key spells it, so only a row has to be looked for. It need not pass the reader's filters.
    private func row(withKey key: String, of endpoint: ListEndpoint) async throws -> (AnyListItem, String)? {
        if let level = groups.first {
            let id = key.dropFirst(endpoint.options.kind(of: ListGroup.self).count + 1)
            let step = id.split(separator: "/").last.flatMap { GroupStep(named: $0, of: level) }
            let group = step.map { ListGroup($0, within: request.parent?.group) }
            return group.flatMap { $0.id == id ? (AnyListItem($0), $0.title) : nil }
        }
        guard endpoint.source.hasChildren != nil else { return nil }
        var all = request
        all.question.text = ""
        all.question.terms = parameters.terms
        all.question.terms?.removeConditions { _ in true }
        if endpoint.source.queries != nil { all.pageSize = 1_000 }
        return try await endpoint.source.lazyRow(withKey: key, for: all, options: endpoint.options).map {
            ($0.item, $0.title)
        }
    }
}
