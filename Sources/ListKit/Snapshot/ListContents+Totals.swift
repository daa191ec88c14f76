// Which rows a sum is of, and where it comes from: the source, the list's own sums, or a walk.
extension ListContents {
    /// Whether a row is of a schema's type, and passes the filters.
    func counts(_ slot: Slot, in schema: Schema) -> Bool {
        projection.sieve?.grains[slot].passes != false && schema.describes(items[slot])
    }

    /// Whether there is no search, or it matches the row or one above it. O(depth).
    func isFound(_ slot: Slot) -> Bool {
        guard let search = projection.search else { return true }
        return search.hits[slot].isMatch || items.forest.ancestors(of: slot).contains { search.hits[$0].isMatch }
    }

    /// A node and all beneath it, parents first, with `isFound` of each.
    func foundNodes(from top: Slot) -> [(slot: Slot, isFound: Bool)] {
        var nodes = [(slot: top, isFound: isFound(top))]
        var children: [Slot] = []
        var next = 0
        while next < nodes.count {
            let (parent, isParentFound) = nodes[next]
            children.removeAll(keepingCapacity: true)
            projection.source.appendChildren(of: parent, to: &children)
            for child in children {
                nodes.append((child, isParentFound || projection.search?.hits[child].isMatch == true))
            }
            next += 1
        }
        return nodes
    }

    /// The numeric field at a key path, with its schema.
    func numericField(at keyPath: AnyKeyPath) -> (field: Field, schema: Schema)? {
        for schema in [query.terms?.schema, tableSchema].compactMap({ $0 }) + settings.childSchemas {
            if let field = schema.fields.first(where: { $0.keyPath == keyPath && $0.isNumeric }) {
                return (field, schema)
            }
        }
        return nil
    }

    /// O(1) for a summed field.
    func sum(of field: Field, in schema: Schema, at slot: Slot) -> Sum? {
        if let counted = sourcesSummary(of: field, at: slot) { return counted.sum }
        guard let kept = items.sums?.sum(of: field, at: slot), hasRowsBeneath(slot) else {
            return summary(of: field, in: schema, at: slot)?.sum
        }
        return isWhole(slot) ? kept : nil
    }

    /// O(1) if the source has counted it, and otherwise O(the rows beneath).
    func summary(of field: Field, in schema: Schema, at slot: Slot) -> Summary? {
        if let counted = sourcesSummary(of: field, at: slot) { return counted }
        guard isWhole(slot) else { return nil }
        var summary = Summary(field)
        guard hasRowsBeneath(slot) else {
            summary.add(field.read(items[slot]))
            return summary
        }
        for (slot, isFound) in foundNodes(from: slot) where isFound && counts(slot, in: schema) {
            summary.add(field.read(items[slot]))
        }
        return summary
    }

    /// That of the selected rows, or `nil` if that takes a row which has not loaded.
    func selectionSummary(of field: Field, in schema: Schema) -> Summary? {
        if selection.exceptions != nil, !isWhole(.root) { return summaryOfAllButExceptions(of: field, in: schema) }
        guard selection.unloaded.isEmpty else { return nil }
        var summary = Summary(field)
        for slot in selection.slots where schema.describes(items[slot]) { summary.add(field.read(items[slot])) }
        return summary
    }

    private func summaryOfAllButExceptions(of field: Field, in schema: Schema) -> Summary? {
        guard selection.unmetExceptions.isEmpty, var summary = sourcesSummary(of: field, at: .root) else { return nil }
        for id in selection.exceptions?.ids ?? [] {
            guard let value = items.forest.slot(of: id).map({ field.read(items[$0]) }) else { return nil }
            summary.add(value, times: -1)
            if value == summary.least { summary.least = nil }
            if value == summary.greatest { summary.greatest = nil }
        }
        return summary
    }

    /// Whether a search or a filter of the loaded rows is in force, of which a source knows nothing.
    var isNarrowedInPlace: Bool { projection.search != nil || projection.sieve != nil }

    func sourcesTotals(at slot: Slot) -> Totals? {
        guard settings.hasSource, !isNarrowedInPlace, hasRowsBeneath(slot) else { return nil }
        guard slot == .root else { return items.forest.items[slot].branch?.totals }
        return (pendingCounts?.applied(to: loads[.root]) ?? loads[.root]).figures.totals
    }

    private func sourcesSummary(of field: Field, at slot: Slot) -> Summary? {
        sourcesTotals(at: slot)?.summaries.first { $0.field.readsSame(as: field) }
    }

    private func hasRowsBeneath(_ slot: Slot) -> Bool {
        slot == .root || items.forest.flags(of: slot).contains(.parent)
    }

    /// Whether all that lies beneath a node has loaded. A section may go on in any page.
    private func isWhole(_ slot: Slot) -> Bool {
        guard slot != .root else { return loads.incompleteCount == 0 }
        if items.forest.flags(of: slot).contains(.section), !loads.isComplete(.root) { return false }
        return loads.isComplete(slot) && selection.counts(below: slot).incomplete == 0
    }
}
