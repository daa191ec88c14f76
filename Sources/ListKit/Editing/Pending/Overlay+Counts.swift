extension Overlay {
    /// Notes what a row's edits add to the source's counts, given the row as it now shows.
    mutating func recount(_ id: ListID, as row: Row?, under question: Question) {
        if let old = countsByRow.removeValue(forKey: id) { counts.add(old, times: -1) }
        guard edits.has(id) else { return }
        var change = CountChanges()
        if let counted = rowOfResults(id) {
            change.add(share(of: counted, under: question), times: -1)
        } else if let item = entry(of: id, under: question)?.item {
            change.add(share(of: Row(item: item, flags: [], parent: .root), under: question), times: -1)
        }
        if let row { change.add(share(of: row, under: question)) }
        counts.add(change)
        countsByRow[id] = change
    }

    /// What one row makes up of the counts, which are of the top level.
    private func share(of row: Row, under question: Question) -> CountChanges {
        let item = row.item
        let isInSection =
            row.placement?.place.header != nil
            || forest.slot(of: row.parent).map(forest.flags(of:))?.contains(.section) == true
        guard row.parent == .root || isInSection, !row.flags.contains(.section) else { return CountChanges() }
        var share = CountChanges(total: results.settings.admits(item, under: question) ? 1 : 0)
        guard let terms = question.terms, terms.schema.describes(AnyListItem(item)) else { return share }
        for field in terms.schema.summed where share.total == 1 {
            share.sums[field] = field.read(AnyListItem(item)).map { CountChanges.Values(count: 1, sum: Sum($0)) }
        }
        for field in terms.schema.faceted {
            var others = question
            others.terms = terms.countingFacet(of: field)
            guard results.settings.admits(item, under: others) else { continue }
            share.facets[field.name] = [field.read(AnyListItem(item))?.text: 1]
        }
        return share
    }
}
