/// A renderer that is made of the host's presenters, and bound to a service.
public struct AdvancedList<Output: Sendable>: ListRenderer, Sendable {
    /// The service that it draws.
    public let listService: ListService

    private var presentRow: @Sendable (ListRow) -> Output
    private let presentEmpty: @Sendable (ListEmptyReason) -> Output
    private let presentError: @Sendable (ListFailure) -> Output
    private let presentLoading: @Sendable () -> Output
    private let joinParts: @Sendable ([Output]) -> Output

    /// A list with any kind of output. `join` puts the outputs of the rows together.
    public init(
        listService: ListService, row: @escaping @Sendable (ListRow) -> Output,
        empty: @escaping @Sendable (ListEmptyReason) -> Output, error: @escaping @Sendable (ListFailure) -> Output,
        loading: @escaping @Sendable () -> Output, join: @escaping @Sendable ([Output]) -> Output
    ) {
        self.listService = listService
        presentRow = row
        presentEmpty = empty
        presentError = error
        presentLoading = loading
        joinParts = join
    }

    /// The same, with one empty screen for every reason.
    public init(
        listService: ListService, row: @escaping @Sendable (ListRow) -> Output,
        empty: @escaping @Sendable () -> Output, error: @escaping @Sendable (ListFailure) -> Output,
        loading: @escaping @Sendable () -> Output, join: @escaping @Sendable ([Output]) -> Output
    ) {
        self.init(
            listService: listService, row: row, empty: { _ in empty() }, error: error, loading: loading, join: join)
    }

    /// This list with another presenter for the rows of one model type.
    public func presenting<Item: Sendable>(
        _ type: Item.Type, _ present: @escaping @Sendable (_ item: Item, _ row: ListRow) -> Output
    ) -> AdvancedList {
        var list = self
        list.presentRow = { [presentRow] row in row.item.as(type).map { present($0, row) } ?? presentRow(row) }
        return list
    }

    /// The screen for the service as it is now.
    public func render(window: Range<Int>? = nil) -> Output {
        render(listService.snapshot, window: window)
    }

    /// The screen as it is now, and then one for each update.
    public var frames: AnyValuePublisher<Output> {
        listService.updates.map { render($0.snapshot) }
    }

    /// The host's loading screen.
    public func loading(in context: RenderContext) -> Output { presentLoading() }

    /// The host's error screen.
    public func error(_ failure: ListFailure, in context: RenderContext) -> Output { presentError(failure) }

    /// The host's empty screen.
    public func empty(_ reason: ListEmptyReason, in context: RenderContext) -> Output { presentEmpty(reason) }

    /// The rows, each through its presenter.
    public func items(_ rows: ListRows, in context: RenderContext) -> Output { joinParts(rows.map(presentRow)) }

    /// The parts, put together as the rows are.
    public func join(_ parts: [Output]) -> Output { joinParts(parts) }
}

extension AdvancedList where Output == String {
    /// A list that makes text, with a line for each row.
    ///
    /// Without `row`, a line is the row's title, indented by its depth, with a space for each control character. What
    /// your presenters return is used as it is. For a terminal or a page, use the renderers that escape it.
    public init(
        listService: ListService, row: (@Sendable (ListRow) -> String)? = nil,
        empty: @escaping @Sendable (ListEmptyReason) -> String, error: @escaping @Sendable (ListFailure) -> String,
        loading: @escaping @Sendable () -> String
    ) {
        self.init(listService: listService, row: row ?? Self.line, empty: empty, error: error, loading: loading) {
            $0.joined(separator: "\n")
        }
    }

    /// The same, with one empty screen for every reason.
    public init(
        listService: ListService, row: (@Sendable (ListRow) -> String)? = nil,
        empty: @escaping @Sendable () -> String, error: @escaping @Sendable (ListFailure) -> String,
        loading: @escaping @Sendable () -> String
    ) {
        self.init(listService: listService, row: row, empty: { _ in empty() }, error: error, loading: loading)
    }

    private static var deepestIndentation: Int { 32 }

    private static func line(for row: ListRow) -> String {
        var line = String(repeating: "  ", count: min(row.depth, deepestIndentation))
        for scalar in row.title.unicodeScalars {
            let isControl = scalar.properties.generalCategory == .control || scalar.properties.isBidiControl
            line.unicodeScalars.append(isControl ? " " : scalar)
        }
        return line
    }
}
