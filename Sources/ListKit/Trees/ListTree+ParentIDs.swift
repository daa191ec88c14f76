extension ListTree {
    /// A tree of flat rows that each name their parent, in any order. `nil` is the top level.
    ///
    /// No row is lost. One whose parent is neither among the rows nor already in the list goes to the top level, as
    /// does one row of each cycle, and the service reports their ids. It stays there if its parent comes with a
    /// later edit. A row with children is a parent, and so is one
    /// that `isParent` passes, such as an empty folder.
    public init<Item: Identifiable & Sendable>(
        _ rows: some Sequence<Item>, parentID: @escaping @Sendable (Item) -> Item.ID?,
        isParent: (@Sendable (Item) -> Bool)? = nil
    ) where Item.ID: Sendable {
        self.init(ItemBox.boxes(rows), isParent: isParent, parentID: parentID)
    }

    /// A tree of flat rows that are not `Identifiable`.
    public init<Rows: Sequence, ID: Hashable & Sendable>(
        _ rows: Rows, id: any KeyPath<Rows.Element, ID> & Sendable, parentID: @escaping @Sendable (Rows.Element) -> ID?,
        isParent: (@Sendable (Rows.Element) -> Bool)? = nil
    ) where Rows.Element: Sendable {
        self.init(ListTree(rows, id: id).boxes, isParent: isParent, parentID: parentID)
        let stored: @Sendable (ItemBox) -> ItemBox = ModelTraits(id: id).reboxing
        shape = shape.map { plain in
            TreeShape(arrange: { plain.arrange($0.map(stored)) }, stored: stored, home: plain.home)
        }
    }

    private init<Item: Sendable, ID: Hashable & Sendable>(
        _ boxes: [ItemBox], isParent: (@Sendable (Item) -> Bool)?, parentID: @escaping @Sendable (Item) -> ID?
    ) {
        let type: Any.Type = ListID.identityType(of: Item.self)
        let boxClass: ItemBox.Type = ModelBox<Item>.self
        let parent: @Sendable (ItemBox) -> ListID? = { box in
            // Safe: the class is checked first. Reading through the box's class spares an optional model for each row.
            let id: ID? =
                Swift.type(of: box) == boxClass
                ? parentID(unsafeDowncast(box, to: ModelBox<Item>.self).model)
                : box.model(as: Item.self).flatMap(parentID)
            guard let id: ID else { return nil }
            return ID.self == ListID.self ? id as? ListID : ListID(type: type, value: IDValue(id))
        }
        let arrange: @Sendable ([ItemBox]) -> ListTree = { boxes in
            let flags: [NodeFlags]? = isParent.map { test in
                boxes.map { $0.model(as: Item.self).map(test) == true ? .parent : [] }
            }
            return Self.linking(boxes, flags: flags ?? [], by: parent)
        }
        self = arrange(boxes)
        shape = TreeShape(arrange: arrange, home: { .parent(parent($0)) })
    }

    private static func linking(_ boxes: [ItemBox], flags: [NodeFlags], by parentID: (ItemBox) -> ListID?) -> ListTree {
        var table: SlotTable = SlotTable()
        table.reserve(boxes.count)
        func find(_ id: ListID, hash: UInt32) -> Slot? {
            table.first(hash: hash) { boxes[Int($0) - 1].id.hasSameModel(as: id) }
        }
        for index: Int in boxes.indices {
            let id: ListID = boxes[index].id
            let hash: UInt32 = id.tableHash
            if find(id, hash: hash) == nil { table.insert(Slot(index + 1), hash: hash) }
        }
        var wanted: [Int32: ListID] = [:]
        var parents: [Int32] = boxes.indices.map { index in
            guard let id: ListID = parentID(boxes[index]) else { return -1 }
            let found: Slot? = find(id, hash: id.tableHash)
            if found == nil { wanted[Int32(index)] = id }
            return (found ?? 0) - 1
        }
        let cycles: [[Int]] = breakCycles(&parents)
        var (tree, origins): (ListTree, [Int32]) = arranging(boxes, parents: parents, flags: flags)
        for index: Int in tree.groups[0].range where !wanted.isEmpty {
            tree.wantedParents[index] = wanted[origins[index]]
        }
        tree.problems = cycles.map { members in
            let cause: String = "These rows are each other's ancestors, so the first is at the top level"
            return ListError(.cycle, cause, ids: members.map { boxes[$0].id })
        }
        return tree
    }

    /// Cuts the earliest member of each cycle from its parent, and gives the members of each.
    private static func breakCycles(_ parents: inout [Int32]) -> [[Int]] {
        var cycles: [[Int]] = []
        var firstWalk: [Int32] = Array(repeating: -1, count: parents.count)
        for start: Int in parents.indices {
            var current: Int = start
            while current >= 0, firstWalk[current] < 0 {
                firstWalk[current] = Int32(start)
                current = Int(parents[current])
            }
            guard current >= 0, firstWalk[current] == start else { continue }
            var members: [Int] = [current]
            while parents[members[members.count - 1]] != current {
                members.append(Int(parents[members[members.count - 1]]))
            }
            members.sort()
            parents[members[0]] = -1
            cycles.append(members)
        }
        return cycles
    }
}
