#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Which rows a list shows, and in what order. Start from ``ListSchema/all``.
///
/// ```swift
/// struct Order: Identifiable { let id: Int; var cents: Int }
/// let schema = ListSchema<Order>([.field("id", \.id), .field("cents", \.cents)])
///
/// let service = ListService([Order(id: 1, cents: 500), Order(id: 2, cents: 20), Order(id: 3, cents: 900)])
/// await service.load(schema.all.filter(\.cents, in: 500...).sorted(by: \.cents, descending: true))
/// print(service.of(Order.self).visible.map(\.id))  // [3, 1]
/// ```
///
/// A row must pass every filter. A filter replaces an earlier one with the same field and operator. A key path that the
/// schema does not declare stops the program with a message.
public struct ListQuery<Item: Identifiable & Sendable>: Hashable, Sendable where Item.ID: Sendable {
    package var terms: Terms
    /// The text that is searched for.
    public let text: String

    package init(terms: Terms, text: String = "") {
        self.terms = terms
        self.text = text
    }

    /// The filters, as text. In the query of a selection, those of its source's scope come last.
    ///
    /// A reader's days and times are given as the exact times that bound them. Only where that cannot say the same, as
    /// for `ne` or for several days, and in a field of days, is a value still a day such as `2024-05-01`.
    public var filters: [ListFilter] { terms.allConditions.flatMap(\.exactFilters) }

    /// The fields that it sorts by, each after a minus if it is descending. It is empty for the schema's own order,
    /// unless it is read from the request of a source that has no schema.
    public var sort: [String] { (terms.namesDefaultOrder ? terms.keysInForce : terms.keys).map(\.text) }

    /// The levels of its groups, from the top down, such as `["country", "placed:month"]`.
    public var groups: [String] { terms.groups.map(\.text) }

    /// The zone of the filters' days, and of their times that name none.
    public var timeZone: TimeZone { terms.timeZone ?? .gmt }

    /// The same query for a reader in this zone. Without one it is in that of ``ListOptions/timeZone``.
    public func inTimeZone(_ zone: TimeZone) -> ListQuery {
        var query = self
        query.terms.viewsZone = nil
        query.terms.readersZone = zone
        return query
    }

    /// Keeps the rows whose field has one of these values.
    public func filter<Value>(_ keyPath: KeyPath<Item, Value>, in values: [Value]) -> ListQuery {
        adding(keyPath, .in, values)
    }

    /// Keeps the rows whose field has none of these values. A `nil` field passes, unless `nil` is among them.
    public func filter<Value>(_ keyPath: KeyPath<Item, Value>, notIn values: [Value]) -> ListQuery {
        adding(keyPath, .ne, values)
    }

    /// Keeps the rows whose field lies in a range, such as `500...` or `1..<10`.
    public func filter<Value>(_ keyPath: KeyPath<Item, Value>, in range: some RangeExpression<Value>) -> ListQuery {
        adding(keyPath, range)
    }

    /// Keeps the rows whose optional field has a value that lies in a range.
    public func filter<Value>(_ keyPath: KeyPath<Item, Value?>, in range: some RangeExpression<Value>) -> ListQuery {
        adding(keyPath, range)
    }

    /// Adds a filter that a user has typed.
    ///
    /// - Throws: ``ListError/Kind/invalidQuery``, with what is allowed, unless a client could use this filter.
    public func filter(_ filter: ListFilter) throws(ListError) -> ListQuery {
        var query = self
        do { try query.terms.set(filter) } catch { throw error.plain }
        return query
    }

    /// Keeps the rows that have each word of `text` in one of their searched fields, whatever its case, its accents and
    /// the shape of its quotes. Double quotes make a phrase.
    public func matching(_ text: String) -> ListQuery { ListQuery(terms: terms, text: text) }

    /// Sorts by one field, in place of any order so far. Rows with no value come last, and ties go by id.
    public func sorted(by keyPath: PartialKeyPath<Item>, descending: Bool = false) -> ListQuery {
        var query = self
        query.terms.keys = []
        return query.thenSorted(by: keyPath, descending: descending)
    }

    /// Sorts the rows that are tied so far by one more field.
    public func thenSorted(by keyPath: PartialKeyPath<Item>, descending: Bool = false) -> ListQuery {
        let field = terms.schema.field(at: keyPath)
        guard !terms.keys.contains(where: { $0.field == field }) else { return self }
        var query = self
        query.terms.keys.append(SortKey(field, isDescending: descending))
        return query
    }

    /// Shows a ``ListGroup`` for each value of a field, in place of any groups so far. See <doc:Trees#Groups-and-totals>.
    ///
    /// - Parameters:
    ///   - keyPath: The field.
    ///   - period: For a date, how long a group is. By default, a day. Giving one for another field stops the program.
    ///   - order: Which groups come first.
    /// - Returns: The query.
    public func grouped(
        by keyPath: PartialKeyPath<Item>, per period: ListPeriod? = nil, order: ListGroupOrder = .bySort
    )
        -> ListQuery
    {
        ungrouped().thenGrouped(by: keyPath, per: period, order: order)
    }

    /// Parts each of the groups so far by one more field.
    public func thenGrouped(
        by keyPath: PartialKeyPath<Item>, per period: ListPeriod? = nil, order: ListGroupOrder = .bySort
    ) -> ListQuery {
        let field = terms.schema.field(at: keyPath)
        precondition(period == nil || field.kind == .date, "“\(field.name)” is no date, so its groups have no period.")
        let level = GroupLevel(field, per: period, order: order)
        guard !terms.groups.contains(where: { $0.name == level.name }) else { return self }
        var query = self
        query.terms.groups.append(level)
        return query
    }

    /// The same rows, with no groups.
    public func ungrouped() -> ListQuery {
        var query = self
        query.terms.groups = []
        return query
    }

    private func adding(_ keyPath: AnyKeyPath, _ test: Condition.Test, _ values: [some Any]) -> ListQuery {
        let field = terms.schema.field(at: keyPath)
        var query = self
        var exact: [FieldValue?] = []
        var days: [LocalTime] = []
        for value in values.map({ field.encode($0) }) {
            if field.traits.isDay, case .date(let instant) = value {
                days.append(LocalTime(dayInUTCOf: instant))
            } else {
                exact.append(value)
            }
        }
        query.terms.set(Condition(field, test, exact, times: days))
        return query
    }

    private func adding<Value>(_ keyPath: AnyKeyPath, _ range: some RangeExpression<Value>) -> ListQuery {
        let bounds: [(Condition.Test, Value)] =
            switch range {
            case let range as Range<Value>: [(.gte, range.lowerBound), (.lt, range.upperBound)]
            case let range as ClosedRange<Value>: [(.gte, range.lowerBound), (.lte, range.upperBound)]
            case let range as PartialRangeFrom<Value>: [(.gte, range.lowerBound)]
            case let range as PartialRangeUpTo<Value>: [(.lt, range.upperBound)]
            case let range as PartialRangeThrough<Value>: [(.lte, range.upperBound)]
            default: preconditionFailure("A query takes only the standard library's ranges.")
            }
        return bounds.reduce(self) { $0.adding(keyPath, $1.0, [$1.1]) }
    }
}

/// A ``ListQuery`` of any model.
protocol AnyListQuery {
    var terms: Terms { get }
    var text: String { get }

    /// Gives `nil` if the terms are about another model.
    init?(_ question: Question)
}

extension ListQuery: AnyListQuery {
    init?(_ question: Question) {
        guard let terms = question.terms, terms.schema.itemType == Item.self else { return nil }
        self.init(terms: terms, text: question.text)
    }
}
