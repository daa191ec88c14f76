/// Models arranged as a hierarchy, ready to go into a list.
///
/// Make one from recursive models, rows with parent ids, paths or sections. A service that is made from a tree
/// remembers how it was arranged, and arranges the models of later edits in the same way.
public struct ListTree: Sendable {
    /// The siblings under one parent: a node of this tree, or `nil` for the top.
    struct Group: Sendable {
        let parent: Int?
        let range: Range<Int>
    }

    /// The nodes, level by level, so that siblings are together and follow their parent.
    var boxes: [ItemBox]
    /// The flags of each node; empty if none has any.
    var flags: [NodeFlags] = []
    var groups: [Group]
    /// The parents that top-level nodes asked for, and that were not among the nodes.
    var wantedParents: [Int: ListID] = [:]
    /// The serial of each node, when nodes are being put back.
    var serials: [UInt32] = []
    /// For each node, the top-level leaf of `forest` that already holds its box, or `.nowhere`.
    var unchanged: (slots: [Slot], forest: Forest)?
    var problems: [ListError] = []
    var identity: ListIdentity = .global
    var shape: TreeShape?

    /// A flat list of models that are not `Identifiable`, each named by one of its properties.
    public init<Models: Sequence, ID: Hashable & Sendable>(
        _ models: Models, id: any KeyPath<Models.Element, ID> & Sendable
    )
    where Models.Element: Sendable {
        let traits = ModelTraits(id: id)
        self.init(flat: traits.boxes(Array(models)))
        shape = TreeShape(arrange: { ListTree(flat: $0.map(traits.reboxing)) }, stored: traits.reboxing)
    }

    init(flat boxes: [ItemBox]) {
        self.boxes = boxes
        self.groups = [Group(parent: nil, range: boxes.indices)]
    }

    /// The descendants of a tree's one top-level node, if it has any.
    var beneathTop: ListTree? {
        guard boxes.count > 1 else { return nil }
        var tree = ListTree(flat: Array(boxes.dropFirst()))
        tree.flags = Array(flags.dropFirst())
        tree.groups = groups.dropFirst().map { group in
            let parent = group.parent.flatMap { $0 == 0 ? nil : $0 - 1 }
            return Group(parent: parent, range: group.range.lowerBound - 1..<group.range.upperBound - 1)
        }
        return tree
    }

    /// Arranges nodes that each name the index of their parent, or `.nowhere`, and form no cycle.
    ///
    /// - Returns: The tree, and for each of its nodes the index that it came from.
    static func arranging(_ boxes: [ItemBox], parents: [Int32], flags: [NodeFlags] = []) -> (ListTree, [Int32]) {
        assert(parents.count == boxes.count && (flags.isEmpty || flags.count == boxes.count))
        // A counting sort by parent. `starts[p + 1]` is where the children of `p` begin.
        var starts = [Int32](repeating: 0, count: boxes.count + 3)
        for parent in parents { starts[Int(parent) + 3] += 1 }
        for index in 1..<starts.count { starts[index] += starts[index - 1] }
        var byParent = [Int32](repeating: 0, count: boxes.count)
        for (index, parent) in parents.enumerated() {
            byParent[Int(starts[Int(parent) + 2])] = Int32(index)
            starts[Int(parent) + 2] += 1
        }
        var tree = ListTree(flat: [])
        var origins = Array(byParent[..<Int(starts[1])])
        origins.reserveCapacity(boxes.count)
        tree.groups = [Group(parent: nil, range: origins.indices)]
        tree.flags.reserveCapacity(boxes.count)
        while tree.flags.count < origins.count {
            let origin = Int(origins[tree.flags.count])
            let children = Int(starts[origin + 1])..<Int(starts[origin + 2])
            if !children.isEmpty {
                tree.groups.append(
                    Group(parent: tree.flags.count, range: origins.count..<origins.count + children.count))
                origins += byParent[children]
            }
            tree.flags.append((flags.isEmpty ? [] : flags[origin]).union(children.isEmpty ? [] : .parent))
        }
        assert(origins.count == boxes.count, "The parents form a cycle")
        tree.boxes = origins.map { boxes[Int($0)] }
        return (tree, origins)
    }
}

/// How a list that was made from a tree arranges the models that it is given later.
struct TreeShape: Sendable {
    /// Where a model belongs, by its own account.
    enum Home {
        case section(header: ItemBox)
        case parent(ListID?)

        var id: ListID? {
            switch self {
            case .section(let header): header.id
            case .parent(let id): id
            }
        }
    }

    let arrange: @Sendable ([ItemBox]) -> ListTree
    /// Whether it adds rows of its own above the models, which is wrong beneath a parent.
    var addsHeaders: Bool = false
    /// The form in which a model is stored.
    var stored: @Sendable (ItemBox) -> ItemBox = { $0 }
    /// The reverse, for a model that is stored without its children: the model with these.
    var refilled: (@Sendable (ItemBox, [ItemBox]) -> ItemBox)?
    var home: @Sendable (ItemBox) -> Home? = { _ in nil }
}
