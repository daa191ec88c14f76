import Observation

/// A service as an observable model on the main actor, for SwiftUI and other hosts that track what they read.
///
/// ```swift
/// struct Tea: ListItem { let id: Int; let title: String }
///
/// let list = ObservableList(ListService(source: .all { [Tea(id: 1, title: "Assam")] }))
/// await list.refresh()
/// list.searchText = "sam"
/// print(list.rows.map(\.title))  // ["Assam"]
/// ```
///
/// What it shows includes every call to it or its service that has returned on the main actor. Another thread's
/// edit waits for the next turn of the main actor, so that it cannot change the rows under a loop. Observers hear
/// of the model's own calls at once, and of other changes in a later turn.
@MainActor
public final class ObservableList: Observable {
    /// The service. Edit it, or send it actions, from anywhere.
    public nonisolated let service: ListService

    /// The snapshot that was last read or announced, which is what a view draws.
    private(set) var shown: ListSnapshot
    /// While `shown` stands still: the thread that read it, and how many commits that thread had made.
    private var hold: (thread: ThreadID, commits: Int)?
    /// The last commit that observers were told of, and the one state that they can have read since, if it is one.
    private var announced: (commit: Int, state: ListState?)
    private nonisolated let anyChange: ChangeSignal = ChangeSignal()
    private let stateChange: ChangeSignal = ChangeSignal()
    private var token: SinkToken?

    /// A model that follows `service` for as long as the model lives.
    public init(_ service: ListService) {
        self.service = service
        shown = service.snapshot
        announced = (shown.frame.contents.stamp, shown.listState)
        token = service.updates.sinkOnMain { [weak self] _ in self?.announce() }
    }

    /// The list.
    public var snapshot: ListSnapshot {
        anyChange.track()
        return read()
    }

    /// The state of ``snapshot``. Reading only this one spares a view from updates that leave it the same.
    public var listState: ListState {
        stateChange.track()
        let state = read().listState
        if state != announced.state { announced.state = nil }
        return state
    }

    /// The visible rows of ``snapshot``.
    public var rows: ListRows { snapshot.rows }

    /// The same, in sections.
    public var sections: ListSections { snapshot.sections }

    /// The rows of one model type, as ``ListService/of(_:)`` gives them. A view that reads them hears of changes.
    public nonisolated func of<Model>(_ type: Model.Type) -> ListLens<Model, ListService> {
        service.of(type).noting { [anyChange] in anyChange.track() }
    }

    private func read() -> ListSnapshot {
        let now = (thread: ThreadID.current, commits: CommitGuard.count)
        if let hold, hold == now { return shown }
        // The hold ends in the next turn. Whatever is in line before that was resumed before the snapshot is taken.
        if hold == nil { Task { [weak self] in self?.hold = nil } }
        hold = now
        shown = service.snapshot
        return shown
    }

    /// Tells observers of what has changed since they last heard.
    func announce() {
        let latest = service.snapshot
        guard latest.frame.contents.stamp != announced.commit else { return }
        let isNewState = latest.listState != announced.state
        announced = (latest.frame.contents.stamp, latest.listState)
        shown = latest
        hold = nil
        anyChange.send()
        if isNewState { stateChange.send() }
    }
}

/// An observable property with no value, which any thread can read.
private final class ChangeSignal: Observable, Sendable {
    private let registrar: ObservationRegistrar = ObservationRegistrar()
    private var value: Void { () }

    func track() { registrar.access(self, keyPath: \.value) }

    func send() { registrar.withMutation(of: self, keyPath: \.value) {} }
}
