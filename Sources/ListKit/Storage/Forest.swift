/// What is true of a node in every view of the list.
struct NodeFlags: OptionSet, Sendable {
    let rawValue: UInt8

    /// It can be opened, even with no children.
    static var parent: NodeFlags { NodeFlags(rawValue: 1) }
    /// A section header: it starts open, and is neither matched nor selected. An implied one hides while it is empty.
    static var section: NodeFlags { NodeFlags(rawValue: 2) }
    /// Its children come from the source.
    static var lazy: NodeFlags { NodeFlags(rawValue: 4) }
    static var selectable: NodeFlags { NodeFlags(rawValue: 8) }
    static var showsDetail: NodeFlags { NodeFlags(rawValue: 16) }
    /// It was made up from other rows, as a folder of a path is, so meeting it again is no mistake.
    static var implied: NodeFlags { NodeFlags(rawValue: 32) }
    /// The host put it where it is, and no page has listed it since.
    static var unlisted: NodeFlags { NodeFlags(rawValue: 64) }
    /// It shows an edit that has yet to be confirmed.
    static var pending: NodeFlags { NodeFlags(rawValue: 128) }

    /// Whether it is a section that is there only for its rows, and not one that the host has declared.
    var isImpliedSection: Bool { contains([.section, .implied]) }
}

/// The item of each slot.
struct ItemArray: Sendable {
    var boxes: PagedArray<ItemBox?> = PagedArray()

    subscript(slot: Slot) -> ItemBox { boxes[slot] ?? .vacant }
}

/// The nodes: their items, parents and flags, and the index from an id to a slot. Order is the outline's job.
struct Forest: Sendable {
    struct Node: PageElement, Equatable {
        static var blank: Node { Node() }
        static var pageBits: Int { 6 }

        /// For a free slot, the next free slot.
        var parent: Slot = .nowhere
        /// Tells this node from others that had its slot. It is 0 while the slot is free.
        var serial: UInt32 = 0
        var flags: NodeFlags = []
    }

    let identity: ListIdentity
    private(set) var items: ItemArray = ItemArray()
    private(set) var nodes: PagedArray<Node> = PagedArray()
    private(set) var count: Int = 0
    private(set) var parentCount: Int = 0
    private(set) var sectionCount: Int = 0
    /// One more than the highest slot ever used.
    private(set) var slotLimit: Slot = 1
    private(set) var lastSerial: UInt32
    /// Goes up when a node changes parent, or comes back with an old serial.
    private(set) var rearrangements: Int = 0
    private(set) var itemChanges: Int = 0
    private var firstFree: Slot = .nowhere

    /// One node for each distinct id.
    var byID: SlotTable = SlotTable()
    /// The other nodes that share an id, by parent and id. Only path identity has any.
    var twinsByParent: SlotTable = SlotTable()
    /// The same nodes by serial, for an id that comes from a copy of the list with other slots.
    var twinsBySerial: SlotTable = SlotTable()
    /// Links the nodes that share an id into a ring.
    var twins: PagedArray<TwinLinks> = PagedArray()

    init(identity: ListIdentity, lastSerial: UInt32 = 0) {
        self.identity = identity
        self.lastSerial = lastSerial
    }

    func parent(of slot: Slot) -> Slot { nodes[slot].parent }

    func flags(of slot: Slot) -> NodeFlags { nodes[slot].flags }

    func isLive(_ slot: Slot) -> Bool { slot == .root || nodes[slot].serial != 0 }

    /// Whether `slot` holds the same node here as in `other`, an earlier or later state of this forest.
    func holdsSameNode(at slot: Slot, as other: Forest) -> Bool {
        nodes[slot].serial == other.nodes[slot].serial && isLive(slot)
    }

    func isIdentical(to other: Forest) -> Bool {
        nodes.isIdentical(to: other.nodes) && items.boxes.isIdentical(to: other.items.boxes)
    }

    /// The ancestors of `slot`, nearest first, without the root.
    func ancestors(of slot: Slot) -> some Sequence<Slot> {
        sequence(first: slot) { $0 == .root ? nil : parent(of: $0) }.dropFirst().prefix { $0 != .root }
    }

    /// Whether `slot` is `ancestor` or lies beneath it.
    func isWithin(_ slot: Slot, _ ancestor: Slot) -> Bool {
        var current = slot
        while current != ancestor, current != .root, ancestor != .root { current = parent(of: current) }
        return current == ancestor || ancestor == .root
    }

    /// The root or lazy parent whose pages would list this row, or `nil` for a header or a row under a plain parent.
    func pagedParent(of slot: Slot) -> Slot? {
        guard !flags(of: slot).contains(.section) else { return nil }
        var above = parent(of: slot)
        if flags(of: above).contains(.section) { above = parent(of: above) }
        return above == .root || flags(of: above).contains(.lazy) ? above : nil
    }

