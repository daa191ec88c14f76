import Synchronization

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
    /// The results and what lies over them, while anything does. With no overlay, `contents` are the results.
    @OutOfLine var overlay: Overlay?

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
    var results: ListContents { overlay?.results ?? contents }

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

    private static let lastStamp: Atomic<Int> = Atomic(0)

    /// Marks the contents as a new update.
    mutating func stamp() {
        contents.stamp = Self.lastStamp.add(1, ordering: .relaxed).newValue
        if !record.isOnlyNews || hasLostMarks { contents.viewStamp = contents.stamp }
    }

    /// Whether rows that have gone took the focus or a part of the selection with them.
    private var hasLostMarks: Bool {
        let (now, was) = (contents, base.contents)
        let isSamePlace = (now.navigation.focus, now.navigation.level) == (was.navigation.focus, was.navigation.level)
        return !isSamePlace || now.selection.count != was.selection.count
            || now.selection.unloaded.count != was.selection.unloaded.count
    }

    mutating func report(_ error: ListError) {
        effects.events.append(.diagnostic(error))
    }

    /// Notes a row that the rows shown will have to follow, if these are the results beneath an overlay.
    mutating func note(_ slot: Slot, didMove: Bool = false) {
        guard record.author == .beneathOverlay else { return }
        record.touched.append(CommitRecord.Touch(id: forest.lastingID(of: slot), didMove: didMove))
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
