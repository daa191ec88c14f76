import ListKit

/// A page of a query, with all that the parts of its table need to know.
struct TablePage {
    let table: HTMLTable
    let endpoint: ListEndpoint
    let screen: ListScreen
    let ways: QueryLinks
    let links: ParentLinks
    let terms: Terms
    let values: ValueWriter
    let label: String
    let columns: [Field]
    /// Whether it lists the children on another row's page, where it has no query of its own and no actions.
    let isNested: Bool
    /// The names of the fields that the reader can change.
    let editable: [String]
    /// What the link to a row's own page starts with, if that page would add anything.
    private let rowsLink: String?

    /// `parentField` is that of a nested table's rows which holds the other row's id.
    init?(_ response: ListResponse, drawnBy table: HTMLTable, label: String, nestedBy parentField: Field? = nil) {
        guard case .table(let ways) = response.drawing, let endpoint = response.endpoint, let level = response.level,
            let snapshot = response.content?.snapshot, let terms = level.parameters.terms
        else { return nil }
        self.table = table
        self.endpoint = endpoint
        self.ways = ways
        self.terms = terms
        self.label = label
        screen = response.screen
        values = response.values
        links = ParentLinks(at: level, on: snapshot, values: values)
        isNested = parentField != nil
        let listed = level.parameters.columns ?? terms.schema.revealed.filter(\.traits.isListed)
        columns = listed.filter { $0 != parentField }

        let start = isNested ? endpoint.address : ""
        editable = table.token.isEmpty || start == nil ? [] : endpoint.editor?.names ?? []
        let hasMore = listed.count < terms.schema.revealed.count || (try? endpoint.children())?.isEmpty == false
        let query = level.parameters.pairsInPlace.link(toRow: "")
        rowsLink = hasMore || !editable.isEmpty ? start.map { $0 + query } : nil
    }

    var words: Wording { values.words }
    var parameters: ListParameters { links.level.parameters }
    var snapshot: ListSnapshot { links.page }
    var hasRowPages: Bool { rowsLink != nil }

    /// The id of the form for its actions. Its boxes and buttons name that, so that a cell can hold a form of its own.
    var formID: String { "lk-" + label.shortHash }

    func link(toRow key: String) -> String? { rowsLink.map { $0 + FormPair.encode(key) } }

    func actions(for target: ListEndpoint.Action.Target) -> [ListEndpoint.Action] {
        table.token.isEmpty || isNested ? [] : endpoint.actions.filter { $0.target == target }
    }

    /// Whether the endpoint would find a row by its key. It looks for none beneath a lazy parent of the page.
    func canReach(_ row: ListRow) -> Bool {
        guard terms.schema.describes(row.item) else { return false }
        return ways.findsEveryRow || row.ancestors.allSatisfy { $0.isSectionHeader || $0.group != nil }
    }

    /// Its own fields that can be filtered by, each followed by those that are reached through it.
    var filterTargets: [FilterTarget] {
        terms.schema.revealed.flatMap { field -> [FilterTarget] in
            var own = FilterTarget(field, asked: parameters, counts: screen.facets[field.name])
            own.shown = Set(snapshot.rows.compactMap { field.read($0.item) })
            return (field.isFilterable ? [own] : []) + values.related.filters.filter { $0.through == field }
        }
    }

    var markup: HTMLFragment {
        let targets = filterTargets
        let bar = QueryBar(page: self, targets: targets)
        let events = (links.level.pairs + [.part("events")]).link
        return """
            <div class="listkit lk-admin"\(.flag(#" data-live="\#(events)""#, table.isLive))>
            \(FilterForm(page: self, targets: targets).markup)<div class="lk-results">
            \(bar.tabs)\(notice)\(bar.chips)\(links.trail ?? "")\
            <div class="lk-bar">\(ActionBar(page: self).markup)<div class="lk-tools">\(bar.grouping)\(bar.columns)</div></div>
            \(TableWriter(page: self).markup)\(Pagination(page: self).markup)</div>
            </div>
            """
    }

    private var notice: HTMLFragment {
        let sentence = parameters.done.flatMap(Outcome.init)?.sentence(among: endpoint.actions, in: words)
        return sentence.map { #"<p class="lk-done" role="status">\#($0)</p>"# } ?? ""
    }
}
