/// What pending edits add to a source's total, facets and sums.
struct CountChanges: Equatable, Sendable {
    struct Values: Equatable, Sendable {
        var count: Int = 0
        var sum: Sum = .zero
    }

    /// Of the top level.
    var total: Int = 0
    /// Of the rows that are summed, which may lie within groups or beneath others.
    var rowCount: Int = 0
    /// How many edits there are of which only the source can say what they do to the sums.
    var unknownCount: Int = 0
    /// By field and value. None is zero.
    var facets: [String: [String?: Int]] = [:]
    var sums: [Field: Values] = [:]

    mutating func add(_ other: CountChanges, times: Int = 1) {
        total += times * other.total
        rowCount += times * other.rowCount
        unknownCount += times * other.unknownCount
        for (field, change) in other.sums {
            var values = sums[field, default: Values()]
            values.count += times * change.count
            values.sum.add(change.sum, times: times)
            sums[field] = values == Values() ? nil : values
        }
        for (field, changes) in other.facets {
            let sums = facets[field, default: [:]].merging(changes.mapValues { times * $0 }, uniquingKeysWith: +)
            let kept = sums.filter { $0.value != 0 }
            facets[field] = kept.isEmpty ? nil : kept
        }
    }

    /// A source's counts with these changes. Values keep their order, so that none moves under the reader's finger.
    func applied(to loading: ListLoading) -> ListLoading {
        func sum(_ count: Int, _ change: Int) -> Int { max(min(max(count, 0), .max - max(change, 0)) + change, 0) }
        var loading = loading
        if total != 0 { loading.totalCount = loading.totalCount.map { sum($0, total) } }
        if var totals = loading.figures.totals {
            totals.count = sum(totals.count, rowCount)
            for index in totals.summaries.indices {
                guard let change = sums[totals.summaries[index].field] else { continue }
                totals.summaries[index].count += change.count
                totals.summaries[index].sum.add(change.sum)
            }
            loading.figures.totals = unknownCount == 0 ? totals : nil
        }
        for (field, var changes) in facets {
            guard let counted = loading.figures.facets[field] else { continue }
            var counts = counted.map {
                ListCount(
                    field: field, value: $0.value, count: sum($0.count, changes.removeValue(forKey: $0.value) ?? 0))
            }
            // A facet that is full has left out values, whose counts are not known.
            if counted.count < Counts.valueLimit {
                let new = changes.filter { $0.value > 0 }.sorted { $0.key ?? "" < $1.key ?? "" }
                counts += new.map { ListCount(field: field, value: $0, count: $1) }
            }
            loading.figures.facets[field] = counts
        }
        return loading
    }
}
