extension Overlay {
    /// Notes what a row's edits add to the source's counts, given the row as it now shows.
    mutating func recount(_ id: ListID, as row: Row?, under question: Question) {
        if let old = countsByRow.removeValue(forKey: id) { counts.add(old, times: -1) }
        guard edits.has(id) else { return }
        var change = CountChanges()
        if let counted = rowOfResults(id) {
            change.add(share(of: counted, under: question), times: -1)
            // A row of a table's tree takes others with it when it goes, or ceases to match a text.
            let bearsOnOthers = row == nil ? counted.item.branch?.hasChildren == true : !question.text.isEmpty
            if results.settings.hasBranches, !question.isGrouped, bearsOnOthers { change.unknownCount = 1 }
        } else if let item = entry(of: id, under: question)?.item {
            change.add(share(of: Row(item: item, flags: [], parent: .root), under: question), times: -1)
        }
        if let row { change.add(share(of: row, under: question)) }
        counts.add(change)
        countsByRow[id] = change
    }

    /// What one row makes up of the counts. They are of the top level, unless it has groups or is a table's tree.
    private func share(of row: Row, under question: Question) -> CountChanges {
        let item = row.item
        let isInSection =
            row.placement?.place.header != nil
            || forest.slot(of: row.parent).map(forest.flags(of:))?.contains(.section) == true
        let isAtTop = row.parent == .root || isInSection
        let isInGroup = question.isGrouped && forest.slot(of: row.parent).flatMap { forest.items[$0].group } != nil
        guard isAtTop || isInGroup || results.settings.hasBranches, !row.flags.contains(.section), item.group == nil
        else {
            return CountChanges()
        }
        let count = results.settings.admits(item, under: question) ? 1 : 0
        var share = CountChanges(total: isAtTop && !question.isGrouped ? count : 0, rowCount: count)
        guard let terms = question.terms, terms.schema.describes(AnyListItem(item)) else { return share }
        for field in terms.schema.summed where count == 1 {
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
