/// The visible rows of a snapshot, or a window on them. No row exists until it is asked for.
///
/// Reaching a row by its index costs O(depth × log n). Iterating seeks once and then costs O(1) a row, so draw a
/// window with `for row in rows[range]`. A slice keeps the indices of the whole.
public struct ListRows: RandomAccessCollection, Sendable {
    let frame: Frame

    /// The row indices that this covers.
    public let indices: Range<Int>

    /// The index of the first row.
    public var startIndex: Int { indices.lowerBound }

    /// The index after the last row.
    public var endIndex: Int { indices.upperBound }

    /// The row at `index`, which must be among ``indices``.
    public subscript(index: Int) -> ListRow {
        precondition(indices.contains(index), "Row \(index) is outside \(indices).")
        guard let stop = frame.stop(at: index) else { return frame.placeholder(at: index) }
        return ListRow(frame: frame, slot: stop.slot, knownDepth: stop.depth)
    }

    /// The rows in `window`. Unlike an array's slice, a window may reach past the ends, and is then cut to fit.
    public subscript(window: Range<Int>) -> ListRows {
        ListRows(frame: frame, indices: window.clamped(to: indices))
    }

    /// The rows from an index on, which may lie past the end.
    public subscript(window: PartialRangeFrom<Int>) -> ListRows { self[window.lowerBound..<Int.max] }

    /// The rows in `window`, cut to fit.
    public subscript(window: ClosedRange<Int>) -> ListRows {
        self[Swift.min(window.lowerBound, endIndex)..<Swift.min(window.upperBound, endIndex) + 1]
    }

    /// The rows before an index, which may lie past the end.
    public subscript(window: PartialRangeUpTo<Int>) -> ListRows { self[Int.min..<window.upperBound] }

    /// The rows up to and including an index, which may lie past the end.
    public subscript(window: PartialRangeThrough<Int>) -> ListRows { self[Int.min...window.upperBound] }

    /// Walks the rows in order.
    public struct Iterator: IteratorProtocol, Sendable {
        fileprivate let frame: Frame
        fileprivate var upcoming: Stop?
        fileprivate var remaining: Range<Int>

        /// The next row.
        public mutating func next() -> ListRow? {
            guard let index = remaining.popFirst() else { return nil }
            guard let stop = upcoming ?? frame.stop(at: index) else { return frame.placeholder(at: index) }
            upcoming = remaining.isEmpty ? nil : frame.outline.stop(after: stop, visibleOnly: true)
            if index + 1 == frame.loadedIndices.upperBound { upcoming = nil }
            return ListRow(frame: frame, slot: stop.slot, knownDepth: stop.depth)
        }
    }

    /// An iterator that starts at the first of these rows.
    public func makeIterator() -> Iterator { Iterator(frame: frame, remaining: indices) }

    /// The ``ListRow/key`` of each row. Under path identity, it digests each ancestor once and not once for each row.
    public var keys: [String] {
        guard frame.forest.identity == .path, frame.gaps.isEmpty, let first else { return map(\.key) }
        var above = [""]
        for ancestor in frame.forest.ancestors(of: first.slot).reversed() {
            above.append(frame.contents.key(of: ancestor, under: above[above.count - 1]))
        }
        let levelDepth = above.count - first.depth
        return map { row in
            above.removeLast(above.count - levelDepth - row.depth)
            above.append(frame.contents.key(of: row.slot, under: above[above.count - 1]))
            return above[above.count - 1]
        }
    }

    package var hasPathKeys: Bool { frame.forest.identity == .path }

    /// The row this many after the first, or `nil` if there is none.
    func row(atOffset offset: Int) -> ListRow? { (0..<count).contains(offset) ? self[startIndex + offset] : nil }

    /// The result of `transform` for each row. It walks, where a collection's own `map` would seek each time.
    public func map<Result, Failure>(_ transform: (ListRow) throws(Failure) -> Result) throws(Failure) -> [Result] {
        var results: [Result] = []
        results.reserveCapacity(count)
        for row in self { results.append(try transform(row)) }
        return results
    }
}

extension Frame {
    /// `nil` for a placeholder.
    fileprivate func stop(at index: Int) -> Stop? {
        loadedIndices.contains(index) ? outline.row(at: index - gaps.before, beneath: level) : nil
    }
}
