/// What the host did while requests were in flight, so that their answers do not undo it.
struct EditJournal: Sendable {
    /// The edits that one answer has to respect.
    struct Digest {
        /// A removed row: its id, and under path identity its parent.
        struct Grave: Hashable {
            let id: ListID
            let parent: ListID?
        }

        var graves: Set<Grave> = []
        var changed: Set<ListID> = []
        /// The rows that were inserted or moved.
        var placed: [ListID] = []
        var inserted: Set<ListID> = []

        var rules: Merge.Rules {
            var rules = Merge.Rules(reportsRepeats: false)
            if !graves.isEmpty {
                rules.skips = { [graves] box, parent, forest in
                    let isScoped = forest.identity == .path && parent != .root
                    return graves.contains(Grave(id: box.id, parent: isScoped ? forest.rowID(of: parent) : nil))
                }
            }
            if !changed.isEmpty {
                rules.keepsItem = { [changed] slot, forest in changed.contains(forest.rowID(of: slot)) }
            }
            return rules
        }
    }

    private struct Entry: Sendable {
        let edits: [HostEdit]
        /// Requests made before this time must respect the edits.
        var time: Int
        /// The optimistic edit that these are, until its call returns. Every answer is older than that.
        var pendingID: Int?
    }

    /// Goes up with each commit that edits. A request notes it, to know later which edits are newer.
    private(set) var time: Int = 0
    /// In the order in which the edits were made, since the last edit of a row decides.
    private var entries: [Entry] = []
    private var lastCutOff: Int = 0

    var isEmpty: Bool { entries.isEmpty }

    mutating func add(_ edits: [HostEdit], pendingAs id: Int? = nil) {
        time += 1
        entries.append(Entry(edits: edits, time: id == nil ? time : .max, pendingID: id))
    }

    mutating func confirm(_ id: Int) {
        guard let index = entries.firstIndex(where: { $0.pendingID == id }) else { return }
        time += 1
        entries[index].time = time
        entries[index].pendingID = nil
    }

    mutating func withdraw(_ id: Int) {
        entries.removeAll { $0.pendingID == id }
    }

    /// Forgets what no open request needs: the edits up to `oldest`, or all that are not pending.
    mutating func forget(before oldest: Int?) {
        let cutOff = oldest ?? time
        // Every commit calls this, so it scans the entries only when there may be something new to forget.
        guard cutOff != lastCutOff else { return }
        lastCutOff = cutOff
        entries.removeAll { $0.time <= cutOff }
    }

    func digest(since: Int, identity: ListIdentity) -> Digest {
        var digest = Digest()
        for edit in entries.filter({ $0.time > since }).flatMap(\.edits) {
            let grave = Digest.Grave(id: edit.id.ofModel, parent: identity == .path ? edit.parent : nil)
            if edit.kind == .removed { digest.graves.insert(grave) } else { digest.graves.remove(grave) }
            if edit.kind == .inserted { digest.inserted.insert(edit.id) }
            if edit.kind == .inserted || edit.kind == .updated { digest.changed.insert(edit.id) }
            if edit.kind == .inserted || edit.kind == .moved { digest.placed.append(edit.id) }
        }
        return digest
    }
}

extension ListID {
    /// The id as a page gives it, which does not say which row is meant.
    var ofModel: ListID { ListID(type: type, value: value) }
}

extension [HostEdit] {
    /// The edited rows and their parents.
    var touchedIDs: [ListID] { flatMap { [$0.id] + ($0.parent.map { [$0] } ?? []) } }
}
