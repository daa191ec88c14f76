import ListKit

/// Draws a page from an endpoint with a schema as a table, with its filters, page links and actions. It needs no
/// script.
///
/// ```swift
/// struct Order: Identifiable { let id: Int }
///
/// let orders = ListCollection([Order(id: 1)], schema: ListSchema<Order>([.field("id", \.id)]))
/// let response = await ListEndpoint(orders.source, secret: "from your configuration").respond(to: "sort=-id")
/// let page = HTMLTable(export: "orders.csv").page(response, title: "Orders")
/// print(page.description.contains("<table"))  // true
/// ```
///
/// Its links and its filter form lead to the URL that it was served from, and its actions post there.
public struct HTMLTable: Sendable {
    let token: String
    let export: String?
    private(set) var cells: [String: @Sendable (AnyListItem) -> HTMLFragment?] = [:]

    /// Makes a renderer.
    ///
    /// - Parameters:
    ///   - token: A secret of this reader's session, which `ListEndpoint.perform(form:to:token:parent:)` checks so
    ///     that another site cannot post the form. With none, the table offers no actions.
    ///   - export: The path of a route that serves `ListEndpoint.export(_:parent:)`, for a link to it.
    public init(token: String = "", export: String? = nil) {
        self.token = token
        self.export = export
    }

    /// This renderer with other content for the cells of one field, such as a link.
    public func presenting<Item: Sendable>(_ field: String, _ content: @escaping @Sendable (Item) -> HTMLFragment)
        -> HTMLTable
    {
        var copy = self
        copy.cells[field] = { $0.as(Item.self).map(content) }
        return copy
    }

    /// The table and all around it, or the response's error with a way back.
    ///
    /// - Parameters:
    ///   - response: What the endpoint answered. One from a source with no schema is drawn as a plain list.
    ///   - label: The table's name for assistive technology.
    /// - Returns: One `<div class="listkit">`.
    public func render(_ response: ListResponse, label: String = "Items") -> HTMLFragment {
        guard let page = response.queryLinks, let level = response.level, let content = response.content else {
            var plain = HTMLRenderer(label: label)
            plain.error = { [error = plain.error] failure, context in
                error(failure, context)
                    + (response.wayBack.map { #"<p><a href="\#($0)">Back to the list</a></p>"# } ?? "")
            }
            return response.html(plain)
        }
        let links = ParentLinks(at: level, on: content.snapshot)
        let form = FilterForm(parameters: page.parameters, facets: response.screen.facets)
        let table = TableWriter(table: self, screen: response.screen, page: page, links: links, label: label)
        let pages = Pagination(screen: response.screen, page: page, level: level).markup(export: export)
        return """
            <div class="listkit lk-admin">
            \(form.markup)<div class="lk-results">
            \(table.notice)\(form.chips)\(form.grouping)\(links.trail ?? "")\(table.markup)\(pages)</div>
            </div>
            """
    }

    /// A whole HTML document around `render(_:label:)`, with the stylesheet in it.
    public func page(_ response: ListResponse, title: String) -> HTMLFragment {
        HTMLRenderer.page(title: title, body: render(response, label: title), styles: Self.stylesheet)
    }
}

extension HTMLFragment {
    static func + (left: HTMLFragment, right: HTMLFragment) -> HTMLFragment {
        HTMLFragment(trustedMarkup: left.description + right.description)
    }

    static func hidden(_ name: String, _ value: String) -> HTMLFragment {
        #"<input type="hidden" name="\#(HTMLFragment(exactly: name))" value="\#(HTMLFragment(exactly: value))">"#
    }
}

extension Int {
    /// With a comma before each three digits. It is for counts, which are never negative.
    var grouped: String {
        self < 1_000 ? description : (self / 1_000).grouped + "," + String(1_000 + self % 1_000).dropFirst()
    }
}
