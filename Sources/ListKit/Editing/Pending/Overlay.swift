/// What lies between a list's results and the rows that it shows: pending edits, and rows that are hidden.
///
/// It exists only while there are any; at other times the rows shown are the results. Each row is worked out alone,
/// from what the results have for it and its own edits, so edits of unrelated rows never run each other again. Whatever
/// changes either of those notes the row as outdated, and an `OverlayPass` then shows it as it now is.
struct Overlay: Sendable {
    /// Only its rows and their loading count. What the reader has done is in the rows shown.
    var results: ListContents
    var edits: PendingEdits = PendingEdits()
    /// The new rows that are hidden behind a count.
    var held: Set<ListID> = []
    /// The calls whose new rows may be saved under another id, and the rows that are hidden until those have ended.
    var savingCalls: Set<Int> = []
    var awaitingDrafts: Set<ListID> = []
    /// The edits of each call that are also for the rows which load later.
    var sweeps: [Int: [PendingEdit]] = [:]
    /// The order of the first edit of each call that may be restated.
    var starts: [Int: Int] = [:]
    /// The confirmed edits that are about to try to join the results, and those that wait, by the edit they wait for.
    var ready: [PendingEdit.Key] = []
    var waiting: [Int: [PendingEdit.Key]] = [:]
    var outdated: [CommitRecord.Touch] = []
    /// The placement of each row as it was last shown, and those rows by their parent's model.
    private(set) var placements: [ListID: Placement] = [:]
    private var placedRows: [ListID: Set<ListID>] = [:]
    /// The ranks of the rows that confirmed edits have placed in the results.
    var ranks: [ListID: Int] = [:]
    /// The last known item of each row with edits that the results have lost, or may never have had.
    var outside: [ListID: ItemBox] = [:]
    /// What the edits of each row add to the source's counts, and the sum of that.
    var countsByRow: [ListID: CountChanges] = [:]
    var counts: CountChanges = CountChanges()
    /// Whether it has been given the edits that wait in outboxes.
    var hasWaitingEdits: Bool = false

    /// Sets apart the results of a list that had no overlay.
    init(over contents: ListContents, identity: ListIdentity) {
        results = contents
        results.projection = Projection(source: contents.projection.source)
        results.selection = Selection(mode: .none)
        results.navigation = Navigation()
        results.marks = Marks()
        results.items.sums = nil
        // An empty list takes the identity of the first tree that it is given.
        if identity != contents.items.forest.identity { results.items.forest = Forest(identity: identity) }
    }

    var isEmpty: Bool { edits.isEmpty && held.isEmpty && awaitingDrafts.isEmpty }

    var forest: Forest { results.items.forest }

    /// The id that a row has in the results, if it is there.
    func id(of name: RowName) -> ListID {
        guard forest.identity == .path, let slot = name.slot(in: forest) else { return name.id }
        return forest.lastingID(of: slot)
    }

    /// The edits of a row, in order.
    func edits(of id: ListID) -> [PendingEdit] {
        guard forest.identity == .path else { return edits.queue(of: id) }
        let queues = ([id] + edits.aliases(of: id, in: forest)).map(edits.queue(of:)).filter { !$0.isEmpty }
        return queues.sorted { $0[0].order < $1[0].order }.joined().filter { self.id(of: $0.change.row) == id }
    }

    mutating func enqueue(_ new: [PendingEdit], atFront: Bool = false) {
        let keys = edits.add(new, atFront: atFront)
        if new.first?.confirmedAt != nil { ready += keys }
    }

    func rows(placedUnder parent: ListID) -> Set<ListID> { placedRows[parent.ofModel] ?? [] }

    mutating func setPlacement(_ placement: Placement?, of id: ListID) {
        if let old = placements.removeValue(forKey: id) { placedRows.remove(id, at: old.place.parent.id.ofModel) }
        guard let placement else { return }
        placements[id] = placement
        placedRows[placement.place.parent.id.ofModel, default: []].insert(id)
    }

    /// Notes that a row may show differently now, and perhaps its children, with the rows of any that are sections.
    mutating func outdate(_ id: ListID, withChildren: Bool = false) {
        outdated.append(CommitRecord.Touch(id: id))
        guard withChildren else { return }
        let children = forest.slot(ofParent: id).map(results.projection.source.children(of:)) ?? []
        for child in children {
            outdate(forest.lastingID(of: child), withChildren: forest.flags(of: child).contains(.section))
        }
        for child in rows(placedUnder: id) { outdate(child) }
    }

    /// Notes every row that has an edit, to be shown and placed anew: after a new query, or a refresh. O(p).
    mutating func outdateEditedRows() {
        for id in edits.all.map({ id(of: $0.change.row) }) {
            outdated.append(CommitRecord.Touch(id: id, didMove: placements[id] != nil))
        }
    }

    /// The last edit that has taken a row's children away. Only rows that were put there later show beneath it.
    func clearing(of id: ListID) -> PendingEdit? {
        edits(of: id).last(where: \.change.takesChildren)
    }

    func clearedAt(_ id: ListID) -> Int { clearing(of: id)?.number ?? 0 }

    /// How a parent should show that it stands with the source. One that an edit has made has yet to be asked for.
    func loading(of id: ListID) -> ListLoading? {
        guard let clearing = clearing(of: id) else { return forest.slot(ofParent: id).map { results.loads[$0] } }
        return clearing.change.isClear ? ListLoading() : nil
    }

    // MARK: Hidden rows

    func hides(_ id: ListID) -> Bool { held.contains(id.ofModel) || awaitingDrafts.contains(id.ofModel) }

    mutating func unhide(_ id: ListID) {
        guard hides(id) else { return }
        held.remove(id.ofModel)
        awaitingDrafts.remove(id.ofModel)
        outdate(modelID: id.ofModel)
    }

    mutating func stopAwaitingDrafts() {
        for id in exchange(&awaitingDrafts, with: []) { outdate(modelID: id) }
    }

    mutating func outdate(modelID id: ListID) {
        outdate(forest.slot(of: id).map(forest.lastingID(of:)) ?? id)
    }
}
