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

        var rules: Merge.Rules {
            var rules: Merge.Rules = Merge.Rules(reportsRepeats: false)
            if !graves.isEmpty {
                rules.skips = { [graves] box, parent, forest in
                    let isScoped: Bool = forest.identity == .path && parent != .root
                    return graves.contains(Grave(id: box.id, parent: isScoped ? forest.rowID(of: parent) : nil))
                }
            }
            if !changed.isEmpty {
                rules.keepsItem = { [changed] slot, forest in changed.contains(forest.rowID(of: slot)) }
            }
            return rules
        }
    }

    /// Goes up with each commit that edits. A request notes it, to know later which edits are newer.
    private(set) var time: Int = 0
    private var entries: [(time: Int, edits: [HostEdit])] = []
    /// The optimistic edits whose calls have not returned. Every answer is older than they are.
    var pending: [Int: [HostEdit]] = [:]

    var isEmpty: Bool { entries.isEmpty }

    mutating func add(_ edits: [HostEdit]) {
        time += 1
        entries.append((time, edits))
    }

    /// Forgets what no open request needs: the edits up to `oldest`, or all of them.
    mutating func forget(before oldest: Int?) {
        entries.removeFirst(oldest.flatMap { oldest in entries.firstIndex { $0.time > oldest } } ?? entries.count)
    }

    func digest(since: Int, identity: ListIdentity) -> Digest {
        var digest: Digest = Digest()
        let groups: [[HostEdit]] =
            pending.sorted { $0.key < $1.key }.map(\.value) + entries.filter { $0.time > since }.map(\.edits)
        for edit: HostEdit in groups.joined() {
            let grave: Digest.Grave = Digest.Grave(
                id: ListID(type: edit.id.type, value: edit.id.value), parent: identity == .path ? edit.parent : nil)
            if edit.kind == .removed { digest.graves.insert(grave) } else { digest.graves.remove(grave) }
            if edit.kind == .inserted || edit.kind == .updated { digest.changed.insert(edit.id) }
            if edit.kind == .inserted || edit.kind == .moved { digest.placed.append(edit.id) }
        }
        return digest
    }
}
