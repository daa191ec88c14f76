#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// One level of a query's groups.
package struct GroupLevel: Hashable, Sendable {
    package let field: Field
    /// `nil` unless the field is a date.
    package let period: ListPeriod?
    let order: ListGroupOrder

    package init(_ field: Field, per period: ListPeriod? = nil, order: ListGroupOrder = .bySort) {
        assert(period == nil || field.kind == .date)
        self.field = field
        self.period = field.kind == .date ? period ?? .day : nil
        self.order = order
    }

    /// Such as `country` or `placed:month`.
    package var name: String { period.map { field.name + ":" + $0.name } ?? field.name }

    /// Such as `Country` or `Placed (month)`.
    package var title: String { period.map { "\(field.title) (\($0.name))" } ?? field.title }

    var dependsOnZone: Bool { period != nil && !field.traits.isDay }

    /// Its form on a wire, which is its name and any order.
    package var text: String { order.name.map { name + ":" + $0 } ?? name }

    /// What the rows of a value's group have in common. For a date, that is the text of its day, month or year.
    package func key(for value: FieldValue?, in zone: TimeZone?) -> FieldValue? {
        guard let period, case .date(let instant) = value else { return value }
        let day = LocalTime(dayOf: instant, in: field.traits.isDay ? nil : zone)
        return .text(String(day.text.prefix(period.textLength)))
    }

    /// The reverse of a key's `text`, or `nil` for any other text.
    func key(spelled text: String) -> FieldValue? {
        guard period != nil else { return text.utf8.contains(0) ? nil : FieldValue(text, as: field.kind) }
        return firstDay(of: text).map { _ in .text(text) }
    }

    package func firstDay(of key: String) -> LocalTime? {
        key.utf8.count == period?.textLength ? LocalTime(String((key + "-01-01").prefix(10))) : nil
    }
}

/// One group among those of a level.
package struct GroupStep: Hashable, Sendable {
    package let level: GroupLevel
    package let key: FieldValue?

    /// It is all ASCII, as `String` takes some texts for equal that a database does not.
    var name: String {
        func escaped(_ text: String) -> String {
            text.utf8.reduce(into: "") { name, byte in
                let isPlain = (UInt8(ascii: " ")...UInt8(ascii: "~")).contains(byte) && !"%/=".utf8.contains(byte)
                name += isPlain ? String(UnicodeScalar(byte)) : "%" + [byte].hexadecimal
            }
        }
        return escaped(level.name) + (key.map { "=" + escaped($0.text) } ?? "")
    }

    var title: String {
        guard let key else { return "(none)" }
        let text = level.period == nil ? level.field.display(key) ?? "" : key.text
        return text.isEmpty ? "(blank)" : text
    }

    /// What its rows pass, and no others.
    func conditions(in zone: TimeZone?) -> [Condition] {
        guard let period = level.period, let first = key.flatMap({ level.firstDay(of: $0.text) }) else {
            return [Condition(level.field, .in, [key])]
        }
        return [(Condition.Test.gte, first), (.lte, first.lastDay(of: period))].map {
            Condition(level.field, $0, [], times: [$1], in: zone)
        }
    }
}

extension GroupStep {
    /// The reverse of `name`, or `nil` if that is of no group of this level.
    package init?(named name: some StringProtocol, of level: GroupLevel) {
        let parts = name.split(separator: "=", omittingEmptySubsequences: false)
        var key: FieldValue?
        if parts.count == 2 {
            let pieces = parts[1].split(separator: "%", omittingEmptySubsequences: false)
            let rest = pieces.dropFirst().flatMap { [UInt8($0.prefix(2), radix: 16) ?? 0] + $0.dropFirst(2).utf8 }
            key = level.key(spelled: String(decoding: pieces[0].utf8 + rest, as: UTF8.self))
        }
        self.init(level: level, key: key)
        guard self.name == name else { return nil }
    }
}

extension Terms {
    /// The terms for what lies within a group: its rows, grouped by the levels that are left.
    package func within(_ group: ListGroup) -> Terms {
        var terms = self
        terms.groups = Array(groups.dropFirst(group.path.count))
        for step in group.path {
            var bound = Terms(schema)
            for condition in step.conditions(in: timeZone) { bound.set(condition) }
            terms.scopes.append(QueryScope(bound))
        }
        return terms
    }

    /// The groups that a row lies within, from the top down.
    func groups(of item: AnyListItem) -> [ListGroup] {
        groups.reduce(into: []) { found, level in
            let step = GroupStep(level: level, key: level.key(for: level.field.read(item), in: timeZone))
            found.append(ListGroup(step, within: found.last))
        }
    }

    /// Why the host's own groups cannot be shown, if they cannot.
    var groupFault: ListError? {
        groups.first { !$0.field.traits.isRevealed }.map {
            ListError(.invalidQuery, "“\($0.field.name)” is hidden, and groups by it would show its values")
        }
    }
}

extension Field {
    /// The ways in which rows can be grouped by it.
    package var groupLevels: [GroupLevel] {
        kind == .date ? ListPeriod.all.map { GroupLevel(self, per: $0) } : [GroupLevel(self)]
    }
}
