/// Totals that follow rows as they come and go, with the least and the greatest value too.
///
/// Of each field it counts only the few outermost values at either end. When the rows have taken all of one end's away,
/// it is *spent*, and has to be made again from the rows.
struct RunningTotals: Sendable {
    private var sums: Totals
    private var ends: [(least: Outermost, greatest: Outermost)]

    init(of fields: [Field]) {
        sums = Totals(of: fields)
        ends = fields.map { _ in (Outermost(isLeast: true), Outermost(isLeast: false)) }
    }

    var count: Int { sums.count }

    /// `nil` once it is spent.
    var totals: Totals? {
        var totals = sums
        for (index, end) in ends.enumerated() {
            guard !end.least.isSpent, !end.greatest.isSpent else { return nil }
            (totals.summaries[index].least, totals.summaries[index].greatest) = (end.least.value, end.greatest.value)
        }
        return totals
    }

    mutating func add(_ boxes: [ItemBox]) {
        if ends.isEmpty { sums.count += boxes.count } else { for box in boxes { add(box, times: 1) } }
    }

    /// `amount` is 1 or -1.
    mutating func add(_ box: ItemBox, times amount: Int) {
        sums.count += amount
        for index in ends.indices {
            guard let value = sums.summaries[index].field.read(AnyListItem(box)) else { continue }
            sums.summaries[index].count += amount
            sums.summaries[index].sum.add(Sum(value), times: amount)
            ends[index].least.add(value, times: amount)
            ends[index].greatest.add(value, times: amount)
        }
    }
}

/// How many rows have each of the outermost values at one end, and how many lie further in.
private struct Outermost: Sendable {
    private static var limit: Int { 64 }

    let isLeast: Bool
    /// The outermost comes last.
    private var kept: [(value: FieldValue, count: Int)] = []
    private var othersCount: Int = 0

    init(isLeast: Bool) {
        self.isLeast = isLeast
    }

    var value: FieldValue? { kept.last?.value }
    var isSpent: Bool { kept.isEmpty && othersCount > 0 }

    mutating func add(_ value: FieldValue, times amount: Int) {
        guard othersCount == 0 || kept.first.map({ !isFurtherIn(value, than: $0.value) }) == true else {
            othersCount += amount
            return
        }
        let index = kept.indices.firstFailing { isFurtherIn(kept[$0].value, than: value) }
        if index == kept.count || kept[index].value != value { kept.insert((value, 0), at: index) }
        kept[index].count += amount
        if kept[index].count <= 0 { kept.remove(at: index) }
        if kept.count > Self.limit { othersCount += kept.removeFirst().count }
    }

    private func isFurtherIn(_ first: FieldValue, than second: FieldValue) -> Bool {
        isLeast ? second < first : first < second
    }
}
