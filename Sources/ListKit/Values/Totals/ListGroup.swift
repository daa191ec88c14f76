/// The model of a group's row, in a list whose query is grouped. Its children are its rows, or the groups within it.
public struct ListGroup: ListItem, Equatable {
    /// Names the group and those that it lies within, such as `country=Chile/placed:month=2024-05`.
    public let id: String
    /// The value as a table shows it.
    public let title: String
    /// How many rows it has in all, loaded or not.
    public internal(set) var count: Int = 0

    /// The name of the field that it is a group of.
    public var field: String { step.level.field.name }

    /// What its rows have, as a filter spells it, or `nil` if they have no value. For dates it is a day such as
    /// `2024-05-01`, a month such as `2024-05`, or a year.
    public var value: String? { step.key?.text }

    /// The way to it from the top level. It is never empty.
    package let path: [GroupStep]

    package var step: GroupStep { path[path.count - 1] }

    package init(_ step: GroupStep, within outer: ListGroup?) {
        path = (outer?.path ?? []) + [step]
        id = outer.map { $0.id + "/" + step.name } ?? step.name
        title = step.title
    }

    /// The row of a group that has these totals.
    func box(with totals: Totals) -> ItemBox {
        var group = self
        group.count = totals.count
        return BranchBox(group, .identifiable, branch: Branch(hasChildren: true, totals: totals))
    }
}

/// The length of time that a group of dates covers, by the reader's calendar.
public struct ListPeriod: Hashable, Sendable {
    package let name: String
    /// How much of a day's text names one.
    let textLength: Int

    /// A day.
    public static let day: ListPeriod = ListPeriod(name: "day", textLength: 10)
    /// A month.
    public static let month: ListPeriod = ListPeriod(name: "month", textLength: 7)
    /// A year.
    public static let year: ListPeriod = ListPeriod(name: "year", textLength: 4)

    package static let all: [ListPeriod] = [.day, .month, .year]
}

/// The order of the groups on one level.
public struct ListGroupOrder: Hashable, Sendable {
    /// What follows the field's name on a wire.
    let name: String?

    /// As the query's sort says. If that starts with a summed field, groups go by their sums of it. Otherwise they go by
    /// their values, downward if it sorts down by the grouped field.
    public static let bySort: ListGroupOrder = ListGroupOrder(name: nil)
    /// The group with the most rows comes first.
    public static let mostRows: ListGroupOrder = ListGroupOrder(name: "-count")
    /// The group with the fewest rows comes first.
    public static let fewestRows: ListGroupOrder = ListGroupOrder(name: "count")

    package static let all: [ListGroupOrder] = [.bySort, .fewestRows, .mostRows]
}

extension ItemBox {
    var group: ListGroup? { branch == nil ? nil : model(as: ListGroup.self) }
}

extension AnyListItem {
    package var group: ListGroup? { box.group }

    /// Those of a group's rows.
    package var totals: Totals? { box.branch?.totals }

    /// A group whose totals are not known, as the parent of a request.
    package init(_ group: ListGroup) {
        self.init(group.box(with: Totals(of: [])))
    }
}
