/// The part of the source's order that the loaded pages cover. A row outside it waits for its page.
///
/// Its edges are rows as the pages gave them. They stay where they are when those rows change or go, as cursors do.
struct LoadedSpan: Sendable {
    enum Edge: Sendable {
        /// There is no page beyond it.
        case open
        /// The outermost row that a page has given, if there has been one.
        case at(ItemBox?)

        var isOpen: Bool { if case .open = self { true } else { false } }
        var row: ItemBox? { if case .at(let row) = self { row } else { nil } }
    }

    var start: Edge = .at(nil)
    var end: Edge = .at(nil)
    /// Whether it starts at an offset past zero, which a new row above it puts out.
    private(set) var startsAtOffset: Bool = false

    func contains(_ item: ItemBox, in order: RowOrder) -> Bool {
        guard !startsAfter(item, in: order) else { return false }
        guard case .at(let last) = end else { return true }
        return last.map { !order.precedes($0, item) } ?? false
    }

    private func startsAfter(_ item: ItemBox, in order: RowOrder) -> Bool {
        guard case .at(let first) = start else { return false }
        return first.map { order.precedes(item, $0) } ?? true
    }

    /// Widens it by a page. With no order, only whether each edge is open counts.
    mutating func add(_ page: ListSource.Page, at lane: Lane, in order: RowOrder?) {
        func outermost(beside edge: ItemBox?, isFirst: Bool) -> ItemBox? {
            guard let order else { return nil }
            let rows = (page.boxes + page.refused + [edge].compactMap { $0 }).filter(order.isAbout)
            return isFirst ? rows.min(by: order.precedes) : rows.max(by: order.precedes)
        }
        if lane != .append, case .at(let first) = start {
            startsAtOffset = page.offsets != nil && page.previous != nil
            start = page.previous == nil ? .open : .at(outermost(beside: first, isFirst: true))
        }
        // Pages of newer rows go past the end too, if all the loaded rows have gone from the source.
        if case .at(let last) = end {
            end = lane != .prepend && page.next == nil ? .open : .at(outermost(beside: last, isFirst: false))
        }
    }
}
