import ListKit

/// All that an update has to keep a host's copy of a row right about.
struct DrawnRow: Equatable {
    let id: ListID
    let parent: ListID?
    let item: AnyListItem
    let numbers: [Int]
    let expansion: ListRow.Expansion
    let flags: [Bool]
    let coverage: ListSelectionCoverage
    let matches: [Range<String.Index>]
    let loading: ListLoading
    let cents: Int?

    init(_ row: ListRow) {
        id = row.id
        parent = row.parent?.id
        item = row.item
        numbers = [row.depth, row.childCount, row.visibleChildCount]
        expansion = row.expansion
        flags = [row.isSelected, row.isSelectable, row.isFocused, row.showsDetail, row.isMatch]
        coverage = row.descendantSelection
        matches = row.matchedRanges
        loading = row.loading
        cents = row.expansion == .leaf ? nil : row.sum(of: \Sale.cents)
    }
}

/// Applies changes as their documentation says. `new` is read only at inserted and updated indices.
func replay<Element>(_ changes: [ListChange], on old: [Element], reading new: (Int) -> Element) -> [Element] {
    var leaving = Set<Int>()
    var arriving: [(index: Int, row: Element)] = []
    var updated: [Int] = []
    for change in changes {
        switch change {
        case .remove(let range): leaving.formUnion(range)
        case .insert(let range): arriving += range.map { ($0, new($0)) }
        case .update(let range): updated += range
        case .move(let range, let start):
            leaving.formUnion(range)
            arriving += range.map { (start + $0 - range.lowerBound, old[$0]) }
        }
    }
    var result = old.indices.filter { !leaving.contains($0) }.map { old[$0] }
    for (index, row) in arriving.sorted(by: { $0.index < $1.index }) {
        result.insert(row, at: min(index, result.count))
    }
    for index in updated where index < result.count { result[index] = new(index) }
    return result
}

/// What is wrong with `changes` as the way from `old` to `new`, if anything.
func fault(in changes: [ListChange], from old: [DrawnRow], to new: [DrawnRow], isStrict: Bool = true) -> String? {
    guard replay(changes, on: old, reading: { new[$0] }) == new else { return "\(changes) do not replay" }
    guard isStrict else { return nil }
    let oldIndices = Dictionary(uniqueKeysWithValues: zip(old.map(\.id), 0...))
    let common = new.compactMap { oldIndices[$0.id] }
    var moved = 0
    var inserted = 0
    for change in changes {
        if case .move(let range, _) = change { moved += range.count }
        if case .insert(let range) = change { inserted += range.count }
        if case .update(let range) = change,
            range.contains(where: { oldIndices[new[$0].id].map { old[$0] } == new[$0] })
        {
            return "\(change) names a row that did not change"
        }
    }
    guard inserted == new.count - common.count else { return "\(changes) insert a row that was there" }
    return moved == common.count - longestRise(in: common) ? nil : "\(changes) move more rows than they must"
}

private func longestRise(in numbers: [Int]) -> Int {
    var tails: [Int] = []
    for number in numbers {
        if let last = tails.last, last > number, let index = tails.firstIndex(where: { $0 > number }) {
            tails[index] = number
        } else {
            tails.append(number)
        }
    }
    return tails.count
}
