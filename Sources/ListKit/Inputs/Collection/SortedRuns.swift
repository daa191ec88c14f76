/// A sorted sequence that is kept in short runs, so that a write moves few of its elements.
///
/// It does not know its order. A place is given by a test that all the elements before it pass, and no others.
struct SortedRuns<Element: Sendable>: Sendable {
    private let runLength: Int
    /// None is empty, or twice as long as `runLength`.
    private var runs: [[Element]]
    /// Their lengths, side by side, so that a rank is found without a visit to any other run.
    private var lengths: [Int]
    private(set) var count: Int

    init(_ sorted: [Element], runLength: Int = 256) {
        self.runLength = runLength
        runs = stride(from: 0, to: sorted.count, by: runLength).map { Array(sorted[$0...].prefix(runLength)) }
        lengths = runs.map(\.count)
        count = sorted.count
    }

    /// O(log n) tests.
    mutating func insert(_ element: Element, after isBefore: (Element) -> Bool) {
        if runs.isEmpty { (runs, lengths) = ([[]], [0]) }
        let (run, index) = place(after: isBefore)
        runs[run].insert(element, at: index)
        lengths[run] += 1
        count += 1
        guard lengths[run] == 2 * runLength else { return }
        runs.replaceSubrange(run...run, with: [Array(runs[run][..<runLength]), Array(runs[run][runLength...])])
        lengths.replaceSubrange(run...run, with: [runLength, runLength])
    }

    /// O(log n) tests, or O(n) if the element is not at that place, as an object that has changed may not be.
    mutating func remove(after isBefore: (Element) -> Bool, where isIt: (Element) -> Bool) {
        guard !runs.isEmpty else { return }
        let (run, index) = place(after: isBefore)
        if index < lengths[run], isIt(runs[run][index]) { return remove(at: index, inRun: run) }
        for run in runs.indices {
            if let index = runs[run].firstIndex(where: isIt) { return remove(at: index, inRun: run) }
        }
    }

    private mutating func remove(at index: Int, inRun run: Int) {
        runs[run].remove(at: index)
        lengths[run] -= 1
        count -= 1
        guard lengths[run] == 0 else { return }
        runs.remove(at: run)
        lengths.remove(at: run)
    }

    /// How many elements pass the test.
    func rank(after isBefore: (Element) -> Bool) -> Int {
        guard !runs.isEmpty else { return 0 }
        let (run, index) = place(after: isBefore)
        return lengths[..<run].reduce(index, +)
    }

    /// The elements with these ranks, as far as there are any.
    subscript(ranks: Range<Int>) -> [Element] {
        let ranks = ranks.clamped(to: 0..<count)
        var elements: [Element] = []
        var start = 0
        for (run, length) in lengths.enumerated() {
            guard start < ranks.upperBound else { break }
            if start + length > ranks.lowerBound {
                elements += runs[run][max(ranks.lowerBound - start, 0)..<min(ranks.upperBound - start, length)]
            }
            start += length
        }
        return elements
    }

    private func place(after isBefore: (Element) -> Bool) -> (run: Int, index: Int) {
        let run = (0..<runs.count - 1).firstFailing { isBefore(runs[$0][lengths[$0] - 1]) }
        return (run, runs[run].indices.firstFailing { isBefore(runs[run][$0]) })
    }
}
