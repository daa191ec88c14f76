import Dispatch
import ListKit
import Synchronization

/// The rows of a file, a pipe or a command, or the flat paths of a folder.
final class StreamListing: Listing {
    private struct State {
        /// Counts the readings. One that has been replaced may still be running, and must change nothing.
        var generation: Int = 0
        var command: ShellCommand?
        var report: Report = Report()
        var isPlain: Bool = true
        var table: Table?
        var opener: LevelOpener = LevelOpener(depth: 1)
        /// The rows of a new reading, while those of the last are still on screen.
        var waiting: [RowBatch]?
        var isOverdue: Bool = false
    }

    let service: ListService
    let pathPrefix: [UInt8] = []
    private let origin: Origin
    private let settings: InputSettings
    private let view: StartingView
    private let state: Mutex<State> = Mutex(State())

    init(_ origin: Origin, settings: InputSettings, view: StartingView) {
        service = ListService(options: view.listOptions)
        self.origin = origin
        self.settings = settings
        self.view = view
    }

    var name: String { origin.name }
    var isPlain: Bool { state.withLock { $0.isPlain } }
    var table: Table? { state.withLock { $0.table } }
    var report: Report { state.withLock { $0.report } }

    func load() {
        // The cause is in the report. The throw only undoes the rows that came before it.
        try? service.batch { list in
            guard read({ list.append($0) }) else { throw CancellationError() }
        }
        if service.snapshot.hasParents { service.expand(toDepth: view.depth.map { $0 - 1 } ?? .max) }
        if view.sorts { service.sortByTitle() }
    }

    /// Gives all the rows to `take`, and not to the list. It returns whether they can be trusted.
    func read(_ take: (RowBatch) -> Void) -> Bool {
        let outcome = WholeInput.read(origin, settings: settings, take: take)
        state.withLock {
            $0.report = outcome.report
            $0.isPlain = outcome.isPlain
            $0.table = outcome.isMalformed ? nil : table(of: outcome.last)
        }
        return !outcome.isMalformed
    }

    func start() {
        // Rows that are typed at the terminal must all be in before the browser takes its keys.
        if case .standardInput = origin, isatty(STDIN_FILENO) == 1 {
            load()
            if let table { ask(of: table) }
            return
        }
        if view.sorts { service.sortByTitle() }
        stream(origin)
    }

    func prepareForSearch() {}

    func reload() {
        guard origin.canReopen else { return }
        do {
            stream(try origin.reopened())
        } catch {
            state.withLock { finish(Report(failure: "\(origin.place): \(error)"), in: &$0) }
        }
    }

    func stop() {
        _ = beginGeneration()
    }

    private func table(of batch: RowBatch) -> Table? {
        batch.columns.isEmpty ? nil : Table(batch.columns, isFromJSON: batch.isFromJSON, options: view.table)
    }

    /// Gives the browser a table's schema. Its filters are in the search box, and its order may be the reader's by now.
    private func ask(of table: Table) {
        let sort = service.snapshot.query(of: Entry.self)?.sort.joined(separator: ",") ?? ""
        let query = try? table.schema.query("", sort: sort.isEmpty ? view.table.sort : sort, group: view.table.group)
        waitFor { [service] in await service.load(query ?? table.schema.all) }
    }

    private func beginGeneration() -> Int {
        let (generation, command) = state.withLock { state in
            state.generation += 1
            return (state.generation, state.command.take())
        }
        command?.stop()
        return generation
    }

    /// Starts a new reading on a thread of its own. The old rows stay until it ends or, if none is marked, for a second.
    private func stream(_ origin: Origin) {
        let generation = beginGeneration()
        let hasRows = service.snapshot.itemCount > 0
        update(generation) {
            ($0.report, $0.opener) = (Report(), LevelOpener(depth: view.depth ?? 1))
            ($0.waiting, $0.isOverdue) = (hasRows ? [] : nil, false)
        }
        service.batch { list in
            if !hasRows { list.listState = .loading }
            list.refreshStatus = .loading
        }
        DispatchQueue.global().asyncAfter(deadline: .now() + 1) { [self] in
            update(generation) { state in
                state.isOverdue = true
                replaceRowsIfDue(in: &state)
            }
        }
        DispatchQueue(label: "listview.reading").async { [self] in
            var settings = settings
            settings.wantsRowsEarly = true
            var reading = Reading(origin, settings: settings)
            reading.run { batch in
                update(generation) { take(batch, in: &$0) }
            } launched: { command in
                if !update(generation, { $0.command = command }) { command.stop() }
            }
            update(generation) { state in
                replaceRows(in: &state)
                finish(reading.report, in: &state)
            }
        }
    }

    private func take(_ batch: RowBatch, in state: inout State) {
        let opening = state.opener.parentsToOpen(in: batch)
        guard state.waiting == nil else {
            state.waiting?.append(batch)
            return replaceRowsIfDue(in: &state)
        }
        takeColumns(of: batch, in: &state)
        guard !batch.isEmpty else { return }
        service.batch { list in
            list.append(batch)
            for id in opening { list.expand(ListID(Entry.self, id)) }
            list.listState = .items
        }
    }

    private func takeColumns(of batch: RowBatch, in state: inout State) {
        guard state.table?.differs(from: batch.columns) == false else {
            state.table = table(of: batch)
            return state.table.map(ask) ?? ()
        }
        state.table?.columns = batch.columns
    }

    private func replaceRowsIfDue(in state: inout State) {
        let hasNews = state.waiting?.contains { !$0.isEmpty } == true
        if state.isOverdue, hasNews, service.snapshot.selectedCount == 0 { replaceRows(in: &state) }
    }

    private func replaceRows(in state: inout State) {
        guard let batches = state.waiting.take() else { return }
        service.batch { list in
            let place = ReadersPlace(list.snapshot)
            list.removeAllItems()
            for batch in batches { list.append(batch) }
            place.restore(in: list)
        }
        if let last = batches.last { takeColumns(of: last, in: &state) }
    }

    /// Runs `change` unless a newer reading has begun, and says whether it did.
    @discardableResult
    private func update(_ generation: Int, _ change: (inout State) -> Void) -> Bool {
        state.withLock { state in
            guard state.generation == generation else { return false }
            change(&state)
            return true
        }
    }

    /// Shows a failure beneath the rows that came before it, or in their place if none did.
    private func finish(_ report: Report, in state: inout State) {
        var report = report
        do {
            if report.failure == nil {
                _ = try view.table.query(of: state.table, hasRows: service.snapshot.itemCount > 0)
            }
        } catch {
            report.failure = "\(error)"
        }
        state.report = report
        let failure = report.failure.map { ListFailure(shown: $0, isRetryable: origin.canReopen) }
        service.batch { list in
            let hasRows = list.snapshot.itemCount > 0
            list.refreshStatus = hasRows ? failure.map(ListLoadStatus.failed) ?? .idle : .idle
            list.listState = hasRows ? .items : failure.map(ListState.error) ?? .items
        }
    }
}
