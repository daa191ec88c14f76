/// An edit in an outbox, as the lists that follow its feed see it.
final class WaitingEdit: Sendable {
    /// One thing that it does.
    enum Step: Sendable {
        case insert(ItemBox)
        case update(ListID, RowChange.Patch)
        /// An update of every row, which leaves most as they are.
        case sweep(RowChange.Patch)
        case remove(ListID)

        var row: ListID? {
            switch self {
            case .insert(let item): item.id
            case .update(let id, _), .remove(let id): id
            case .sweep: nil
            }
        }

        var draft: ListID? { if case .insert(let item) = self { item.id } else { nil } }

        var patch: RowChange.Patch? {
            switch self {
            case .update(_, let patch), .sweep(let patch): patch
            case .insert, .remove: nil
            }
        }
    }

    enum Event: Sendable {
        case added
        /// `saved` has the items that the server gave back, by the ids that the edit had for their rows.
        case confirmed(saved: [ListID: ItemBox])
        case withdrawn
    }

    /// What its rows were before it, as far as that is known, for the lists that lack them.
    let known: [ItemBox]
    private let lockedSteps: Locked<[Step]>

    init(_ steps: [Step], known: [ItemBox]) {
        self.known = known
        lockedSteps = Locked(steps)
    }

    /// They are replaced when a draft that they name gets its saved id.
    var steps: [Step] {
        get { lockedSteps.withLock { $0 } }
        set { _ = lockedSteps.withLock { exchange(&$0, with: newValue) } }
    }

    /// The patch that a step has at the time when it is run. An earlier one may hold a draft's old id.
    func patch(at index: Int) -> RowChange.Patch {
        { self.steps.dropFirst(index).first?.patch?($0) ?? $0 }
    }
}