    /// The number of ancestors of `slot` below `top`, or below the root if `top` is not among them.
    func depth(of slot: Slot, below top: Slot = .root) -> Int {
        var depth = 0
        var current = parent(of: slot)
        while current != top, current > .root {
            depth += 1
            current = parent(of: current)
        }
        return depth
    }

    /// Adds a node whose id is not yet under `parent`. `twin` is what `representative(of:hash:)` gave for its id.
    mutating func add(_ box: ItemBox, hash: UInt32, twin: Slot?, node: Node) -> Slot {
        assert(twin == nil || identity == .path, "Only under path identity do nodes share an id")
        var node = node
        node.serial = serial(keeping: node.serial)
        let slot = firstFree == .nowhere ? slotLimit : firstFree
        if slot == slotLimit { slotLimit += 1 } else { firstFree = nodes[slot].parent }
        nodes[slot] = node
        items.boxes[slot] = box
        count += 1
        count(node.flags, 1)
        index(slot, hash: hash, twin: twin)
        return slot
    }

    /// Adds leaves in slots that follow one another, as far as each is of this type and has a new id. It is what
    /// `add` does for each, in fewer steps.
    mutating func addNewLeaves(_ boxes: ArraySlice<ItemBox>, of type: ObjectIdentifier?, like node: Node) -> Range<Slot>
    {
        assert(!node.flags.contains(.parent) && node.serial == 0)
        let first = slotLimit
        guard firstFree == .nowhere, boxes.count < UInt32.max - lastSerial else { return first..<first }
        for index in boxes.indices {
            let id = boxes[index].id
            guard ObjectIdentifier(id.type) == type, byID.insertIfHashIsNew(slotLimit, hash: id.tableHash) else {
                break
            }
            slotLimit += 1
        }
        let slots = Array(first..<slotLimit)[...]
        items.boxes.update(slots) { $1 = boxes[boxes.startIndex + $0] }
        nodes.update(slots) { [lastSerial] in
            $1 = Node(parent: node.parent, serial: lastSerial + 1 + UInt32($0), flags: node.flags)
        }
        lastSerial += UInt32(slots.count)
        count += slots.count
        return first..<slotLimit
    }

    /// Makes a node another row, with the id of `box`, in the same slot. A serial of 0 asks for a new one.
    mutating func rename(_ slot: Slot, to box: ItemBox, serial: UInt32) {
        unindex(slot)
        items.boxes[slot] = box
        nodes[slot].serial = self.serial(keeping: serial)
        rearrangements += 1
        index(slot, hash: box.id.tableHash, twin: representative(of: box.id, hash: box.id.tableHash))
    }

    /// Keeps new nodes from taking the serials that another copy of this forest has given out.
    mutating func skipSerials(of other: Forest) {
        lastSerial = max(lastSerial, other.lastSerial)
    }

    /// The id that a row of this item will have when it is added.
    mutating func reserveRowID(for box: ItemBox) -> ListID {
        var id = box.id
        if identity == .path { id.serial = serial(keeping: 0) }
        return id
    }

    /// The serial of a node that comes back, or for 0 a new one.
    private mutating func serial(keeping old: UInt32) -> UInt32 {
        guard old == 0 else {
            rearrangements += 1
            return old
        }
        lastSerial = lastSerial == .max ? 1 : lastSerial + 1
        return lastSerial
    }

    mutating func free(_ slot: Slot) {
        assert(slot != .root && isLive(slot), "The slot holds no node")
        unindex(slot)
        count(flags(of: slot), -1)
        items.boxes[slot] = nil
        nodes[slot] = Node(parent: firstFree)
        firstFree = slot
        count -= 1
    }

    mutating func setItem(_ box: ItemBox, at slot: Slot) {
        assert(box.id == items[slot].id, "The index would lose a node whose id changed")
        items.boxes[slot] = box
        itemChanges += 1
    }

    mutating func setFlags(_ flags: NodeFlags, at slot: Slot) {
        count(nodes[slot].flags, -1)
        count(flags, 1)
        nodes[slot].flags = flags
    }

    private mutating func count(_ flags: NodeFlags, _ amount: Int) {
        guard flags.contains(.parent) else { return }
        parentCount += amount
        if flags.contains(.section) { sectionCount += amount }
    }

    mutating func setParent(_ parent: Slot, of slot: Slot) {
        guard nodes[slot].parent != parent else { return }
        rearrangements += 1
        guard twins[slot].next != 0 else {
            nodes[slot].parent = parent
            return
        }
        let id = items[slot].id
        unindex(slot)
        nodes[slot].parent = parent
        index(slot, hash: id.tableHash, twin: representative(of: id, hash: id.tableHash))
    }
}

/// The forest with the host's title closures: all that a comparator or a matcher needs.
struct Items: Sendable {
    var forest: Forest
    let names: ItemNames?
    /// `nil` unless the list adds up its own rows.
    var sums: SubtreeSums?

    subscript(slot: Slot) -> AnyListItem { AnyListItem(forest.items[slot], names: names) }
}
