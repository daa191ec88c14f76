extension ListTree {
    /// A tree of models that hold their children. `nil` is a leaf, and an empty collection an empty parent.
    ///
    /// Ids need to be unique only among siblings. If `children` is writable, each model is stored with its children
    /// emptied, since comparing or releasing it would otherwise recurse; a lens and `items(of:)` give it back whole. If
    /// not, parents always count as changed, and their `children` go stale as the list is edited: read
    /// ``ListRow/children`` instead.
    public init<Models: Sequence, Children: RandomAccessCollection<Models.Element> & SendableMetatype>(
        _ models: Models, children: any KeyPath<Models.Element, Children?> & Sendable
    ) where Models.Element: Identifiable & Sendable, Models.Element.ID: Sendable {
        self.init(models, Recursion(id: { IDValue($0.id) }, optional: children))
    }

    /// A tree of models whose children are not optional. A model with no children is a leaf.
    public init<Models: Sequence, Children: RandomAccessCollection<Models.Element> & SendableMetatype>(
        _ models: Models, children: any KeyPath<Models.Element, Children> & Sendable
    ) where Models.Element: Identifiable & Sendable, Models.Element.ID: Sendable {
        self.init(models, Recursion(id: { IDValue($0.id) }, plain: children))
    }

    /// A tree of models that are not `Identifiable`, and whose children are optional.
    public init<
        Models: Sequence, ID: Hashable & Sendable, Children: RandomAccessCollection<Models.Element> & SendableMetatype
    >(
        _ models: Models, id: any KeyPath<Models.Element, ID> & Sendable,
        children: any KeyPath<Models.Element, Children?> & Sendable
    ) where Models.Element: Sendable {
        self.init(models, Recursion(id: { IDValue($0[keyPath: id]) }, optional: children))
    }

    /// A tree of models that are not `Identifiable`, and whose children are not optional.
    public init<
        Models: Sequence, ID: Hashable & Sendable, Children: RandomAccessCollection<Models.Element> & SendableMetatype
    >(
        _ models: Models, id: any KeyPath<Models.Element, ID> & Sendable,
        children: any KeyPath<Models.Element, Children> & Sendable
    ) where Models.Element: Sendable {
        self.init(models, Recursion(id: { IDValue($0[keyPath: id]) }, plain: children))
    }

    private init<Item>(_ models: some Sequence<Item>, _ recursion: Recursion<Item>) {
        self = recursion.arrange(models.map { ModelBox($0, recursion.traits) })
        identity = .path
        shape = TreeShape(arrange: recursion.arrange, stored: recursion.stored, refilled: recursion.refilled)
    }
}

/// How to take one type of recursive model apart.
private struct Recursion<Item: Sendable>: Sendable {
    let traits: ModelTraits<Item>
    /// For parents that are stored with their children, and so are never compared.
    private let bulkyTraits: ModelTraits<Item>
    private let children: @Sendable (Item) -> [Item]?
    /// Gives a model other children, if it can.
    private let withChildren: (@Sendable (Item, [Item]) -> Item)?

    init<Children: RandomAccessCollection<Item> & SendableMetatype>(
        id: @escaping @Sendable (Item) -> IDValue, optional path: any KeyPath<Item, Children?> & Sendable
    ) {
        self.init(id: id, path: path, make: Self.maker(of: Children.self).map { make in { make($0) } }) {
            $0[keyPath: path].map { Array($0) }
        }
    }

    init<Children: RandomAccessCollection<Item> & SendableMetatype>(
        id: @escaping @Sendable (Item) -> IDValue, plain path: any KeyPath<Item, Children> & Sendable
    ) {
        self.init(id: id, path: path, make: Self.maker(of: Children.self)) { model in
            let children = model[keyPath: path]
            return children.isEmpty ? nil : Array(children)
        }
    }

