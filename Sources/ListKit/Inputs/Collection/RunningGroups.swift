/// The groups on the first level of a query, which follow rows as they come and go.
struct RunningGroups: Sendable {
    private let terms: Terms
    private var running: [FieldValue?: RunningTotals] = [:]
    /// `nil` once the totals of any group are spent.
    private(set) var groups: SortedGroups?

    init(_ boxes: [ItemBox], under terms: Terms) {
        self.terms = terms
        let blank = RunningTotals(of: terms.schema.summed)
        for box in boxes { running[terms.firstGroupKey(of: box), default: blank].add(box, times: 1) }
        groups = SortedGroups(running.compactMapValues(\.totals), under: terms)
    }

    /// `amount` is 1 or -1. O(log of the number of groups).
    mutating func add(_ box: ItemBox, times amount: Int) {
        let key = terms.firstGroupKey(of: box)
        var own = running.removeValue(forKey: key) ?? RunningTotals(of: terms.schema.summed)
        if own.count > 0, let old = own.totals { groups?.remove(key, with: old) }
        own.add(box, times: amount)
        guard own.count > 0 else { return }
        running[key] = own
        if let new = own.totals { groups?.insert(key, with: new) } else { groups = nil }
    }
}
