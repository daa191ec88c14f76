import Dispatch
import ListKit
import Synchronization

/// The rows of a file, a pipe or a command.
final class StreamListing: Listing {
    private struct State {
        /// Counts the readings. One that has been replaced may still be running, and must change nothing.
        var generation: Int = 0
        var command: ShellCommand?
        var report: Report = Report()
        var isMalformed: Bool = false
        var hasLinks: Bool = false
    }

    let service: ListService = ListService()
    let pathPrefix: [UInt8] = []
    private let origin: Origin
    private let settings: InputSettings
    private let view: StartingView
    private let state: Mutex<State> = Mutex(State())

    init(_ origin: Origin, settings: InputSettings, view: StartingView) {
        self.origin = origin
        self.settings = settings
        self.view = view
    }

    var name: String { origin.name }
    var mayHaveLinks: Bool { state.withLock { $0.hasLinks } }
    var report: Report { state.withLock { $0.report } }

    /// Parses on one thread while this one stores the rows, all in one commit.
    func load() {
        let batches: Handoff<RowBatch> = Handoff()
        DispatchQueue(label: "listview.reading").async { [self] in
            let reading: Reading = read(origin, generation: 0) { batch in
                if !batch.linkTargets.isEmpty { state.withLock { $0.hasLinks = true } }
                batches.send(batch)
            }
            state.withLock { ($0.report, $0.isMalformed) = (reading.report, reading.isMalformed) }
            batches.close()
        }
        // Lines have no relatives, so one that does not match can never show and need not be stored. The first batch
        // is, so that the list can tell "no matches" from "no data".
        let isFiltered: Bool = settings.format == .lines && !view.search.isEmpty
        let matches: (String) -> Bool = ListMatcher.standardTest(for: view.search)
        // Malformed input is in the report; the throw only undoes the rows that came before it.
        try? service.batch { list in
            var hasRows: Bool = false
            while let waiting: [RowBatch] = batches.take() {
                for batch in waiting {
                    try checkInput()
                    list.append(isFiltered && hasRows ? batch.lines(where: matches) : batch)
                    hasRows = hasRows || !batch.isEmpty
                }
            }
            try checkInput()
        }
        if view.search.isEmpty { service.expand(toDepth: view.depth.map { $0 - 1 } ?? .max) }
        arrange()
    }

    func start() {
        // Rows that are typed at the terminal must all be in before the browser takes its keys.
        if case .standardInput = origin, isatty(STDIN_FILENO) == 1 { return load() }
        arrange()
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

    private func checkInput() throws {
        if state.withLock({ $0.isMalformed }) { throw CancellationError() }
    }

    private func arrange() {
        if view.sorts { service.sortByTitle() }
        service.search(view.search)
    }

    private func beginGeneration() -> Int {
        let (generation, command): (Int, ShellCommand?) = state.withLock { state in
            state.generation += 1
            return (state.generation, state.command.take())
        }
        command?.stop()
        return generation
    }

    private func read(_ origin: Origin, generation: Int, deliver: (RowBatch) -> Void) -> Reading {
        var reading: Reading = Reading(origin, settings: settings)
        reading.run(deliver: deliver) { command in
            if !update(generation, { $0.command = command }) { command.stop() }
        }
        return reading
    }

    /// Replaces the rows with those of a new reading, which runs on a thread of its own.
    private func stream(_ origin: Origin) {
        let generation: Int = beginGeneration()
        state.withLock { $0.report = Report() }
        service.batch { list in
            list.removeAllItems()
            list.listState = .loading
            list.refreshStatus = .loading
        }
        DispatchQueue(label: "listview.reading").async { [self] in
            var opener: LevelOpener = LevelOpener(depth: view.depth ?? 1)
            let reading: Reading = read(origin, generation: generation) { batch in
                guard !batch.isEmpty else { return }
                let opening: [Int] = opener.parentsToOpen(in: batch)
                update(generation) { _ in
                    service.batch { list in
                        list.append(batch)
                        for id in opening { list.expand(ListID(Entry.self, id)) }
                        list.listState = .items
                    }
                }
            }
            update(generation) { finish(reading.report, in: &$0) }
        }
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
        state.report = report
        let failure: ListFailure? = report.failure.map { ListFailure(shown: $0, isRetryable: origin.canReopen) }
        service.batch { list in
            let hasRows: Bool = list.snapshot.itemCount > 0
            list.refreshStatus = hasRows ? failure.map(ListLoadStatus.failed) ?? .idle : .idle
            list.listState = hasRows ? .items : failure.map(ListState.error) ?? .items
        }
    }
}