    private init<Value>(
        id: @escaping @Sendable (Item) -> IDValue, path: any KeyPath<Item, Value> & Sendable,
        make: (([Item]) -> Value)?,
        children: @escaping @Sendable (Item) -> [Item]?
    ) {
        self.traits = ModelTraits(id: id)
        self.bulkyTraits = ModelTraits(comparesModels: false, id: id)
        self.children = children
        // Writing through a reference would empty the host's own objects.
        guard let make, !(path is ReferenceWritableKeyPath<Item, Value>),
            let writable = path as? WritableKeyPath<Item, Value>
        else {
            withChildren = nil
            return
        }
        // Safe: the key path is the `Sendable` one that came in, and `make` makes a new value each time.
        nonisolated(unsafe) let fill: (inout Item, [Item]) -> Void = { $0[keyPath: writable] = make($1) }
        withChildren = { model, children in
            var model = model
            fill(&model, children)
            return model
        }
    }

    private static func maker<Children>(of type: Children.Type) -> (([Item]) -> Children)? {
        func open<Replaceable: RangeReplaceableCollection>(_: Replaceable.Type) -> (([Item]) -> Children)? {
            { (models: [Replaceable.Element]) in Replaceable(models) } as? ([Item]) -> Children
        }
        return (type as? any RangeReplaceableCollection.Type).flatMap { open($0) }
    }

    var refilled: (@Sendable (ItemBox, [ItemBox]) -> ItemBox)? {
        guard let withChildren else { return nil }
        return { [traits] box, children in
            guard let model = box.model(as: Item.self) else { return box }
            return ModelBox(withChildren(model, children.compactMap { $0.model(as: Item.self) }), traits)
        }
    }

    @Sendable
    func stored(_ box: ItemBox) -> ItemBox {
        box.model(as: Item.self).map { self.box($0, hasChildren: children($0)?.isEmpty == false) } ?? box
    }

    private func box(_ model: Item, hasChildren: Bool) -> ItemBox {
        guard hasChildren else { return ModelBox(model, traits) }
        return withChildren.map { ModelBox($0(model, []), traits) } ?? ModelBox(model, bulkyTraits)
    }

    @Sendable
    func arrange(_ top: [ItemBox]) -> ListTree {
        var tree = ListTree(flat: top)
        var waiting = Queue<(parent: Int, children: [Item])>()
        var objects = Item.self is AnyClass ? ObjectLineage() : nil
        func stage(_ model: Item, under parent: Int?) -> ItemBox {
            var below = children(model)
            let staged = box(model, hasChildren: below?.isEmpty == false)
            if below != nil, objects?.closesCycle(model as AnyObject, at: tree.flags.count, under: parent) == true {
                tree.problems.append(ListError(.cycle, "An object is among its own descendants", ids: [staged.id]))
                below = []
            }
            if let below, !below.isEmpty { waiting.append((tree.flags.count, below)) }
            tree.flags.append(below == nil ? [] : .parent)
            return staged
        }
        for index in top.indices {
            if let model = top[index].model(as: Item.self) {
                let staged = stage(model, under: nil)
                tree.boxes[index] = staged
            } else {
                tree.flags.append([])
            }
        }
        while let (parent, models) = waiting.popFirst() {
            tree.groups.append(
                ListTree.Group(parent: parent, range: tree.boxes.count..<tree.boxes.count + models.count))
            for model in models {
                let staged = stage(model, under: parent)
                tree.boxes.append(staged)
            }
        }
        return tree
    }
}

/// Notices an object that is its own descendant, which would otherwise make a tree without end.
private struct ObjectLineage {
    private var seen: Set<ObjectIdentifier> = []
    private var parents: [Int: (object: AnyObject, parent: Int?)] = [:]

    mutating func closesCycle(_ object: AnyObject, at index: Int, under parent: Int?) -> Bool {
        parents[index] = (object, parent)
        guard !seen.insert(ObjectIdentifier(object)).inserted else { return false }
        var current = parent
        while let ancestor = current.flatMap({ parents[$0] }) {
            if ancestor.object === object { return true }
            current = ancestor.parent
        }
        return false
    }
}
