// The host's ways to bring rows in. Each is a merge, and keeps its edits where they may have to be made again.
extension ListDraft {
    /// Adds a tree among the children of `parent`.
    mutating func add(_ tree: ListTree, under parent: Slot, at position: Position<Slot>) {
        adoptIdentity(of: tree)
        let place = record.keepsEdits ? place(at: position, under: parent) : nil
        let rules = Merge.Rules(addedFlags: contents.settings.hasSource ? .unlisted : [])
        let merge = merge(tree, into: parent, .insert(at: index(of: position, under: parent)), rules: rules)
        if let place { keepInserts(of: merge, at: place) }
    }

    /// Inserts at an index that is cut to fit, and reports if it had to be.
    mutating func insert(_ boxes: [ItemBox], at index: Int) {
        let fitted = min(max(index, 0), childCount(of: .root))
        if fitted != index {
            report(ListError(.outOfRange, "The index \(index) is outside 0...\(childCount(of: .root))"))
        }
        add(arrange(boxes), under: .root, at: position(at: fitted, under: .root))
    }

    /// Replaces the rows, and ends a state of loading or error.
    mutating func setItems(_ tree: ListTree) {
        setChildren(tree, of: .root)
        setLoading(ListLoading(), of: .root)
        setListState(.items)
    }

    /// Replaces the children of `parent`, which also ends their loads.
    mutating func setChildren(_ tree: ListTree, of parent: Slot) {
        guard parent != .root || record.author == .optimistic else { return replaceTruth(with: tree) }
        adoptIdentity(of: tree)
        makeParent(parent)
        abandonLoads(beneath: parent)
        let place = record.keepsEdits ? place(at: .last, under: parent) : nil
        if let place { keep(Edit(.clear, of: place.parent)) }
        let merge = merge(tree, into: parent, .replace)
        if let place { keepInserts(of: merge, at: place) }
    }

    /// Replaces every row for good. Pending edits are discarded, so the rows shown are the truth from here on.
    private mutating func replaceTruth(with tree: ListTree) {
        effects.released.append(record.takeEdits(from: 0))
        record.author = .source
        defer { record.author = .host }
        adoptIdentity(of: tree)
        abandonLoads(beneath: .root)
        stopSelectingAll()
        didChangeScreen = didChangeScreen || !contents.selection.unloaded.isEmpty
        contents.selection.unloaded = KeyedRows()
        if tree.boxes.isEmpty { removeEveryNode() } else { merge(tree, into: .root, .replace) }
    }

    /// Stops the loads of `parent` and clears its cursors, since the host has said what its children are.
    mutating func abandonLoads(beneath parent: Slot) {
        guard contents.settings.hasSource else { return }
        record.abandon(forest.rowID(of: parent))
        setLoading(ListLoading(), of: parent)
        note(.restated, parent)
    }

    /// A list that has no rows, and was given no identity, takes that of its first tree.
    private mutating func adoptIdentity(of tree: ListTree) {
        guard tree.identity == .path, forest.identity == .global, forest.count == 0, options.identity == nil,
            !contents.settings.hasSource
        else { return }
        // Rows that a pending edit hides may come back, and need the identity that they had.
        guard !record.keepsEdits || (pending == nil && base.forest.count == 0 && record.edits.isEmpty) else { return }
        forest = Forest(identity: .path, lastSerial: forest.lastSerial)
    }
}
