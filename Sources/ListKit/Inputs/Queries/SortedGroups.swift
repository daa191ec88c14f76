/// The groups on the first level of a query, in their order, whoever has counted them. It gives their pages.
package struct SortedGroups: Sendable {
    private typealias Entry = (place: GroupOrder.Place, totals: Totals)

    /// A cursor holds a key of up to this many bytes. In place of a longer one, it has the group's index.
    private static var keyLimit: Int { 500 }

    private let level: GroupLevel
    private let order: GroupOrder
    private var entries: SortedRuns<Entry>

    package init(_ totals: [FieldValue?: Totals], under terms: Terms) {
        let order = GroupOrder(terms.groups[0], under: terms)
        let all = totals.map { (place: order.place(ofKey: $0, with: $1), totals: $1) }
        level = terms.groups[0]
        self.order = order
        entries = SortedRuns(all.sorted { order.precedes($0.place, $1.place) })
    }

    /// The groups of some rows, and the totals of them all.
    static func of(_ boxes: [ItemBox], under terms: Terms) -> (groups: SortedGroups, totals: Totals) {
        let blank = Totals(of: terms.schema.summed)
        var totals: [FieldValue?: Totals] = [:]
        for box in boxes where terms.schema.describes(AnyListItem(box)) {
            totals[terms.firstGroupKey(of: box), default: blank].add(AnyListItem(box))
        }
        return (SortedGroups(totals, under: terms), totals.values.reduce(into: blank) { $0.add($1) })
    }

    mutating func insert(_ key: FieldValue?, with totals: Totals) {
        let place = order.place(ofKey: key, with: totals)
        entries.insert((place, totals)) { [order] in order.precedes($0.place, place) }
    }

    mutating func remove(_ key: FieldValue?, with totals: Totals) {
        let place = order.place(ofKey: key, with: totals)
        entries.remove(after: { [order] in order.precedes($0.place, place) }, where: { $0.place.key == key })
    }

    /// The page of up to `size` groups that a request asks for. Its total is the number of groups.
    func page(for request: ListSource.Request, size: Int) throws(ListError) -> ListSource.Page {
        let mark = request.question.signature.shortHash + " groups"
        let (count, size) = (entries.count, min(max(size, 1), entries.count))
        let isBackward = request.direction == .backward
        var edge = isBackward ? count : 0
        if let cursor = request.cursor { edge = try index(at: cursor, marked: mark, isBackward: isBackward) }
        edge += min(request.skip, count) * (isBackward ? -1 : 1)
        let ranks = (isBackward ? edge - size..<edge : edge..<edge + size).clamped(to: 0..<count)
        let found = entries[ranks]

        func cursor(at entry: Entry?, rank: Int) -> ListCursor? {
            entry.map { entry in
                let isShort = entry.place.key?.text.utf8.count ?? 0 <= Self.keyLimit
                return ListCursor(String(packing: [mark] + (isShort ? order.texts(of: entry.place) : ["\(rank)"])))
            }
        }
        return ListSource.Page(
            boxes: found.map {
                ListGroup(GroupStep(level: level, key: $0.place.key), within: request.group).box(with: $0.totals)
            }, next: ranks.upperBound < count ? cursor(at: found.last, rank: ranks.upperBound - 1) : nil,
            previous: ranks.lowerBound > 0 ? cursor(at: found.first, rank: ranks.lowerBound) : nil, totalCount: count)
    }

    /// Where a page starts that follows a cursor's group, or ends that comes before it.
    private func index(at cursor: ListCursor, marked mark: String, isBackward: Bool) throws(ListError) -> Int {
        guard let parts = cursor.as(String.self)?.unpacked, parts.first == mark else { throw .invalidCursor }
        if parts.count == 2, let rank = parts[1].flatMap({ Int32($0) }) { return Int(rank) + (isBackward ? 0 : 1) }
        guard let place = order.place(spelled: Array(parts.dropFirst())) else { throw .invalidCursor }
        return entries.rank { isBackward ? order.precedes($0.place, place) : !order.precedes(place, $0.place) }
    }
}

extension Terms {
    func firstGroupKey(of box: ItemBox) -> FieldValue? {
        groups[0].key(for: groups[0].field.read(AnyListItem(box)), in: timeZone)
    }
}

extension PageRequest {
    /// This request as a source is asked it. A source never sees a group as a parent, but a query for what lies within
    /// it. The children of a row are not grouped.
    var resolvingGroups: PageRequest {
        guard question.isGrouped, let parent else { return self }
        var request = self
        guard let group = parent.box.group else {
            request.question.terms?.groups = []
            request.ancestors.removeAll { $0.box.group != nil }
            return request
        }
        request.question.terms = question.terms?.within(group)
        (request.parent, request.ancestors, request.group) = (nil, [], group)
        // The group's own row has its figures.
        if counting == .everything { request.counting = .nothing }
        return request
    }
}
