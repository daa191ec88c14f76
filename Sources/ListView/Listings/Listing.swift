import ListKit

/// Rows from somewhere, and the service that they are read into.
protocol Listing: AnyObject, Sendable {
    var service: ListService { get }
    /// What to call it in a heading.
    var name: String { get }
    /// What every printed path begins with.
    var pathPrefix: [UInt8] { get }
    /// True if it is certain that each row is drawn as its title alone.
    var isPlain: Bool { get }
    /// The columns of its rows, if they are records.
    var table: Table? { get }
    /// What has gone wrong so far.
    var report: Report { get }

    /// Reads all that the starting view shows, for printing.
    func load()
    /// Begins to read, for the browser. Rows arrive in the background.
    func start()
    /// Makes sure that a search will come to see every row.
    func prepareForSearch()
    /// Reads again, if that is possible.
    func reload()
    /// Ends any command that is still running.
    func stop()
}

/// The messages of one reading.
struct Report: Sendable {
    var warnings: [String] = []
    /// Faults that spoiled only some rows.
    var errors: [String] = []
    /// What ended the reading early.
    var failure: String?

    var allErrors: [String] { errors + (failure.map { [$0] } ?? []) }
}

/// What is open, searched and sorted at the start.
struct StartingView: Sendable {
    /// How many levels show; `nil` for all.
    let depth: Int?
    let search: String
    let sorts: Bool
    let table: TableOptions
    let listOptions: ListOptions

    init(_ options: Options, browses: Bool) {
        depth = browses && options.drills ? 1 : (options.depth ?? (browses ? 1 : nil)).map { max($0, 1) }
        search = options.search
        sorts = options.sorts
        table = options.table
        listOptions = ListOptions(
            matcher: options.input.isFlat ? .fuzzy : .standard, sortsTitlesNaturally: options.sortsNaturally)
    }
}

extension ListFailure {
    /// A failure whose message also goes into JSON and HTML, since their reader is the person who ran the command.
    init(shown message: String, isRetryable: Bool = true) {
        self.init(message: message, publicMessage: message, isRetryable: isRetryable)
    }
}
