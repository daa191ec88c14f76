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

/// One thing that the host did to one row.
struct HostEdit: Sendable {
    enum Kind {
        case inserted, updated, moved, removed
    }

    let kind: Kind
    let id: ListID
    let parent: ListID?
}

/// A request to open lazy parents and their lazy descendants, breadth first.
struct ExpansionRequest: Sendable {
    struct Start: Sendable {
        let slot: Slot
        /// How many levels to open, this node's included.
        let levels: Int
    }

    let starts: [Start]
    let nodeLimit: Int
}

/// What follows from a draft outside the list's contents. Nothing here happens unless the draft is committed.
struct Effects: Sendable {
    var events: [ListEvent] = []
    var edits: [HostEdit] = []
    /// Parents whose loads must stop, as they were removed or the host replaced their children.
    var abandoned: [Slot] = []
    /// Whether every parent is abandoned.
    var abandonsAll: Bool = false
    /// Lazy parents whose children are now wanted.
    var opened: [Slot] = []
    var expansions: [ExpansionRequest] = []
    /// Whether a collapse has overtaken the expansions asked for before it.
    var stopsExpanding: Bool = false
    /// A query that a restored view asks of the source.
    var query: String?
    /// Nodes that arrived while a restored view was waiting for rows.
    var arrivals: [Slot] = []
    /// Items to let go of only with the draft, outside the lock.
    var released: [any Sendable] = []
}
