import ListKit

/// Draws what an endpoint with a schema answers: a table with its filters, page links and actions, a row's own page, or
/// the form that confirms an action. It needs no script.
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
/// Its links and its filter form lead to the URL that it was served from, and its other forms post there.
public struct HTMLTable: Sendable {
    private(set) var token: String
    private(set) var export: String?
    private(set) var cells: [String: @Sendable (AnyListItem) -> HTMLFragment?] = [:]
    /// Whether `serve` answers for its script and its stylesheet.
    private var isServed: Bool = false
    private(set) var isLive: Bool = false

    /// Queries to offer as tabs above the table, such as `[("Unpaid", "filter[status]=open")]`.
    public var tabs: [(title: String, query: String)] = []
    /// Links for the top of the document, such as `[("Orders", "/orders")]`.
    public var menu: [(title: String, address: String)] = []
    /// Markup of your own for the top of the document, after the menu, such as a button that signs out.
    public var header: HTMLFragment = ""
    /// Markup of your own for the document's `<head>`, such as a link to a stylesheet.
    public var head: HTMLFragment = ""

    /// Makes a renderer.
    ///
    /// - Parameters:
    ///   - token: A secret of this reader's session, which `ListEndpoint.perform(form:to:token:parent:)` checks so
    ///     that another site cannot post the form. With none, the table offers no actions and no edits.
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

    func served(with token: String, isLive: Bool) -> HTMLTable {
        var copy = self
        copy.token = token
        copy.export = [FormPair.part("rows.csv")].link
        copy.isServed = true
        copy.isLive = isLive
        return copy
    }

    /// The table and all around it, a form, or the response's error with a way back.
    ///
    /// - Parameters:
    ///   - response: What the endpoint answered. One from a source with no schema is drawn as a plain list.
    ///   - label: The table's name for assistive technology.
    /// - Returns: One `<div class="listkit">`.
    public func render(_ response: ListResponse, label: String = "Items") -> HTMLFragment {
        if let page = TablePage(response, drawnBy: self, label: label) { return page.markup }
        let sheet = SheetWriter(table: self, response: response)
        switch response.drawing {
        case .row(let details): return sheet.page(of: details)
        case .confirmation(let confirmation): return sheet.page(of: confirmation)
        case .unsaved(let typed): return sheet.error(keeping: typed)
        case .list, .table:
            return response.screen.error == nil ? response.html(HTMLRenderer(label: label)) : sheet.error(keeping: [:])
        }
    }

    /// A whole HTML document around `render(_:label:)`, with the stylesheet in it.
    public func page(_ response: ListResponse, title: String) -> HTMLFragment {
        let words = response.wording
        var fullTitle = title
        if case .row(let details) = response.drawing { fullTitle = details.title + " · " + title }
        let body: HTMLFragment = """
            \(top(at: response.endpoint?.address, in: words))<main>
            <h1>\(title)</h1>\(isServed ? Self.status(in: words) : "")
            \(render(response, label: title))
            </main>
            """
        return HTMLRenderer.document(
            title: fullTitle, language: words.language,
            head: (isServed ? Self.assets : HTMLRenderer.inlining(Self.stylesheet)) + head, body: body)
    }

    func content(of field: Field, in row: AnyListItem, _ values: ValueWriter) -> HTMLFragment {
        cells[field.name]?(row) ?? values.content(field.read(row), of: field)
    }

    private func top(at current: String?, in words: Wording) -> HTMLFragment {
        guard !menu.isEmpty || !header.description.isEmpty else { return "" }
        let links: [HTMLFragment] = menu.map { title, address in
            #"<a href="\#(address)"\#(.flag(#" aria-current="page""#, address == current))>\#(words.hosts(title))</a>"#
        }
        return #"<header class="lk-top"><nav>\#(links)</nav>\#(header)</header>\#n"#
    }

    private static let assets: HTMLFragment = """
        <link rel="stylesheet" href="\(Asset.stylesheet.link)">
        <script type="module" src="\(Asset.tableScript.link)"></script>
        """

    /// Where the script says what has gone wrong. It carries the words for that.
    private static func status(in words: Wording) -> HTMLFragment {
        """
        <p id="lk-status" role="status" data-offline="\(words("This page may be out of date. Reconnecting…"))" \
        data-unanswered="\(words("The server did not answer, so this may not have been saved."))" \
        data-signed-out="\(words("This was not saved. Sign in again in another tab, and then try again."))"></p>
        """
    }
}

extension HTMLFragment {
    static func + (left: HTMLFragment, right: HTMLFragment) -> HTMLFragment {
        HTMLFragment(trustedMarkup: left.description + right.description)
    }

    /// Some markup, such as an attribute, or nothing.
    static func flag(_ markup: HTMLFragment, _ isSet: Bool) -> HTMLFragment { isSet ? markup : "" }

    static func hidden(_ name: String, _ value: String) -> HTMLFragment {
        #"<input type="hidden" name="\#(HTMLFragment(exactly: name))" value="\#(HTMLFragment(exactly: value))">"#
    }

    static func hidden(_ pairs: [FormPair]) -> HTMLFragment { "\(pairs.map { hidden($0.name, $0.value ?? "") })" }

    static func option(_ value: String, _ text: String, isChosen: Bool = false) -> HTMLFragment {
        #"<option value="\#(HTMLFragment(exactly: value))"\#(.flag(" selected", isChosen))>\#(text)</option>"#
    }
}
