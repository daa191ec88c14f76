/// What a presenter is given to work from.
public struct RenderContext: Sendable {
    /// The list to draw.
    public var snapshot: ListSnapshot
    /// The indices of the rows to draw, or `nil` for all. It may reach past the last row.
    public var window: Range<Int>?
    /// The room across, in the renderer's own unit, or `nil` for no limit. Less than 0 counts as 0.
    public var width: Int? {
        didSet { width = width.map { max($0, 0) } }
    }
    /// A count that goes up with time, for animating a spinner.
    public var tick: Int

    /// A context for drawing `snapshot`.
    public init(_ snapshot: ListSnapshot, window: Range<Int>? = nil, width: Int? = nil, tick: Int = 0) {
        self.snapshot = snapshot
        self.window = window
        self.width = width.map { max($0, 0) }
        self.tick = tick
    }

    /// The rows in the window.
    public var rows: ListRows { window.map { snapshot.rows[$0] } ?? snapshot.rows }
}

/// Turns a snapshot into something to show: one presenter for each of the four states.
///
/// ```swift
/// struct Summary: ListRenderer {
///     func loading(in context: RenderContext) -> String { "Loading" }
///     func empty(_ reason: ListEmptyReason, in context: RenderContext) -> String { "Nothing" }
///     func error(_ failure: ListFailure, in context: RenderContext) -> String { failure.message }
///     func items(_ rows: ListRows, in context: RenderContext) -> String { "\(rows.count) rows" }
/// }
/// print(Summary().render(ListService(values: ["Assam", "Bancha"]).snapshot))  // 2 rows
/// ```
public protocol ListRenderer {
    /// What it makes: text, markup, a view model.
    associatedtype Output

    /// The screen while there is nothing to show yet.
    func loading(in context: RenderContext) -> Output

    /// The screen when the rows could not be had.
    func error(_ failure: ListFailure, in context: RenderContext) -> Output

    /// The screen when no row is visible.
    func empty(_ reason: ListEmptyReason, in context: RenderContext) -> Output

    /// The rows in the window.
    func items(_ rows: ListRows, in context: RenderContext) -> Output

    /// What goes above the screen in every state. By default, nothing.
    func header(in context: RenderContext) -> Output?

    /// What goes below the screen in every state. By default, nothing.
    func footer(in context: RenderContext) -> Output?

    /// Puts a header, a screen and a footer together. By default strings become lines, and collections are joined.
    func join(_ parts: [Output]) -> Output
}

extension ListRenderer {
    /// Nothing.
    public func header(in context: RenderContext) -> Output? { nil }

    /// Nothing.
    public func footer(in context: RenderContext) -> Output? { nil }

    /// The screen for the state of the context's snapshot, between the header and the footer.
    public func render(_ context: RenderContext) -> Output {
        let above = header(in: context)
        let screen =
            switch context.snapshot.listState {
            case .loading: loading(in: context)
            case .error(let failure): error(failure, in: context)
            case .empty: empty(context.snapshot.emptyReason ?? .noData, in: context)
            case .items: items(context.rows, in: context)
            }
        let parts = [above, screen, footer(in: context)].compactMap { $0 }
        return parts.count == 1 ? screen : join(parts)
    }

    /// The screen for `snapshot`. With a window, its cost does not depend on the length of the list.
    public func render(_ snapshot: ListSnapshot, window: Range<Int>? = nil, width: Int? = nil) -> Output {
        render(RenderContext(snapshot, window: window, width: width))
    }
}

extension ListRenderer where Output: RangeReplaceableCollection {
    /// The parts, end to end.
    public func join(_ parts: [Output]) -> Output { Output(parts.joined()) }
}

extension ListRenderer where Output == String {
    /// The parts, with a line break between them.
    public func join(_ parts: [String]) -> String { parts.joined(separator: "\n") }
}
