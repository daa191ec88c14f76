/// The order of the groups on one level of a query: by a count or a sum if it says so, and then by their keys.
struct GroupOrder: Sendable {
    /// All that decides where a group goes.
    struct Place: Equatable, Sendable {
        let figure: FieldValue?
        let key: FieldValue?
    }

    private enum Figure: Sendable {
        case none, count
        case sum(Field)
    }

    private let level: GroupLevel
    private var figure: Figure = .none
    private var isFigureDescending: Bool = false
    private let isKeyDescending: Bool

    init(_ level: GroupLevel, under terms: Terms) {
        self.level = level
        isKeyDescending = terms.keysInForce.first { $0.field == level.field }?.isDescending ?? false
        if level.order != .bySort {
            (figure, isFigureDescending) = (.count, level.order == .mostRows)
        } else if let first = terms.keysInForce.first, first.field.traits.isSummed, first.field != level.field {
            (figure, isFigureDescending) = (.sum(first.field), first.isDescending)
        }
    }

    func place(ofKey key: FieldValue?, with totals: Totals) -> Place {
        switch figure {
        case .none: Place(figure: nil, key: key)
        case .count: Place(figure: .integer(Int64(totals.count)), key: key)
        case .sum(let field): Place(figure: totals[field]?.sumValue, key: key)
        }
    }

    /// The lack of a figure or of a key comes last in both directions.
    func precedes(_ first: Place, _ second: Place) -> Bool {
        if first.figure != second.figure {
            guard let left = first.figure, let right = second.figure else { return second.figure == nil }
            return (left < right) != isFigureDescending
        }
        guard let left = first.key, let right = second.key else { return first.key != nil }
        return isKeyDescending ? precedes(key: right, left) : precedes(key: left, right)
    }

    /// Keys that the host's own order ties are still two groups.
    private func precedes(key first: FieldValue, _ second: FieldValue) -> Bool {
        guard level.period == nil else { return first < second }
        if level.field.precedes(first, second) { return true }
        return level.field.traits.precedes != nil && !level.field.precedes(second, first) && first < second
    }

    // MARK: Cursors

    func texts(of place: Place) -> [String?] { [place.figure?.text, place.key?.text] }

    /// The reverse of `texts(of:)`.
    func place(spelled texts: [String?]) -> Place? {
        guard texts.count == 2 else { return nil }
        let kind: FieldKind = if case .sum(let field) = figure { field.kind } else { .integer }
        let place = Place(
            figure: texts[0].flatMap { FieldValue($0, as: kind) ?? FieldValue($0, as: .decimal) },
            key: texts[1].flatMap { FieldValue($0, as: level.period == nil ? level.field.kind : .text) })
        return self.texts(of: place) == texts ? place : nil
    }
}
