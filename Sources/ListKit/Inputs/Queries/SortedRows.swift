/// Rows in the order of one query, kept in short runs so that a write moves few of them.
struct SortedRows: Sendable {
    /// A place between two rows.
    private typealias Gap = (run: Int, index: Int)

    private let order: [SortKey]
    private let runLength: Int
    /// None is empty, or twice as long as `runLength`.
    private var runs: [[ItemBox]]
    private(set) var count: Int

    /// O(n log n).
    init(_ boxes: [ItemBox], by order: [SortKey], runLength: Int = 256) {
        let sorted = order.ranking(boxes.map { AnyListItem($0) })
        self.order = order
        self.runLength = runLength
        runs = stride(from: 0, to: sorted.count, by: runLength).map {
            sorted[$0...].prefix(runLength).map { boxes[$0] }
        }
        count = boxes.count
    }

    /// O(log n) comparisons.
    mutating func insert(_ box: ItemBox) {
        count += 1
        guard !runs.isEmpty else {
            runs = [[box]]
            return
        }
        let (run, index) = gap(before: order.values(of: AnyListItem(box)))
        runs[run].insert(box, at: index)
        guard runs[run].count >= 2 * runLength else { return }
        runs.replaceSubrange(run...run, with: [Array(runs[run][..<runLength]), Array(runs[run][runLength...])])
    }

    /// O(log n) comparisons, or O(n) for an object that has changed since it was inserted.
    mutating func remove(_ box: ItemBox) {
        guard !runs.isEmpty else { return }
        let likely = gap(before: order.values(of: AnyListItem(box))).run
        for run in [likely..<likely + 1, runs.indices].joined() {
            guard let index = runs[run].firstIndex(where: { $0 === box }) else { continue }
            runs[run].remove(at: index)
            if runs[run].isEmpty { runs.remove(at: run) }
            count -= 1
            return
        }
    }

    /// Up to `limit` rows that follow the row with the values `boundary`, or the start, after passing over `skip`.
    func rows(after boundary: [FieldValue?]?, skip: Int, limit: Int) -> [ItemBox] {
        guard !runs.isEmpty else { return [] }
        let (run, index) = boundary.map { key in gap { !order.precedes(key, $0) } } ?? (0, 0)
        return Array(runs[run...].joined().lazy.dropFirst(index).dropFirst(skip).prefix(limit))
    }

    /// The same from the other side: the rows before `boundary`, or the end, nearest first.
    func rows(before boundary: [FieldValue?]?, skip: Int, limit: Int) -> [ItemBox] {
        guard let last = runs.last else { return [] }
        let (run, index) = boundary.map(gap(before:)) ?? (runs.count - 1, last.count)
        let reversed = runs[...run].reversed().lazy.flatMap { $0.reversed() }
        return Array(reversed.dropFirst(runs[run].count - index).dropFirst(skip).prefix(limit))
    }

    private func gap(before key: [FieldValue?]) -> Gap { gap { order.precedes($0, key) } }

    /// The gap after the rows whose values pass `isBefore`. There must be a row.
    private func gap(where isBefore: ([FieldValue?]) -> Bool) -> Gap {
        func passes(_ box: ItemBox) -> Bool { isBefore(order.values(of: AnyListItem(box))) }
        let run = (0..<runs.count - 1).firstFailing { passes(runs[$0][runs[$0].count - 1]) }
        return (run, runs[run].indices.firstFailing { passes(runs[run][$0]) })
    }
}
