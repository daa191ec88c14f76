import Observation

/// A service as an `@Observable` model on the main actor, for SwiftUI and other hosts that track what they read.
@MainActor
@Observable
public final class ObservableList {
    /// The service. Edit it, or send it actions, from anywhere.
    public nonisolated let service: ListService

    /// The list as of the last update that reached the main actor, which is a little after the edit.
    public private(set) var snapshot: ListSnapshot

    /// The state of ``snapshot``. Reading only this one spares a view from updates that leave it the same.
    public private(set) var listState: ListState

    @ObservationIgnored private var token: SinkToken?

    /// A model that follows `service` for as long as the model lives.
    public init(_ service: ListService) {
        let first = service.snapshot
        self.service = service
        self.snapshot = first
        self.listState = first.listState
        token = service.updates.sinkOnMain { [weak self] update in self?.show(update.snapshot) }
    }

    /// The visible rows of ``snapshot``.
    public var rows: ListRows { snapshot.rows }

    /// Sends an action, and shows what it did before returning, so that a tap is answered in the same frame.
    @discardableResult
    public func send(_ action: ListAction) -> ListError? {
        defer { show(service.snapshot) }
        return service.send(action)
    }

    private func show(_ newer: ListSnapshot) {
        guard newer.frame.contents.commitCount > snapshot.frame.contents.commitCount else { return }
        snapshot = newer
        if listState != newer.listState { listState = newer.listState }
    }
}
