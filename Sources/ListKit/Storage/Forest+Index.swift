extension Forest {
    /// A node's neighbours in the ring of nodes with its id; 0 for a node whose id is its own.
    struct TwinLinks: PageElement {
        static var blank: TwinLinks { TwinLinks() }
        static var pageBits: Int { 6 }

        var previous: Slot = 0
        var next: Slot = 0
    }

    /// The id that names exactly the node at `slot`, wherever it moves.
    func rowID(of slot: Slot) -> ListID {
        var id = items[slot].id
        if identity == .path {
            id.serial = nodes[slot].serial
            id.slotHint = slot
        }
        return id
    }

    /// The one node that `id` names, or `nil` if it names none or several.
    func slot(of id: ListID) -> Slot? {
        if id.serial != 0, id.slotHint != .nowhere, nodes[id.slotHint].serial == id.serial,
            items[id.slotHint].id.hasSameModel(as: id)
        {
            return id.slotHint
        }
        guard id.serial <= lastSerial || identity == .global,
            let first = representative(of: id, hash: id.tableHash)
        else { return nil }
        guard id.serial != 0, identity == .path else { return twins[first].next == 0 ? first : nil }
        if nodes[first].serial == id.serial { return first }
        return twinsBySerial.first(hash: Self.hash(ofSerial: id.serial)) {
            nodes[$0].serial == id.serial && items[$0].id.hasSameModel(as: id)
        }
    }

    /// The same, for an id that may be `ListID.root`.
    func slot(ofParent id: ListID) -> Slot? { id == .root ? .root : slot(of: id) }

    /// Whether `id` is a bare id that several nodes have.
    func isAmbiguous(_ id: ListID) -> Bool {
        id.serial == 0 && representative(of: id, hash: id.tableHash).map { twins[$0].next != 0 } == true
    }

    /// Every node with the type and value of `id`.
    func slots(ofModel id: ListID) -> [Slot] {
        guard let first = representative(of: id, hash: id.tableHash) else { return [] }
        return Array(sequence(first: first) { [0, first].contains(twins[$0].next) ? nil : twins[$0].next })
    }

    /// Some node with the type and value of `id`.
    func representative(of id: ListID, hash: UInt32) -> Slot? {
        byID.first(hash: hash) { items[$0].id.hasSameModel(as: id) }
    }

    /// The node that a new child of `parent` with this id would clash with.
    func clash(with id: ListID, under parent: Slot) -> Slot? {
        let hash = id.tableHash
        return representative(of: id, hash: hash).flatMap { clash(with: id, hash: hash, twin: $0, under: parent) }
    }

    func clash(with id: ListID, hash: UInt32, twin: Slot, under parent: Slot) -> Slot? {
        if identity == .global || nodes[twin].parent == parent { return twin }
        return twinsByParent.first(hash: Self.hash(hash, under: parent)) {
            nodes[$0].parent == parent && items[$0].id.hasSameModel(as: id)
        }
    }

    mutating func index(_ slot: Slot, hash: UInt32, twin: Slot?) {
        guard let twin else { return byID.insert(slot, hash: hash) }
        let next = twins[twin].next == 0 ? twin : twins[twin].next
        twins[slot] = TwinLinks(previous: twin, next: next)
        twins[twin].next = slot
        twins[next].previous = slot
        twinsByParent.insert(slot, hash: Self.hash(hash, under: nodes[slot].parent))
        twinsBySerial.insert(slot, hash: Self.hash(ofSerial: nodes[slot].serial))
    }

    mutating func unindex(_ slot: Slot) {
        let hash = items[slot].id.tableHash
        let links = twins[slot]
        guard links.next != 0 else { return byID.remove(slot, hash: hash) }
        twins[slot] = TwinLinks()
        if links.next == links.previous {
            twins[links.next] = TwinLinks()
        } else {
            twins[links.next].previous = links.previous
            twins[links.previous].next = links.next
        }
        let isRepresentative = byID.first(hash: hash) { $0 == slot } != nil
        let leaver = isRepresentative ? links.next : slot
        twinsByParent.remove(leaver, hash: Self.hash(hash, under: nodes[leaver].parent))
        twinsBySerial.remove(leaver, hash: Self.hash(ofSerial: nodes[leaver].serial))
        if isRepresentative {
            byID.remove(slot, hash: hash)
            byID.insert(leaver, hash: hash)
        }
    }

    private static func hash(ofSerial serial: UInt32) -> UInt32 { IDValue.mix(UInt64(serial), 0) }

    static func hash(_ hash: UInt32, under parent: Slot) -> UInt32 {
        IDValue.mix(UInt64(hash), UInt64(parent))
    }
}

extension Forest {
    func child(_ id: ListID, of parent: Slot) -> Slot? {
        clash(with: id, under: parent).flatMap { self.parent(of: $0) == parent ? $0 : nil }
    }

    /// The same, but a row in any of the top level's sections counts as a child of the root.
    func pagedChild(_ id: ListID, of parent: Slot) -> Slot? {
        if let child = child(id, of: parent) { return child }
        guard parent == .root, let first = representative(of: id, hash: id.tableHash) else { return nil }
        let ring = sequence(first: first) { [first, 0].contains(twins[$0].next) ? nil : twins[$0].next }
        return ring.first { pagedParent(of: $0) == .root }
    }
}
