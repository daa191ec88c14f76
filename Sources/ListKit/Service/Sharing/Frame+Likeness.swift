extension Frame {
    /// Whether a list that shows this would lose nothing by showing `other`, of the same query. O(n).
    func canGiveWay(to other: Frame, withMoreRows: Bool) -> Bool {
        let (own, theirs) = (contents.loads[.root], other.contents.loads[.root])
        let isSameLength = other.forest.count == forest.count && own.hasMore == theirs.hasMore
        guard isSameLength || (withMoreRows && own.hasMore && other.forest.count > forest.count) else { return false }
        guard other.results == nil, !theirs.isLoading, theirs.failure == nil, gaps.start == other.gaps.start,
            own.hasPrevious == theirs.hasPrevious, own.totalCount == theirs.totalCount, own.figures == theirs.figures
        else { return false }
        let stops = [self, other].map { $0.contents.projection.source.walk(beneath: .root, visibleOnly: false) }
        return zip(stops[0], stops[1]).allSatisfy { mine, their in
            mine.depth == their.depth && look(of: mine.slot) == other.look(of: their.slot)
                && forest.items[mine.slot].isSameRow(as: other.forest.items[their.slot])
        }
    }
}

extension ItemBox {
    fileprivate func isSameRow(as other: ItemBox) -> Bool {
        self === other || (id == other.id && areAlike(base, other.base, depth: 0))
    }
}

/// Compares two models by their properties. If in doubt, they differ.
private func areAlike(_ first: Any, _ second: Any, depth: Int) -> Bool {
    func isEqual<Value: Equatable>(_ value: Value) -> Bool { value == second as? Value }
    guard type(of: first) == type(of: second), depth < 8 else { return false }
    // A model's own `==` may look only at its id.
    if depth > 0, let value = first as? any Equatable { return isEqual(value) }
    let (left, right) = (Mirror(reflecting: first), Mirror(reflecting: second))
    guard [.struct, .tuple, .optional, .collection].contains(left.displayStyle),
        left.children.count == right.children.count
    else { return false }
    // A mirror of the host's own may leave parts out.
    if left.displayStyle == .struct, first is any CustomReflectable { return false }
    return zip(left.children, right.children).allSatisfy { areAlike($0.value, $1.value, depth: depth + 1) }
}
