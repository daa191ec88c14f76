/// What lies between a list's results and the rows that it shows: pending edits, and rows that are hidden.
///
/// It exists only while there are any; at other times the rows shown are the results. Each row is worked out alone,
/// from what the results have for it and its own edits, so edits of unrelated rows never run each other again. Whatever
/// changes either of those notes the row as outdated, and an `OverlayPass` then shows it as it now is.
struct Overlay: Sendable {
    /// A row as it should show.
    struct Row {
        var item: ItemBox
        var flags: NodeFlags
        var parent: ListID
        /// Its node in the results, unless an edit has made it.
        var origin: Slot?
        /// `nil` while it stands where the results have it.
        var placement: Placement?

        var placedAt: Int { placement?.number ?? 0 }
    }

    /// Where an edit has put a row.
    struct Placement: Sendable {
        let number: Int
        let place: Place
        /// Whether the host named the place. If not, the row takes its place by the query.
        var isPinned: Bool = false

        var rank: Int { Overlay.rank(of: number, at: place.positions[0]) }
    }

    /// Only its rows and their loading count. What the reader has done is in the rows shown.
    var results: ListContents
    var edits: PendingEdits = PendingEdits()
    /// The new rows that are hidden behind a count.
    var held: Set<ListID> = []
    /// The calls whose drafts may be saved under another id, and the new rows that are hidden until those have ended.
    var drafts: Set<Int> = []
    var awaitingDrafts: Set<ListID> = []
    /// The edits of each call that are also for the rows which load later.
    var sweeps: [(call: Int, edits: [PendingEdit])] = []
    /// The confirmed edits that could not join the results yet, for another row's sake.
    var stuck: [PendingEdit.Key] = []
    var outdated: [CommitRecord.Touch] = []
    /// The placement of each row as it was last shown, and those rows by their parent's model.
    private(set) var placements: [ListID: Placement] = [:]
    private var placedRows: [ListID: Set<ListID>] = [:]
    /// The ranks of the rows that confirmed edits have placed in the results.
    var ranks: [ListID: Int] = [:]

    /// Sets apart the results of a list that had no overlay.
    init(over contents: ListContents, identity: ListIdentity) {
        results = contents
        results.projection = Projection(source: contents.projection.source)
        results.selection = Selection(mode: .none)
        results.navigation = Navigation()
        results.marks = Marks()
        // An empty list takes the identity of the first tree that it is given.
        if identity != contents.items.forest.identity { results.items.forest = Forest(identity: identity) }
    }

    /// Orders the rows that edits put into one gap. Of two at one position, the later is nearer to its anchor or its
    /// end. A row that no edit has placed has rank 0, between those that lean on the start and on the end.
    static func rank(of number: Int, at position: Position<some Any>) -> Int {
        position.leansOnStart ? -number : number
    }

    var isEmpty: Bool { edits.isEmpty && held.isEmpty && awaitingDrafts.isEmpty }

    var forest: Forest { results.items.forest }

    func hides(_ id: ListID) -> Bool { held.contains(id.ofModel) || awaitingDrafts.contains(id.ofModel) }

    /// The id that a row has in the results, if it is there.
    func id(of name: RowName) -> ListID {
        guard forest.identity == .path, let slot = name.slot(in: forest) else { return name.id }
        return forest.lastingID(of: slot)
    }

    func edits(of id: ListID) -> [PendingEdit] { edits.queue(of: id).filter { self.id(of: $0.change.row) == id } }

    func rows(placedUnder parent: ListID) -> Set<ListID> { placedRows[parent.ofModel] ?? [] }

    mutating func setPlacement(_ placement: Placement?, of id: ListID) {
        if let parent = placements.removeValue(forKey: id)?.place.parent.id {
            placedRows[parent.ofModel]?.remove(id)
            if rows(placedUnder: parent).isEmpty { placedRows[parent.ofModel] = nil }
        }
        guard let placement else { return }
        placements[id] = placement
        placedRows[placement.place.parent.id.ofModel, default: []].insert(id)
    }

