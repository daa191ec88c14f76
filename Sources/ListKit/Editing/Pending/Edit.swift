/// One thing that the host asked of one row, in a form that can be done again on any state of the list.
struct Edit: Sendable {
    enum Kind: Sendable {
        /// Adds the row, or updates it in place if it is there.
        case insert(ItemBox, NodeFlags)
        case update(ItemBox)
        /// An update that is worked out from the item under it.
        case change(@Sendable (ItemBox) -> ItemBox)
        /// Moves the row. The serial is the newest that the list had given out by then.
        case move(newestSerial: UInt32)
        /// Puts the row in its place, only if it is under that parent already.
        case reorder
        case rename(ItemBox, as: ListID)
        case remove
        /// Removes all the row's children, and ends their loading.
        case clear
    }

    var kind: Kind
    var row: RowName
    var place: Place?
    /// For a move whose row the truth has lost since, as by a refresh of the parent that it left: the last truth that
    /// had it.
    var carried: ListContents?
    /// What it did to the rows when it was last made.
    var changes: [RowChange] = []

    init(_ kind: Kind, of row: RowName, to place: Place? = nil) {
        self.kind = kind
        self.row = row
        self.place = place
    }

    /// The rows that it is about: its own, and the one that this becomes.
    var ids: [ListID] {
        if case .rename(_, let new) = kind { [row.id, new] } else { [row.id] }
    }

    /// Whether all that it does is to give its row another item.
    var isUpdate: Bool {
        switch kind {
        case .update, .change: true
        case .insert, .move, .reorder, .rename, .remove, .clear: false
        }
    }

    var isMove: Bool {
        switch kind {
        case .move, .reorder: true
        case .insert, .update, .change, .rename, .remove, .clear: false
        }
    }

    var isInsert: Bool { if case .insert = kind { true } else { false } }
    var isRemoval: Bool { if case .remove = kind { true } else { false } }
    var isRename: Bool { if case .rename = kind { true } else { false } }
    var isClear: Bool { if case .clear = kind { true } else { false } }
}

/// Names a row in every state of a list, also after it has left and come back.
struct RowName: Sendable {
    var id: ListID
    /// Under path identity, where a row that comes back has a new id: its ancestors' models, from the top down.
    private var ancestors: [ListID]?

    init(_ id: ListID) {
        self.id = id
    }

    init(_ slot: Slot, in forest: Forest) {
        id = forest.rowID(of: slot)
        if forest.identity == .path { ancestors = forest.ancestors(of: slot).reversed().map { forest.items[$0].id } }
    }

    func slot(in forest: Forest) -> Slot? {
        forest.slot(ofParent: id) ?? parentSlot(in: forest).flatMap { forest.child(id.ofModel, of: $0) }
    }

    /// Under path identity, the node that the row was under.
    func parentSlot(in forest: Forest) -> Slot? {
        ancestors?.reduce(Slot.root) { parent, id in parent.flatMap { forest.child(id, of: $0) } }
    }
}

/// Where an edit puts its row.
struct Place: Sendable {
    var parent: RowName
    /// The parent's item if it is a section's header, which a refresh drops with the section's last row.
    var header: ItemBox?
    /// What the host asked for, and then what to do if that anchor is gone. With none left, the row goes last.
    var positions: [Position<ListID>] { didSet { used = positions.first ?? .last } }
    /// The position that the row was last put at.
    var used: Position<ListID>

    init(parent: RowName, header: ItemBox?, positions: [Position<ListID>]) {
        self.parent = parent
        self.header = header
        self.positions = positions
        self.used = positions.first ?? .last
    }
}
