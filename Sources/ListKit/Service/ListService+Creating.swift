extension ListService {
    /// A list with no rows, in the state ``ListState/empty``.
    public convenience init(options: ListOptions = ListOptions()) {
        self.init(tree: nil, options: options)
    }

    /// A flat list of models. `title` says what a row is called, where its model does not.
    public convenience init<Item: Identifiable & Sendable>(
        _ items: some Sequence<Item>, title: (@Sendable (Item) -> String)? = nil, options: ListOptions = ListOptions()
    ) where Item.ID: Sendable {
        self.init(tree: ListTree(flat: ItemBox.boxes(items)), options: options.describing(Item.self, title: title))
    }

    /// A flat list of strings, or of other values with no id. Equal values stay separate rows.
    public convenience init(values: some Sequence<some Sendable>, options: ListOptions = ListOptions()) {
        self.init(tree: nil, options: options) {
            $0.merge(ListTree(flat: $0.number(values)), into: .root, .insert(at: nil))
        }
    }

    /// ``init(values:options:)``, for strings and numbers.
    @_disfavoredOverload
    public convenience init(
        _ values: some Sequence<some LosslessStringConvertible & Sendable>, options: ListOptions = ListOptions()
    ) {
        self.init(values: values, options: options)
    }

    /// A list that loads its rows. It starts as ``ListState/loading``, and asks for nothing until it is told to.
    public convenience init(source: ListSource, options: ListOptions = ListOptions()) {
        self.init(tree: nil, source: source, options: options)
    }

    /// The same, with what a row is called, as in `title: \Post.subject`.
    public convenience init<Item: Sendable>(
        source: ListSource, title: @escaping @Sendable (Item) -> String, options: ListOptions = ListOptions()
    ) {
        self.init(source: source, options: options.describing(Item.self, title: title))
    }

    /// A hierarchy of any of the forms that ``ListTree`` takes. Later edits arrange their models in the same way.
    public convenience init(_ tree: ListTree, options: ListOptions = ListOptions()) {
        self.init(tree: tree, options: options)
    }

    /// A tree of models that hold their children. `nil` is a leaf, and an empty collection an empty parent.
    ///
    /// Ids need to be unique only among siblings. Hand an edited tree back with `setItems`.
    public convenience init<Models: Sequence, Children: RandomAccessCollection<Models.Element> & SendableMetatype>(
        _ models: Models, children: any KeyPath<Models.Element, Children?> & Sendable,
        title: (@Sendable (Models.Element) -> String)? = nil, options: ListOptions = ListOptions()
    ) where Models.Element: Identifiable & Sendable, Models.Element.ID: Sendable {
        self.init(ListTree(models, children: children), options: options.describing(Models.Element.self, title: title))
    }

    /// A tree of models whose children are not optional. A model with no children is a leaf.
    public convenience init<Models: Sequence, Children: RandomAccessCollection<Models.Element> & SendableMetatype>(
        _ models: Models, children: any KeyPath<Models.Element, Children> & Sendable,
        title: (@Sendable (Models.Element) -> String)? = nil, options: ListOptions = ListOptions()
    ) where Models.Element: Identifiable & Sendable, Models.Element.ID: Sendable {
        self.init(ListTree(models, children: children), options: options.describing(Models.Element.self, title: title))
    }

    /// A tree of models that are not `Identifiable`, and whose children are optional.
    public convenience init<
        Models: Sequence, ID: Hashable & Sendable, Children: RandomAccessCollection<Models.Element> & SendableMetatype
    >(
        _ models: Models, id: any KeyPath<Models.Element, ID> & Sendable,
        children: any KeyPath<Models.Element, Children?> & Sendable,
        title: (@Sendable (Models.Element) -> String)? = nil,
        options: ListOptions = ListOptions()
    ) where Models.Element: Sendable {
        self.init(
            ListTree(models, id: id, children: children), options: options.describing(Models.Element.self, title: title)
        )
    }

    /// A tree of models that are not `Identifiable`, and whose children are not optional.
    public convenience init<
        Models: Sequence, ID: Hashable & Sendable, Children: RandomAccessCollection<Models.Element> & SendableMetatype
    >(
        _ models: Models, id: any KeyPath<Models.Element, ID> & Sendable,
        children: any KeyPath<Models.Element, Children> & Sendable,
        title: (@Sendable (Models.Element) -> String)? = nil,
        options: ListOptions = ListOptions()
    ) where Models.Element: Sendable {
        self.init(
            ListTree(models, id: id, children: children), options: options.describing(Models.Element.self, title: title)
        )
    }

    /// A tree of flat rows that each name their parent, in any order. Orphans and cycles are in
    /// ``initialDiagnostics``.
    public convenience init<Item: Identifiable & Sendable>(
        _ rows: some Sequence<Item>, parentID: @escaping @Sendable (Item) -> Item.ID?,
        title: (@Sendable (Item) -> String)? = nil, options: ListOptions = ListOptions()
    ) where Item.ID: Sendable {
        self.init(ListTree(rows, parentID: parentID), options: options.describing(Item.self, title: title))
    }

    /// Models in sections, under a ``ListSectionHeader`` for each key. Later models go to their own sections.
    ///
    /// The keys in `sections` come first, in that order, and show even with no rows, as the columns of a board do.
    public convenience init<Item: Identifiable & Sendable, Key: Hashable & Sendable>(
        _ models: some Sequence<Item>, sectionedBy key: @escaping @Sendable (Item) -> Key, sections: [Key] = [],
        title: (@Sendable (Item) -> String)? = nil, options: ListOptions = ListOptions()
    ) where Item.ID: Sendable {
        let tree = ListTree(models, sectionedBy: key, sections: sections)
        self.init(tree, options: options.describing(Item.self, title: title))
    }

    /// A tree of ``ListPathPart`` rows, from paths in any order.
    public convenience init(paths: some Sequence<String>, separator: String = "/", options: ListOptions = ListOptions())
    {
        self.init(ListTree(paths: paths, separator: separator), options: options)
    }
}
