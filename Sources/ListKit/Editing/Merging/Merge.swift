/// Puts a tree of items into a draft. Appending, inserting, replacing and loading are all this one procedure.
///
/// It runs in three passes. *Placing* goes down the tree and gives each item a node: a new one, or in a replacement the
/// old node with its id, which it *claims*. It gathers the nodes into *runs* of siblings, and touches no outline.
/// *Linking* frees the old nodes that nothing claimed, then hands each run to its parent from the bottom up, so that
/// every sum is made once. Last, each *repeat*, an item whose id had a node that was not being replaced, updates that
/// node in place. Between placing and the end of linking the forest and the outlines disagree, so nothing may read
/// rows.
struct Merge {
    enum Mode {
        /// Adds to the children of the target, at an index in source order or at the end.
        case insert(at: Int?)
        /// Replaces all beneath the target. Nodes that are there again keep their slots, and so their state.
        case replace
    }

    /// How a page differs from an edit by the host.
    struct Rules {
        /// Flags that every new node gets.
        var addedFlags: NodeFlags = []
        /// Whether lazy parents keep the children that they have loaded.
        var keepsLoadedChildren: Bool = false
        var reportsRepeats: Bool = true
        /// Whether new children of a node that was there already, such as a section, go before its others.
        var prependsEverywhere: Bool = false
    }

    /// Siblings that are ready to go under their parent.
    struct Run {
        let parent: Slot
        var range: Range<Int>
        /// Whether they are all the children that the parent will have.
        let isWhole: Bool
    }

    enum Mark {
        /// Not among the nodes being replaced.
        case outside
        case unclaimed
        case claimed
        /// Claimed, and given a new list of children.
        case refilled
    }

    let tree: ListTree
    let target: Slot
    let mode: Mode
    let rules: Rules
    let settings: ListSettings

    /// The node that each staged item became.
    var slots: [Slot] = []
    /// Whether each staged item is the first for its node, and so says what its children are.
    var isOwner: [Bool] = []
    /// The slots of the staged items that need no second look.
    var unchanged: [Slot] = []
    var madeCount: Int = 0
    var didChange: Bool = false
    var placed: [Slot] = []
    var runs: [Run] = []
    /// The nodes being replaced, parents first.
    var scope: [Slot] = []
    var scopeHasParents: Bool = false
    var marks: SlotMap<Mark> = SlotMap(blank: .outside)
    /// The staged items whose nodes were there already.
    var repeats: [Int] = []
    var reported: [ListID] = []
    var orphans: [ListID] = []
    var lastType: ObjectIdentifier?

    init(_ tree: ListTree, target: Slot, mode: Mode, rules: Rules, settings: ListSettings) {
        self.settings = settings
        self.tree = tree
        self.target = target
        self.mode = mode
        self.rules = rules
    }

    var replaces: Bool {
        if case .replace = mode { true } else { false }
    }
}

extension ListDraft {
    /// Arranges models as this list does. `isPlaced` says that they have a parent already, and so need no section.
    func arrange(_ boxes: [ItemBox], isPlaced: Bool = false) -> ListTree {
        guard let shape = contents.settings.shape, !(isPlaced && shape.addsHeaders), boxes.first?.group == nil else {
            return ListTree(flat: boxes)
        }
        return shape.arrange(boxes)
    }

    @discardableResult
    mutating func merge(_ tree: ListTree, into target: Slot, _ mode: Merge.Mode, rules: Merge.Rules = Merge.Rules())
        -> Merge
    {
        var merge = Merge(tree, target: target, mode: mode, rules: rules, settings: contents.settings)
        let trail = merge.replaces ? levelTrail : []
        if merge.replaces, target == .root { merge.marks = SlotMap(blank: .outside, covering: forest) }
        if merge.replaces { rememberFocus() }
        if merge.replaces { merge.widenScope(beneath: target, in: self) }
        merge.place(in: &self)
        merge.link(in: &self)
        keepLevel(on: trail)
        merge.updateRepeats(in: &self)
        for problem in tree.problems { report(problem) }
        if merge.replaces, target == .root { contents.orphans = SlotTable() }
        for index in tree.wantedParents.keys { noteIfOrphan(merge.slots[index]) }
        if !merge.orphans.isEmpty {
            report(
                ListError(.orphan, "These rows name a parent that is not there, so they lack one", ids: merge.orphans))
        }
        return merge
    }
}
