/// A list that is being edited: what ``ListEditing`` lends to each edit.
struct ListDraft {
    /// The state that the draft began from.
    let base: Frame
    var contents: ListContents
    var log: ChangeLog
    var effects: Effects = Effects()
    /// Whether something changed that is not a row, such as the state.
    var didChangeScreen: Bool = false
    /// Whether the focused node was removed.
    var didLoseFocus: Bool = false
    /// A state in which the focus was where it last was, and visible, for finding who inherits it.
    var focusFrame: Frame
    var record: CommitRecord = CommitRecord()
    /// The truth and the edits laid over it, while there are any. With none, `contents` are the truth.
    @OutOfLine var pending: PendingEdits?
    /// What the reader had done to the rows that this draft removed, where they may come back.
    var readerMarks: ReaderMarks?

    init(_ base: Frame) {
        self.base = base
        self.focusFrame = base
        self.contents = base.contents
        self.log = ChangeLog(nodeCount: base.forest.count)
    }

    init(_ contents: ListContents) {
        self.init(Frame(contents))
    }

    var didChange: Bool { didChangeScreen || !log.isEmpty }

    var forest: Forest {
        @inline(__always) _read { yield contents.items.forest }
        @inline(__always) _modify { yield &contents.items.forest }
    }

    /// What the source and the host's confirmed edits have said.
    var truth: ListContents { pending?.truth ?? contents }

    var options: ListOptions { contents.settings.options }

    /// Notes a change to a node that a search would have to know of.
    mutating func touch(_ slot: Slot) {
        log.touch(slot)
        contents.revision += 1
    }

    mutating func touchEverything() {
        log.touchEverything()
        contents.revision += 1
    }

    mutating func report(_ error: ListError) {
        effects.events.append(.diagnostic(error))
    }

    var notesChanges: Bool { record.author != .source && (record.author != .host || contents.settings.hasSource) }

    mutating func note(_ kind: RowChange.Kind, _ slot: Slot) {
        guard notesChanges else { return }
        let parent = slot == .root ? nil : forest.rowID(of: forest.parent(of: slot))
        let change = RowChange(
            kind: kind, id: forest.rowID(of: slot), parent: parent, pagedParent: pagedParent(of: slot))
        record.add(change)
    }

    func pagedParent(of slot: Slot) -> ListID? {
        slot == .root ? nil : forest.pagedParent(of: slot).map(forest.rowID(of:))
    }

    /// The node that `id` names; throws if it names none or several.
    func require(_ id: ListID) throws(ListError) -> Slot {
        guard let slot = forest.slot(of: id) else { throw error(forUnresolved: [id]) }
        return slot
    }

    func require(parent id: ListID?) throws(ListError) -> Slot {
        guard let id else { return .root }
        return try require(id)
    }

    /// Runs `edit` on the node that `id` names, or reports the id and gives `false`.
    mutating func with(_ id: ListID, _ edit: (inout ListDraft, Slot) -> Bool) -> Bool {
        guard let slot = forest.slot(of: id) else {
            report(unresolved: [id])
            return false
        }
        return edit(&self, slot)
    }

    /// The nodes that `ids` name. The rest are reported.
    mutating func resolve(_ ids: some Sequence<ListID>) -> [Slot] {
        var unresolved: [ListID] = []
        let slots = ids.compactMap { id in
            let slot = forest.slot(of: id)
            if slot == nil { unresolved.append(id) }
            return slot
        }
        report(unresolved: unresolved)
        return slots
    }

    mutating func report(unresolved ids: [ListID]) {
        guard !ids.isEmpty else { return }
        for group in [ids.filter(forest.isAmbiguous), ids.filter { !forest.isAmbiguous($0) }]
        where !group.isEmpty {
            report(error(forUnresolved: group))
        }
    }

    private func error(forUnresolved ids: [ListID]) -> ListError {
        forest.isAmbiguous(ids[0])
            ? ListError(.ambiguousID, "Several rows have this id, so name one by its row's id", ids: ids)
            : ListError(.unknownID, "No row has this id", ids: ids)
    }

    mutating func setListState(_ state: ListState) {
        let held = state == .items || state == .empty ? nil : state
        // An equal failure still brings its own underlying error.
        defer { contents.hostState = held }
        guard held != contents.hostState else { return }
        contents.hostStateVersion += 1
        didChangeScreen = true
    }
}
