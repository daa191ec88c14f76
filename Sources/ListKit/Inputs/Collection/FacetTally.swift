/// How many of a query's rows have each value of one field, with the commonest first.
struct FacetTally: Sendable {
    private typealias Entry = (value: FieldValue?, count: Int)

    private var counts: [FieldValue?: Int]
    /// Only once there are more values than a facet shows.
    private var ranked: SortedRuns<Entry>?

    /// `counts` is by the numbers that the column has for its values.
    init(_ counts: [Int], in column: ValueColumn) {
        let used = counts.indices.filter { counts[$0] > 0 }
        self.counts = Dictionary(uniqueKeysWithValues: used.map { (column.groups[$0].value, counts[$0]) })
        rankIfMany()
    }

    /// O(log of the number of values).
    mutating func add(_ amount: Int, to value: FieldValue?) {
        let new: Entry = (value, counts[value, default: 0] + amount)
        counts[value] = new.count > 0 ? new.count : nil
        guard ranked != nil else { return rankIfMany() }
        let old: Entry = (value, new.count - amount)
        if old.count > 0 { ranked?.remove(after: { Self.precedes($0, old) }, where: { $0.value == value }) }
        if new.count > 0 { ranked?.insert(new) { Self.precedes($0, new) } }
    }

    private mutating func rankIfMany() {
        guard counts.count > Counts.valueLimit else { return }
        ranked = SortedRuns(counts.map { (value: $0, count: $1) }.sorted(by: Self.precedes))
    }

    /// Those of the `chosen` values, and then of the commonest.
    func counts(of field: Field, chosen: [FieldValue?]) -> [ListCount] {
        let own = chosen.compactMap { value in counts[value].map { (value: value, count: $0) } }
        let commonest = ranked?[0..<Counts.valueLimit] ?? counts.map { (value: $0, count: $1) }
        return (own.sorted(by: Self.precedes) + commonest.filter { !chosen.contains($0.value) })
            .prefix(Counts.valueLimit).map { ListCount(field: field.name, value: $0.value?.text, count: $0.count) }
    }

    private static func precedes(_ first: Entry, _ second: Entry) -> Bool {
        StepCounter.add()
        guard first.count == second.count else { return first.count > second.count }
        guard let left = first.value, let right = second.value else { return first.value != nil }
        return left < right
    }
}
