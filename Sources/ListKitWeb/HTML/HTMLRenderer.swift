import ListKit

/// Draws a list as HTML, in a `<div class="listkit">`.
///
/// ```swift
/// var renderer = HTMLRenderer(label: "Posts")
/// renderer.empty = { _, _ in "<p>Nothing posted yet</p>" }
/// print(renderer.render(ListService().snapshot).description.contains("posted yet"))  // true
/// ```
///
/// Each presenter gives only the content of its part. The renderer puts the element with the right ARIA role around
/// it, so replacing a presenter keeps the page accessible. By default an error shows only its `publicMessage`.
public struct HTMLRenderer: ListRenderer, Sendable {
    /// How a list with parents is marked up. A flat list is a `list` in every layout.
    public struct Layout: Sendable, Hashable {
        let isStatic: Bool

        /// An ARIA `tree` of the visible rows, each with its `data-key`, for a page whose script sends actions.
        public static let tree: Layout = Layout(isStatic: false)
        /// Nested lists of `<details>`, which open and close with no script. Closed rows bring their loaded
        /// descendants, and those count towards the cost of a window.
        public static let disclosure: Layout = Layout(isStatic: true)
    }

    /// How a list with parents is marked up.
    public var layout: Layout

    /// The list's name for assistive technology.
    public var label: String

    /// The content of a row: by default its title with the matches marked, and a parent's number of children.
    public var row: @Sendable (ListRow, RenderContext) -> HTMLFragment = { row, _ in defaultContent(of: row) }

    /// The content of the loading screen.
    public var loading: @Sendable (RenderContext) -> HTMLFragment = { _ in "<p>Loading…</p>" }

    /// The content of the error screen.
    public var error: @Sendable (ListFailure, RenderContext) -> HTMLFragment = { failure, _ in
        "<p>\(ListScreen.Failure(failure).message)</p>"
    }

    /// The content of the empty screen.
    public var empty: @Sendable (ListEmptyReason, RenderContext) -> HTMLFragment = { reason, _ in
        reason == .noData
            ? "<p>No items</p>" : reason == .noMatchesSoFar ? "<p>No matches so far</p>" : "<p>No matches</p>"
    }

    /// The line after the children of an open parent, or after all the rows when the parent is `nil`: loading, failed,
    /// empty or more to come. Return `nil` for no line.
    public var status: @Sendable (ListLoading, _ parent: ListRow?) -> HTMLFragment? = { defaultStatus($0, parent: $1) }

    /// What goes above the list in every state: by default the path, once the reader has drilled in.
    public var header: @Sendable (RenderContext) -> HTMLFragment? = { defaultHeader($0.snapshot.header) }

    /// What goes below the list in every state: by default nothing.
    public var footer: @Sendable (RenderContext) -> HTMLFragment? = { _ in nil }

    /// Makes a renderer with the default presenters.
    public init(layout: Layout = .tree, label: String = "Items") {
        self.layout = layout
        self.label = label
    }

    /// This renderer with another presenter for the rows of one model type.
    public func presenting<Item: Sendable>(
        _ type: Item.Type, _ content: @escaping @Sendable (_ item: Item, _ row: ListRow) -> HTMLFragment
    ) -> HTMLRenderer {
        var copy = self
        copy.row = { [others = row] row, context in row.item.as(type).map { content($0, row) } ?? others(row, context) }
        return copy
    }

    /// The loading screen, as a `status`.
    public func loading(in context: RenderContext) -> HTMLFragment {
        #"<div class="lk-state lk-loading" role="status">\#(loading(context))</div>"#
    }

    /// The error screen, as an `alert`.
    public func error(_ failure: ListFailure, in context: RenderContext) -> HTMLFragment {
        #"<div class="lk-state lk-error" role="alert">\#(error(failure, context))</div>"#
    }

    /// The empty screen, as a `status`.
    public func empty(_ reason: ListEmptyReason, in context: RenderContext) -> HTMLFragment {
        #"<div class="lk-state lk-empty" role="status">\#(empty(reason, context))</div>"#
    }

    /// The rows, and the status line after them.
    public func items(_ rows: ListRows, in context: RenderContext) -> HTMLFragment {
        var writer = RowWriter(renderer: self, context: context)
        writer.write(rows)
        return writer.output
    }

    /// The header. It is never `nil`, because a screen with no other part would not go through `join(_:)`.
    public func header(in context: RenderContext) -> HTMLFragment? {
        header(context).map { #"<div class="lk-header">\#($0)</div>"# } ?? ""
    }

    /// The footer, if there is one.
    public func footer(in context: RenderContext) -> HTMLFragment? {
        footer(context).map { #"<div class="lk-footer">\#($0)</div>"# }
    }

    /// The parts, inside the element that the stylesheet looks for.
    public func join(_ parts: [HTMLFragment]) -> HTMLFragment {
        #"<div class="listkit">\#(parts)</div>"#
    }
}
