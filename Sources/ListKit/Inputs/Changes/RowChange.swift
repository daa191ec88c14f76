/// What happens to one row, in a form that can be made on any state of a list. A feed's news, the host's edits and the
/// journal's entries are all of this type.
struct RowChange: Sendable {
    typealias Patch = @Sendable (ItemBox) -> ItemBox

    enum Kind: Sendable {
        /// Gives the row this item. A live list adds a feed's row if it belongs there; otherwise it has to be there.
        case put(ItemBox)
        /// Works out the row's item from the one that it has.
        case patch(Patch)
        /// Adds the row at its place, unless it is there already.
        case insert(ItemBox)
        case move
        case remove
        /// Removes all the row's children, and ends their loading.
        case clear
    }

    var kind: Kind
    var row: RowName
    var place: Place?
    /// The flags of a row that it adds.
    var flags: NodeFlags = []
    /// Whether a feed or an outbox has said that the row may be new.
    var mayBeNew: Bool = false
    /// Whether a feed has removed the row since it may have been made. It then says nothing of a row that a list lacks.
    var mayBeLate: Bool = false
    /// Whether it came to a list on a route, and was still unread when that left it. The list may have been spared a later
    /// change of the row. Any page in flight is newer, so this must not be made again over one.
    var mayBeOutdated: Bool = false
    /// For an insert that the host did not make in this list, the questions under which the list can test its row.
    var isFor: (@Sendable (Question) -> Bool)?

    init(_ kind: Kind, of row: RowName, to place: Place? = nil) {
        self.kind = kind
        self.row = row
        self.place = place
    }

    /// The row's id as a page or a feed gives it.
    var modelID: ListID { row.id.ofModel }

    /// The item of a put or an insert.
    var item: ItemBox? {
        switch kind {
        case .put(let item), .insert(let item): item
        case .patch, .move, .remove, .clear: nil
        }
    }

    /// What a put or a patch makes of an item.
    func updated(_ old: ItemBox) -> ItemBox? {
        switch kind {
        case .put(let item): item
        case .patch(let patch): patch(old)
        case .insert, .move, .remove, .clear: nil
        }
    }

    var isInsert: Bool { if case .insert = kind { true } else { false } }
    var isMove: Bool { if case .move = kind { true } else { false } }
    var isRemoval: Bool { if case .remove = kind { true } else { false } }
    var isClear: Bool { if case .clear = kind { true } else { false } }

    var takesChildren: Bool { isRemoval || isClear }

    /// Whether it is a patch of every row.
    var isSweep: Bool { if case .patch = kind { row.id == .root } else { false } }

    /// Whether all that it does is to give its row another item.
    var isUpdate: Bool { place == nil && !takesChildren }
}

/// A host's closure that changes a model in place.
typealias ModelChange<Model> = @Sendable (inout Model) throws -> Void

extension RowChange {
    /// A closure as one that can run on any item. It gives the same item back if the model is not wanted, or if `change`
    /// throws or alters the id.
    static func patch<Model: Sendable>(
        _ change: @escaping ModelChange<Model>, where isWanted: @escaping @Sendable (Model) -> Bool = { _ in true },
        shape: TreeShape? = nil
    ) -> Patch {
        { old in
            guard var model = old.model(as: Model.self), isWanted(model), (try? change(&model)) != nil else {
                return old
            }
            guard let new = old.holding(model).map(shape?.stored ?? { $0 }), new.id == old.id else { return old }
            return new
        }
    }
}

// What a feed says.
extension RowChange {
    init<Item: Identifiable & Sendable>(putting item: Item, mayBeNew: Bool) where Item.ID: Sendable {
        let box = AnyListItem(item: item).box
        self.init(.put(box), of: RowName(box.id))
        self.mayBeNew = mayBeNew
    }

    init(removing id: ListID) {
        self.init(.remove, of: RowName(id))
    }
}

/// Where a change puts its row.
struct Place: Sendable {
    var parent: RowName
    /// The parent's item if it is a section's header, which is made again if it has gone.
    var header: ItemBox?
    /// What the host asked for, and then what to do if that anchor has gone.
    var positions: [Position<ListID>] = [.last]
}

extension Place {
    /// This place, or the end of another section if `item` belongs there.
    func fitted(to item: ItemBox, by shape: TreeShape?) -> Place {
        guard let header, case .section(let home)? = shape?.home(item), home.id != header.id else { return self }
        return Place(parent: RowName(home.id), header: home)
    }
}
