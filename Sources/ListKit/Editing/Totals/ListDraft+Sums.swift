// Keeping the sums of subtrees, and the groups of a list with no source, in step with the edits of a commit.
extension ListDraft {
    mutating func settleTotals() {
        let schema = contents.schemaOfOwnSums
        guard schema != nil || contents.items.sums != nil else { return }
        guard schema !== contents.items.sums?.schema || contents.revision != contents.items.sums?.revision else {
            return
        }
        // None of this is an edit of the host's.
        let author = exchange(&record.author, with: .source)
        defer { record.author = author }

        regroup()
        guard let schema else {
            contents.items.sums = nil
            return sortAllBySums()
        }
        let changed = followTouchedNodes(summing: schema) ?? sumEveryNode(summing: schema)
        if contents.query.isGrouped { retotalGroups(among: changed) }
        contents.items.sums?.revision = contents.revision
    }

    /// Returns the parents whose sums have changed, or `nil` if it is better to start afresh.
    private mutating func followTouchedNodes(summing schema: Schema) -> [Slot]? {
        guard !log.isWholesale, contents.items.sums?.schema === schema, var sums = contents.items.sums.take() else {
            return nil
        }
        let touched = log.slots.withoutRepeats
        // Deep nodes cost their depth, so that many of them would cost more than all.
        guard touched.count == 1 || touched.reduce(0, { $0 + forest.depth(of: $1) }) <= 8 * forest.count else {
            return nil
        }
        var changed: [Slot] = []
        if let search = contents.projection.search {
            // All that lies beneath a match counts, and has not been touched.
            for slot in touched where childCount(of: slot) > 0 && !forest.flags(of: slot).contains(.section) {
                let link = sums.links[slot]
                if link.isMatch != search.hits[slot].isMatch || link.parent != forest.parent(of: slot) { return nil }
            }
        }
        sums.relink(touched, in: forest, changed: &changed)
        for slot in touched where forest.isLive(slot) {
            sums.set(contents.share(of: slot, in: schema, isFound: contents.isFound(slot)), at: slot, changed: &changed)
        }
        contents.items.sums = sums
        guard contents.query.isGrouped || contents.projection.sorted?.order.readsSums == true else { return [] }
        changed = changed.withoutRepeats.filter { $0 != .root && forest.isLive($0) }
        contents.projection.sumsDidChange(at: changed, in: contents.items, log: &log)
        return changed + touched.filter(forest.isLive)
    }

    /// O(n). Returns every node.
    private mutating func sumEveryNode(summing schema: Schema) -> [Slot] {
        var sums = SubtreeSums(schema)
        let nodes = contents.foundNodes(from: .root).dropFirst()
        for (slot, isFound) in nodes.reversed() {
            sums.addFromBelow(slot, contents.share(of: slot, in: schema, isFound: isFound), in: forest)
        }
        contents.items.sums = sums
        touchEverything()
        sortAllBySums()
        return nodes.map(\.slot)
    }

    private mutating func sortAllBySums() {
        guard forest.parentCount > forest.sectionCount, let order = contents.projection.sorted?.order else { return }
        if order.readsSums { replaceOrder(with: order) }
    }
}

extension ListContents {
    /// The schema whose sums the list has to keep itself, as no source gives them.
    var schemaOfOwnSums: Schema? {
        guard !settings.hasTotals, let schema = query.terms?.schema ?? tableSchema else { return nil }
        let hasOwnGroups = !settings.hasSource && (query.isGrouped || !$grouping.isAbsent)
        return hasOwnGroups || !schema.summed.isEmpty ? schema : nil
    }

    fileprivate func share(of slot: Slot, in schema: Schema, isFound: Bool) -> SubtreeSums.Share {
        SubtreeSums.Share(
            item: isFound && counts(slot, in: schema) ? items[slot] : nil,
            isMatch: projection.search?.hits[slot].isMatch == true)
    }
}

extension [Slot] {
    /// In the order of the slots.
    var withoutRepeats: [Slot] {
        guard count > 1 else { return self }
        return sorted().reduce(into: []) { if $0.last != $1 { $0.append($1) } }
    }
}
