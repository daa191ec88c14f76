// The host's ways to bring rows in. Each is a merge, and records its changes where they may have to be made again.
extension ListDraft {
    /// Adds a tree among the children of `parent`.
    mutating func add(_ tree: ListTree, under parent: Slot, at position: Position<Slot>) {
        adoptIdentity(of: tree)
        let place = recordsChanges ? place(at: position, under: parent) : nil
        let rules = Merge.Rules(addedFlags: contents.settings.hasSource ? .unlisted : [])
        let merge = merge(tree, into: parent, .insert(at: index(of: position, under: parent)), rules: rules)
        if let place { recordInserts(of: merge, at: place) }
        adoptOrphans(by: merge.slots)
    }

    /// Inserts at an index that is cut to fit, and reports if it had to be. It counts placeholders, among which no row
    /// can stand.
    mutating func insert(_ boxes: [ItemBox], at index: Int) {
        let start = Gaps(contents).before
        let places = start...start + childCount(of: .root)
        if !places.contains(index) { report(ListError(.outOfRange, "The index \(index) is outside \(places)")) }
        let fitted = min(max(index, start), places.upperBound)
        add(arrange(boxes), under: .root, at: position(at: fitted - start, under: .root))
    }

    /// Replaces the rows, and ends a state of loading or error.
    mutating func setItems(_ tree: ListTree) {
        setChildren(tree, of: .root)
        setLoading(ListLoading(), of: .root)
        setListState(.items)
    }

    /// Removes every row. Unless it is pending itself, that ends every pending edit too.
    mutating func removeAll() {
        if record.author != .optimistic { discardOverlay() }
        setChildren(ListTree(flat: []), of: .root)
    }

    /// Replaces the children of `parent`, which also ends their loads.
    mutating func setChildren(_ tree: ListTree, of parent: Slot) {
        let id = forest.lastingID(of: parent)
        let isForGood = record.author != .optimistic && results.items.forest.slot(ofParent: id) != nil
        guard isForGood else { return setPendingChildren(tree, of: parent) }
        if parent == .root {
            contents.rowOrders = []
            stopSelectingAll()
            didChangeScreen = didChangeScreen || !contents.selection.unloaded.isEmpty
            contents.selection.unloaded = KeyedRows()
        }
        endPlainEdits()
        discardPlacings(beneath: parent)
        adoptIdentity(of: tree)
        editResults { results in
            guard let parent = results.forest.slot(ofParent: id) else { return }
            results.makeParent(parent)
            results.abandonLoads(beneath: parent)
            let dropsAllAtOnce = parent == .root && tree.boxes.isEmpty && results.record.author == .source
            guard !dropsAllAtOnce else { return results.removeEveryNode() }
            results.adoptOrphans(by: results.merge(tree, into: parent, .replace).slots)
        }
    }

    private mutating func setPendingChildren(_ tree: ListTree, of parent: Slot) {
        adoptIdentity(of: tree)
        makeParent(parent)
        abandonLoads(beneath: parent)
        // The source goes on, and may give new rows before the edit ends, so only those that it has now are to go.
        if parent == .root, contents.settings.hasSource {
            for row in contents.pagedRows(under: .root) { record(.remove, of: row) }
        }
        record(.clear, of: parent)
        let place = place(at: .last, under: parent)
        recordInserts(of: merge(tree, into: parent, .replace), at: place)
    }

    /// Stops the loads of `parent` and clears its cursors, since the host has said what its children are.
    mutating func abandonLoads(beneath parent: Slot) {
        guard contents.settings.hasSource else { return }
        record.abandon(forest.rowID(of: parent))
        setLoading(ListLoading(), of: parent)
        note(parent)
    }

    /// A list that has no rows, and was given no identity, takes that of its first tree.
    private mutating func adoptIdentity(of tree: ListTree) {
        guard tree.identity == .path, forest.identity == .global, forest.count == 0, options.identity == nil,
            !contents.settings.hasSource
        else { return }
        // Rows that a pending edit hides may come back, and need the identity that they had.
        guard record.author.editsResults || ($overlay.isAbsent && record.changes.isEmpty) else { return }
        forest = Forest(identity: .path, lastSerial: forest.lastSerial)
    }
}
