/// A place among siblings, which keeps its meaning as other rows come and go.
enum Position<Row: Hashable & Sendable>: Hashable, Sendable {
    case first, last
    case before(Row)
    case after(Row)

    var anchor: Row? {
        switch self {
        case .first, .last: nil
        case .before(let row), .after(let row): row
        }
    }

    /// Whether it is counted from the start, so that it stays before the rows that come to the same gap.
    var leansOnStart: Bool {
        switch self {
        case .first, .after: true
        case .last, .before: false
        }
    }

    /// The same position by another name for its anchor, or `nil` if there is none.
    func map<Other>(_ transform: (Row) -> Other?) -> Position<Other>? {
        switch self {
        case .first: .first
        case .last: .last
        case .before(let row): transform(row).map { .before($0) }
        case .after(let row): transform(row).map { .after($0) }
        }
    }
}
