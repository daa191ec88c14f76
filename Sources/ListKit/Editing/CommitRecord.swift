/// What happened in a commit, and who did it. With the contents before and after, it is all that the loader and the
/// overlay learn from a draft.
struct CommitRecord: Sendable {
    /// Who is editing the draft, which decides how much has to be written down.
    enum Author {
        /// The host, while the rows shown are the results.
        case host
        /// The host, making plain edits on top of an overlay.
        case hostOverOverlay
        /// The host, making edits that may yet fail.
        case optimistic
        /// The source, while the rows shown are the results. No one has to hear what it did.
        case source
        /// Anyone who edits the results beneath an overlay.
        case beneathOverlay
        /// The overlay, bringing the rows shown up to date.
        case overlay

        var editsResults: Bool { self == .host || self == .source || self == .beneathOverlay }

        /// Whether a row that it takes away may come back, and then wants its marks.
        var keepsMarks: Bool { self == .optimistic || self == .overlay }
    }

    /// A row that has changed in any way, and whether it came, went or moved.
    struct Touch {
        let id: ListID
        var didMove: Bool = false
    }

    /// Something that the reader did which the source may have to answer.
    enum Request: Sendable {
        case children(of: ListID)
        case expand(ExpansionRequest)
        /// A collapse has overtaken the expansions asked for before it.
        case stopExpanding
        /// A new question, from an action or a restored view.
        case query(Question)
    }

    var author: Author = .source
    /// The loader's time when the commit began.
    var time: Int = 0
    /// Whether it takes in only a feed's changes or new counts.
    var isOnlyNews: Bool = false
    /// What the host has asked for.
    var changes: [RowChange] = []
    /// The rows that those have inserted on top of an overlay.
    var inserted: Set<ListID> = []
    /// The rows that were touched beneath an overlay, or the sections that lost rows on top of one.
    var touched: [Touch] = []
    /// The edits that have left the overlay and joined the results, and the results before the first did.
    var joined: [PendingEdit] = []
    var resultsBefore: Forest?
    /// Whether edits of one row have ended out of order, and whether a sweep was confirmed. After either, only the
    /// source can say what it has.
    var endedOutOfOrder: Bool = false
    var endedSweep: Bool = false
    /// Lazy parents that have gone, or whose children the host has replaced. The root stands for every parent.
    var abandoned: [ListID] = []
    var requests: [Request] = []

    /// Only what happens to the results ends a load.
    mutating func abandon(_ parent: ListID) {
        if author.editsResults { abandoned.append(parent) }
    }
}

/// A request to open lazy parents and their lazy descendants, breadth first.
struct ExpansionRequest: Sendable {
    /// The parents to begin with, and how far each lies below the row that the reader opened.
    let starts: [(id: ListID, depth: Int)]
    /// The greatest such depth at which a parent is opened.
    let deepest: Int
    let nodeLimit: Int
}
