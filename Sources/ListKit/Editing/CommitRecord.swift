/// What happened in a commit, and who did it. With the contents before and after, it is all that the loader and the
/// pending edits learn from a draft.
struct CommitRecord: Sendable {
    /// Who is editing the draft, which decides how much has to be written down.
    enum Author {
        /// The host, with nothing pending, so that the rows shown are the truth.
        case host
        /// The host, making plain edits on top of pending ones.
        case hostOverPending
        /// The host, making edits that may yet fail.
        case optimistic
        /// The source, with nothing pending. No one has to hear what it did.
        case source
        /// The pending edits, working on the truth or bringing the rows shown up to date.
        case pendingEdits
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
    /// What became of each row of the truth.
    var changes: [RowChange] = []
    /// What became of the rows shown since the last of `edits` was kept.
    var looseChanges: [RowChange] = []
    /// What the host asked for, where it edited rows that are not the truth.
    var edits: [Edit] = []
    /// Lazy parents that have gone, or whose children the host has replaced. The root stands for every parent.
    var abandoned: [ListID] = []
    var requests: [Request] = []
    var didReplaceSelection: Bool = false
    /// Whether an update could not move its row to the parent that the new item names.
    var didRefuseMove: Bool = false

    var keepsEdits: Bool { author == .hostOverPending || author == .optimistic }

    mutating func add(_ change: RowChange) {
        if keepsEdits { looseChanges.append(change) } else { changes.append(change) }
    }

    /// Only what happens to the truth ends a load.
    mutating func abandon(_ parent: ListID) {
        if !keepsEdits { abandoned.append(parent) }
    }

    /// Takes back the edits from `start` on, for one that will stand for them all.
    mutating func takeEdits(from start: Int) -> [Edit] {
        let taken = Array(edits[start...])
        edits.removeSubrange(start...)
        looseChanges += taken.flatMap(\.changes)
        return taken
    }
}

/// What became of one row.
struct RowChange: Sendable {
    enum Kind {
        case inserted
        case updated
        /// Its flags or its loading changed.
        case restated
        /// It moved, from among the pages of this parent if it was in any.
        case moved(from: ListID?)
        case removed
        /// It went with an ancestor, or with all its siblings.
        case forgotten
        /// A page had brought it by the time that its insert was confirmed.
        case arrivedEarly
        /// It was not loaded when it was removed.
        case removedUnloaded
        /// It was not loaded when an update of it was confirmed.
        case updatedUnloaded(@Sendable (ItemBox) -> ItemBox)
    }

    let kind: Kind
    let id: ListID
    var parent: ListID?
    /// The root or lazy parent whose pages would list the row.
    var pagedParent: ListID?
    /// For a confirmed edit, the loader's time when it was made. The server may have done it at any time since.
    var pendingSince: Int?

    /// Whether it gave the row a place among its siblings.
    var placesRow: Bool {
        switch kind {
        case .inserted, .moved: true
        case .updated, .restated, .removed, .forgotten, .arrivedEarly, .removedUnloaded, .updatedUnloaded: false
        }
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