    /// Notes that a row may show differently now, and perhaps its children.
    mutating func outdate(_ id: ListID, withChildren: Bool = false) {
        outdated.append(CommitRecord.Touch(id: id))
        guard withChildren else { return }
        let children = forest.slot(ofParent: id).map(results.projection.source.children(of:)) ?? []
        for child in children.map(forest.lastingID(of:)) + rows(placedUnder: id) { outdate(child) }
    }

    /// Notes every row that has an edit, to be shown and placed anew: after a new query, or a refresh. O(p).
    mutating func outdateEditedRows() {
        for id in edits.all.map({ id(of: $0.change.row) }) {
            outdated.append(CommitRecord.Touch(id: id, didMove: placements[id] != nil))
        }
    }

    /// The last edit that has taken a row's children away. Only rows that were put there later show beneath it.
    func clearing(of id: ListID) -> PendingEdit? {
        edits(of: id).last { $0.change.isClear || $0.change.isRemoval }
    }

    /// How a parent should show that it stands with the source. One that an edit has made has yet to be asked for.
    func loading(of id: ListID) -> ListLoading? {
        guard let clearing = clearing(of: id) else { return forest.slot(ofParent: id).map { results.loads[$0] } }
        return clearing.change.isClear ? ListLoading() : nil
    }

    /// What the results have for a row, with its edits in order. It is `nil` if the row should not show.
    func row(_ id: ListID, askedFor query: Question) -> Row? {
        var row = rowOfResults(id)
        for edit in edits(of: id) where edit.isFor(query) {
            switch edit.change.kind {
            case .put(let item):
                update(&row, to: item, by: edit)
            case .insert(let item):
                row?.flags.formUnion(edit.change.flags.intersection(.parent))
                guard row == nil, let place = edit.change.place else { continue }
                let isPinned = place.positions != [.last] || results.rowOrders.contains(where: \.isByID)
                row = Row(item: item, flags: edit.change.flags, parent: self.id(of: place.parent))
                row?.placement = Placement(number: edit.number, place: place, isPinned: isPinned)
            case .patch(let patch):
                if let item = row?.item { update(&row, to: patch(item), by: edit) }
            case .move:
                guard let place = edit.change.place else { continue }
                row?.parent = self.id(of: place.parent)
                row?.placement = Placement(number: edit.number, place: place, isPinned: true)
            case .remove:
                row = nil
            case .clear:
                row?.flags.insert(.parent)
            }
        }
        return row ?? header(id)
    }

    func rowOfResults(_ id: ListID) -> Row? {
        guard !hides(id), let slot = forest.slot(of: id), forest.lastingID(of: slot) == id else { return nil }
        let parent = forest.lastingID(of: forest.parent(of: slot))
        return Row(item: forest.items[slot], flags: forest.flags(of: slot), parent: parent, origin: slot)
    }

    /// The header of a section that only pending edits have rows in.
    private func header(_ id: ListID) -> Row? {
        guard let child = placedRows[id]?.first.flatMap({ placements[$0] }), let item = child.place.header,
            !edits(of: id).contains(where: { $0.change.isRemoval && $0.number > child.number })
        else { return nil }
        let placement = Placement(number: placements[id]?.number ?? child.number, place: Place(parent: RowName(.root)))
        return Row(item: item, flags: .header, parent: .root, placement: placement)
    }

    /// Gives a row another item, and moves it if that names another section or parent.
    private func update(_ row: inout Row?, to item: ItemBox, by edit: PendingEdit) {
        guard let old = row else { return }
        row?.item = item
        guard let shape = results.settings.shape, let home = shape.home(item), home.id != shape.home(old.item)?.id
        else { return }
        var place = Place(parent: RowName(home.id ?? .root))
        if case .section(let header) = home {
            // Only the top level has sections.
            guard old.parent.type == header.id.type else { return }
            place.header = header
        } else if place.parent.slot(in: forest) == nil {
            guard let draft = edits.queue(of: place.parent.id).first(where: \.change.isInsert) else { return }
            place.parent = draft.change.row
        }
        row?.parent = id(of: place.parent)
        row?.placement = Placement(number: edit.number, place: place)
    }
}
