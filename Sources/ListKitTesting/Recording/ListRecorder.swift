import ListKit

/// Records every update and diagnostic of a service, in order, for a test to check.
///
/// ```swift
/// let service = ListService()
/// let recorder = ListRecorder(service)
/// service.setValues(["Assam"])
/// try recorder.expect(states: [.empty, .items])
/// try recorder.expect(titles: ["Assam"])
/// try recorder.finish()
/// ```
///
/// Each check throws a ``ListTestFailure`` and marks what it covered as checked. ``finish(file:line:)`` fails if
/// anything is left over.
public final class ListRecorder: Sendable {
    struct Log {
        /// The first is the list as the recorder found it, which needs no check.
        var updates: [ListUpdate] = []
        var checked: Set<Int> = [0]
        var diagnostics: [ListError] = []
        /// Where the next check of each kind starts.
        var nextState: Int = 0
        var nextInTranscript: Int = 0
        var nextDiagnostic: Int = 0
        var nextAwaited: Int = 1
        var isFinished: Bool = false

        mutating func check(_ indices: some Sequence<Int>) {
            for index in indices {
                checked.insert(index)
                nextAwaited = max(nextAwaited, index + 1)
            }
        }

        func entersState(at index: Int) -> Bool {
            index == 0 || !updates[index].snapshot.hasSameState(as: updates[index - 1].snapshot)
        }
    }

    let service: ListService
    let log: Monitor<Log>
    let timeout: Duration
    private let isExhaustive: Bool
    private let subscriptions: SinkBag = SinkBag()

    /// Starts recording, with the service's present snapshot. The recorder keeps the service alive.
    ///
    /// - Parameters:
    ///   - service: The service to record.
    ///   - isExhaustive: Whether ``finish(file:line:)`` insists that nothing is left over.
    ///   - timeout: How long, in real time, an awaited update may take.
    public init(_ service: ListService, isExhaustive: Bool = true, timeout: Duration = .seconds(10)) {
        let log = Monitor(Log(diagnostics: service.initialDiagnostics))
        self.service = service
        self.log = log
        self.timeout = timeout
        self.isExhaustive = isExhaustive
        service.updates.losslessSink { update in
            if !update.isOnlyAboutPending { log.update { $0.updates.append(update) } }
        }.store(in: subscriptions)
        service.diagnostics.losslessSink { error in log.update { $0.diagnostics.append(error) } }
            .store(in: subscriptions)
    }

    /// Every update so far. The first holds the snapshot that the recorder started from.
    public var updates: [ListUpdate] { log.state.updates }

    /// Each state that the list has entered. Updates within one state add nothing.
    public var states: [ListState] {
        let log = log.state
        return log.updates.indices.filter(log.entersState).map { log.updates[$0].snapshot.listState }
    }

    /// Every diagnostic so far, starting with the service's initial ones.
    public var diagnostics: [ListError] { log.state.diagnostics }

    package var isFinished: Bool { log.state.isFinished }

    /// The whole run as text.
    public var transcript: ListTranscript { ListTranscript(updates.map(\.snapshot)) }

    /// Marks everything so far as checked, such as a test's setting up. Later checks start from here.
    public func skip() {
        log.update { log in
            log.check(log.updates.indices)
            log.nextState = log.updates.count
            log.nextInTranscript = log.updates.count
            log.nextDiagnostic = log.diagnostics.count
        }
    }

    /// Stops recording. Throws if an update or a diagnostic was not checked or a request is unanswered, unless the
    /// recorder is not exhaustive.
    public func finish(file: StaticString = #filePath, line: UInt = #line) throws {
        subscriptions.cancelAll()
        self.log.update { $0.isFinished = true }
        guard isExhaustive else { return }
        let log = log.state
        let unchecked = log.updates.indices.filter { !log.checked.contains($0) }
        let leftovers: [(noun: String, fate: String, lines: [String])] = [
            ("update", "not checked", unchecked.map { log.updates[$0].summary }),
            ("diagnostic", "not checked", log.diagnostics[log.nextDiagnostic...].map { "\($0.kind): \($0)" }),
            ("request", "not answered", service.openRequests.map(\.summary)),
        ]
        let lines = leftovers.filter { !$0.lines.isEmpty }.flatMap {
            ["\(counted($0.lines.count, $0.noun)) \($0.fate):"] + $0.lines.abridged.indented
        }
        guard !lines.isEmpty else { return }
        let remedy = "Check or answer each one, or make the recorder with isExhaustive: false."
        throw ListTestFailure(lines + [remedy], file: file, line: line)
    }
}

extension ListUpdate {
    var summary: String { snapshot.transcriptHeading + (changes.isEmpty ? "" : " with changes \(changes)") }
}
