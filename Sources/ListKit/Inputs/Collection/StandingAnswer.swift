/// The counts of one query of a collection, and its rows in order, which follow each write.
///
/// Most readers never leave the first pages, so at first it has only the rows up to a bound.
struct StandingAnswer: Sendable {
    /// One row in this many is looked at to choose that bound.
    private static var sampleStep: Int { 64 }

    let test: QueryTest
    private let terms: Terms
    private let order: [SortKey]
    private var tallies: [FacetTally] = []
    private var running: RunningTotals
    /// In place of the rows, if the query is grouped.
    private var runningGroups: RunningGroups?
    private var rows: SortedRuns<ItemBox>
    /// The values of the last row that it keeps, or `nil` if it keeps them all.
    private var bound: [FieldValue?]?

    /// O(n) for about the first `wanted` rows, and O(n log n) for them all.
    init(to query: QueryKey, among all: inout CollectionRows, wanted: Int?) {
        test = QueryTest(query)
        terms = query.terms
        order = terms.order
        let slots = all.slots(passingCommonTermsOf: test)
        let columns = test.facets.map { all.column(of: $0.field) }
        // For each facet, whether its filters refuse each value. For each row, how many facets refuse it.
        let refusals = zip(columns, test.facets).map { column, facet in
            column.groups.map { group in facet.filters.allSatisfy { $0.holds(group.value) } ? 0 : 1 }
        }
        var failures = [Int](repeating: 0, count: slots.count)
        for (column, refused) in zip(columns, refusals) where refused.contains(1) {
            for index in slots.indices { failures[index] += refused[Int(column.numbers[slots[index]])] }
        }
        for (column, refused) in zip(columns, refusals) {
            var counts = [Int](repeating: 0, count: refused.count)
            for index in slots.indices {
                let number = Int(column.numbers[slots[index]])
                if failures[index] == refused[number] { counts[number] += 1 }
            }
            tallies.append(FacetTally(counts, in: column))
        }

        var boxes = slots.indices.compactMap { failures[$0] == 0 ? all.boxes[slots[$0]] : nil }
        running = RunningTotals(of: terms.schema.summed)
        running.add(boxes)
        if !terms.groups.isEmpty { runningGroups = RunningGroups(exchange(&boxes, with: []), under: terms) }
        if let wanted, let last = Self.bound(forFirst: wanted, of: boxes, in: order) {
            bound = last
            boxes = order.rows(upTo: last, among: boxes)
        }
        rows = SortedRuns(order.sorted(boxes))
    }

    /// A row of a sample, before which about four times as many rows lie as are wanted.
    private static func bound(forFirst wanted: Int, of boxes: [ItemBox], in order: [SortKey]) -> [FieldValue?]? {
        let rank = max(wanted * 4 / sampleStep, 6)
        guard boxes.count > 2 * rank * sampleStep else { return nil }
        let sample = stride(from: 0, to: boxes.count, by: sampleStep).map { boxes[$0] }
        return order.values(of: AnyListItem(order.sorted(sample)[rank]))
    }

    var counts: [ListCount] {
        [ListCount(count: running.count)]
            + zip(tallies, test.facets).flatMap { $0.counts(of: $1.field, chosen: terms.chosenValues(of: $1.field)) }
    }

    /// Each is `nil` once it has to be worked out again.
    var totals: Totals? { running.totals }
    var groups: SortedGroups? { runningGroups?.groups }

    /// The rows that a request asks for, in the order of reading, or `nil` if they may lie past the bound.
    func rows<Item>(for request: QueryRequest<Item>) -> [ItemBox]? {
        let skip = min(request.skip, rows.count)
        guard request.isBackward else {
            let start = skip + (request.edge.map { edge in rows.rank { !order.precedes(edge, $0) } } ?? 0)
            let found = rows[start..<start + request.limit]
            return bound == nil || found.count == request.limit ? found : nil
        }
        if let bound, request.edge.map({ order.precedes(bound, $0) }) ?? true { return nil }
        let end = request.edge.map { edge in rows.rank { order.precedes(order.values(of: AnyListItem($0)), edge) } }
        let last = (end ?? rows.count) - skip
        return rows[last - request.limit..<last].reversed()
    }

    /// Follows one write. O(log n).
    mutating func replace(_ old: ItemBox?, with new: ItemBox?) {
        let (before, after) = (test.standing(of: old), test.standing(of: new))
        for index in tallies.indices {
            let read = test.facets[index].field.read
            let was = before.counts(inFacet: index) ? old.map { read(AnyListItem($0)) } : nil
            let now = after.counts(inFacet: index) ? new.map { read(AnyListItem($0)) } : nil
            guard was != now else { continue }
            if let was { tallies[index].add(-1, to: was) }
            if let now { tallies[index].add(1, to: now) }
        }
        if let old, before == .passes {
            count(old, times: -1)
            if keeps(old) { rows.remove(after: { [order] in order.precedes($0, old) }, where: { $0 === old }) }
        }
        if let new, after == .passes {
            count(new, times: 1)
            if keeps(new) { rows.insert(new) { [order] in order.precedes($0, new) } }
        }
    }

    private mutating func count(_ box: ItemBox, times amount: Int) {
        running.add(box, times: amount)
        runningGroups?.add(box, times: amount)
    }

    private func keeps(_ box: ItemBox) -> Bool {
        guard runningGroups == nil else { return false }
        return bound.map { !order.precedes($0, box) } ?? true
    }
}

extension [SortKey] {
    /// For most rows, the first key alone decides, as a number.
    fileprivate func rows(upTo last: [FieldValue?], among boxes: [ItemBox]) -> [ItemBox] {
        let (read, isDescending) = (self[0].field.read, self[0].isDescending)
        let bound = self[0].field.ranks == nil ? last[0]?.sortWord : nil
        return boxes.filter { box in
            guard let bound, let word = read(AnyListItem(box))?.sortWord, word != bound else {
                return !precedes(last, box)
            }
            return (word < bound) != isDescending
        }
    }

    fileprivate func sorted(_ boxes: [ItemBox]) -> [ItemBox] {
        StepCounter.add(boxes.count)
        return ranking(boxes.map { AnyListItem($0) }).map { boxes[$0] }
    }
}
