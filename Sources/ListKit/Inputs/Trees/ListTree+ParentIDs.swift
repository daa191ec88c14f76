extension ListTree {
    /// A tree of flat rows that each name their parent, in any order. `nil` is the top level.
    ///
    /// No row is lost. One whose parent is neither among the rows nor already in the list goes to the top level, as
    /// does one row of each cycle, and the service reports their ids. If its parent comes with a later edit, it
    /// moves there. A row with children is a parent, and so is one that `isParent` passes, such as an empty folder.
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
        let stored = ModelTraits(id: id).reboxing
        shape = shape.map { plain in
            TreeShape(arrange: { plain.arrange($0.map(stored)) }, stored: stored, home: plain.home)
        }
    }

    private init<Item: Sendable, ID: Hashable & Sendable>(
        _ boxes: [ItemBox], isParent: (@Sendable (Item) -> Bool)?, parentID: @escaping @Sendable (Item) -> ID?
    ) {
        let type = ListID.identityType(of: Item.self)
        // One loop over all the rows, so that the generic types are looked up once and not for each.
        let readParents: ParentReader = { boxes, body in
            let boxClass: ItemBox.Type = ModelBox<Item>.self
            var id: ID?
            for index in boxes.indices {
                if Swift.type(of: boxes[index]) == boxClass {
                    // Safe: the class was just checked.
                    id = parentID(unsafeDowncast(boxes[index], to: ModelBox<Item>.self).model)
                } else {
                    id = boxes[index].model(as: Item.self).flatMap(parentID)
                }
                guard let id else { continue }
                body(index, (ID.self == ListID.self ? id as? ListID : nil) ?? ListID(type: type, value: IDValue(id)))
            }
        }
        let arrange: @Sendable ([ItemBox]) -> ListTree = { boxes in
            let flags: [NodeFlags]? = isParent.map { test in
                boxes.map { $0.model(as: Item.self).map(test) == true ? .parent : [] }
            }
            return Self.linking(boxes, flags: flags ?? [], by: readParents)
        }
        self = arrange(boxes)
        shape = TreeShape(
            arrange: arrange,
            home: { box in
                var parent: ListID?
                readParents([box]) { parent = $1 }
                return .parent(parent)
            })
    }

    /// Calls its second argument with the index and the parent of each row that names one.
    private typealias ParentReader = @Sendable ([ItemBox], (Int, ListID) -> Void) -> Void

    private static func linking(_ boxes: [ItemBox], flags: [NodeFlags], by readParents: ParentReader) -> ListTree {
        let finder = RowFinder(boxes)
        var wanted: [Int32: ListID] = [:]
        var parents = [Int32](repeating: .nowhere, count: boxes.count)
        var last: (id: ListID, index: Int32)?
        readParents(boxes) { index, id in
            // Siblings tend to come together.
            if last?.id.hasSameModel(as: id) != true {
                last = (id, finder.index(of: id, hash: id.tableHash).map(Int32.init) ?? .nowhere)
            }
            parents[index] = last?.index ?? .nowhere
            if parents[index] == .nowhere { wanted[Int32(index)] = id }
        }
        let cycles = breakCycles(&parents)
        var (tree, origins) = arranging(boxes, parents: parents, flags: flags)
        for index in tree.groups[0].range where !wanted.isEmpty {
            tree.wantedParents[index] = wanted[origins[index]]
        }
        tree.problems = cycles.map { members in
            let cause = "These rows are each other's ancestors, so the first is at the top level"
            return ListError(.cycle, cause, ids: members.map { boxes[$0].id })
        }
        return tree
    }

    /// Cuts the earliest member of each cycle from its parent, and gives the members of each.
    private static func breakCycles(_ parents: inout [Int32]) -> [[Int]] {
        var cycles: [[Int]] = []
        var firstWalk = [Int32](repeating: .nowhere, count: parents.count)
        for start in parents.indices {
            var current = start
            while current != Int32.nowhere, firstWalk[current] == .nowhere {
                firstWalk[current] = Int32(start)
                current = Int(parents[current])
            }
            guard current != Int32.nowhere, firstWalk[current] == start else { continue }
            var members = [current]
            while parents[members[members.count - 1]] != current {
                members.append(Int(parents[members[members.count - 1]]))
            }
            members.sort()
            parents[members[0]] = .nowhere
            cycles.append(members)
        }
        return cycles
    }
}

/// Finds the first row with an id.
private struct RowFinder {
    private let boxes: [ItemBox]
    private var table: IndexTable

    init(_ boxes: [ItemBox]) {
        self.boxes = boxes
        table = IndexTable(capacity: boxes.count)
        for index in boxes.indices {
            let id = boxes[index].id
            let hash = id.tableHash
            if self.index(of: id, hash: hash) == nil { table.insert(index, hash: hash) }
        }
    }

    func index(of id: ListID, hash: UInt32) -> Int? {
        table.first(hash: hash) { boxes[$0].id.hasSameModel(as: id) }
    }
}
