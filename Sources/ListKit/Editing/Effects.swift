/// Something that the service tells its host about, apart from updates.
enum ListEvent: Sendable {
    case diagnostic(ListError)
    case activation(ListRow)
    case deletion(ListRow)
    case move(ListRow)

    var diagnostic: ListError? { if case .diagnostic(let error) = self { error } else { nil } }
    var activation: ListRow? { if case .activation(let row) = self { row } else { nil } }
    var deletion: ListRow? { if case .deletion(let row) = self { row } else { nil } }
    var move: ListRow? { if case .move(let row) = self { row } else { nil } }
}

/// What a draft leaves to be done outside the list's contents. Nothing here happens unless the draft is committed.
struct Effects: Sendable {
    var events: [ListEvent] = []
    /// The edits that swipes and drags have for an outbox.
    var handovers: [GestureHandlers.Handover] = []
    /// Nodes that arrived while marks or a selection were waiting for rows.
    var arrivals: [Slot] = []
    /// Nodes that have become pending, or ceased to be.
    var pendingMarks: [Slot] = []
    /// Items to let go of only with the draft, outside the lock.
    var released: [any Sendable] = []
}
