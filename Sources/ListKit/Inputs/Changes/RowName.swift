/// Names a row in every state of a list, also after it has left and come back.
///
/// Under global identity the id does that. Under path identity a row that comes back has a new id, so it is also known
/// by where it was.
struct RowName: Sendable {
    var id: ListID
    /// The ids of its ancestors' models, from the top down, and the newest serial that the list had given out.
    private var path: (ancestors: [ListID], serial: UInt32)?

    init(_ id: ListID) {
        self.id = id
    }

    init(_ slot: Slot, in forest: Forest) {
        id = forest.lastingID(of: slot)
        guard id.serial != 0 else { return }
        // A row that comes back in another section is the same row.
        let ancestors = forest.ancestors(of: slot).filter { !forest.isTopLevelHeader($0) }
        path = (ancestors.reversed().map { forest.items[$0].id }, forest.lastSerial)
    }

    /// What it has in common with the names of the rows that stood where it was, or come to. O(depth).
    var spot: Int? { path.map { ($0.ancestors + [id.ofModel]).hashValue } }

    func slot(in forest: Forest) -> Slot? { forest.slot(ofParent: id) ?? successor(in: forest) }

    /// Under path identity, the node that has come to stand where the row was, since it was named.
    func successor(in forest: Forest) -> Slot? {
        guard let path else { return nil }
        var slot = Slot.root
        for step in path.ancestors + [id.ofModel] {
            guard let child = forest.pagedChild(step, of: slot) else { return nil }
            slot = child
        }
        return isOlder(than: slot, in: forest) ? slot : nil
    }

    func isOlder(than slot: Slot, in forest: Forest) -> Bool { forest.nodes[slot].serial > path?.serial ?? .max }
}

extension Forest {
    /// The id of a node in every copy of the list. Each copy makes its own headers, so their serials are left out.
    func lastingID(of slot: Slot) -> ListID {
        identity == .global || slot == .root || isTopLevelHeader(slot) ? items[slot].id : rowID(of: slot)
    }

    fileprivate func isTopLevelHeader(_ slot: Slot) -> Bool {
        flags(of: slot).contains(.section) && parent(of: slot) == .root
    }
}
