import ListKit

/// Writes the `WHERE` of a query. Each condition holds for just the rows that it holds for in memory.
struct Conditions {
    let dialect: ListSQL.Dialect
    let column: (Field) -> any Column

    func all(of terms: Terms, searching text: String, leavingOut field: Field? = nil) -> ListSQL {
        let scopes = terms.scopes.map { test($0, leavingOut: field) }
        return (scopes + terms.conditions.filter { $0.field !== field }.map(test) + search(for: text, under: terms)).all
    }

    private func search(for text: String, under terms: Terms) -> [ListSQL] {
        let words = SearchWords.all(in: text)
        if let own = terms.scopes.compactMap({ $0.condition(as: OwnSearch.self) }).last, !words.isEmpty {
            // The line break ends any comment.
            return ["(\(own.condition(text, words))\n)"]
        }
        return words.map { word in terms.schema.searched.map { test(that: $0, contains: word) }.any }
    }

    private func test(_ scope: QueryScope, leavingOut field: Field?) -> ListSQL {
        if let terms = scope.terms { return all(of: terms, searching: scope.text, leavingOut: field) }
        // The line break ends any comment.
        return scope.condition(as: ListSQL.self).map { "(\($0)\n)" } ?? "1 = 0"
    }

    func test(_ condition: Condition) -> ListSQL {
        if let groups = condition.groups {
            let passesOne = groups.map { $0.map(test).all }.any
            return condition.test == .ne ? "(\(passesOne)) IS NOT TRUE" : passesOne
        }
        let column = column(condition.field)
        switch (condition.test, condition.values.first ?? nil) {
        case (.in, _): return test(that: column, isAmong: condition.values)
        case (.ne, _): return "(\(test(that: column, isAmong: condition.values))) IS NOT TRUE"
        case (_, nil): return "1 = 0"
        case (.null, let flag?): return flag == .boolean(true) ? isAbsent(column) : "NOT (\(isAbsent(column)))"
        case (.contains, let part?): return test(that: condition.field, contains: Condition.part(in: part.text))
        case (_, .text(let text)?): return test(that: condition.field, is: condition.test, than: text)
        case (.gt, let value?), (.gte, let value?):
            let bounds = column.bounds(of: value)
            var test: ListSQL =
                condition.test == .gt ? "\(column.compared) > \(bounds.high)" : "\(column.compared) >= \(bounds.low)"
            if let (start, end) = bounds.near {
                test = "\(column.place.stored) >= \(start) AND (\(column.place.stored) > \(end) OR \(test))"
            }
            // PostgreSQL takes NaN for the greatest number.
            return column.mayBeNaN ? "(\(test) AND \(column.compared) <> 'NaN')" : "(\(test))"
        case (.lt, let value?), (.lte, let value?):
            let bounds = column.bounds(of: value)
            let test: ListSQL =
                condition.test == .lt ? "\(column.compared) < \(bounds.low)" : "\(column.compared) <= \(bounds.high)"
            guard let (start, end) = bounds.near else { return test }
            return "(\(column.place.stored) <= \(end) AND (\(column.place.stored) < \(start) OR \(test)))"
        }
    }

    private func isAbsent(_ column: any Column) -> ListSQL {
        if column.mayBeNaN { return "NULLIF(\(column.compared), 'NaN') IS NULL" }
        return "\(column.isConverted ? column.compared : column.place.stored) IS NULL"
    }

    private func test(that column: any Column, isAmong values: [FieldValue?]) -> ListSQL {
        let present = values.compactMap { $0 }
        let absent = present.count < values.count ? [isAbsent(column)] : []
        guard !present.isEmpty else { return absent.any }
        let narrowing = column.narrowing(to: present)
        if let narrowing, column.narrowsExactly { return ([narrowing] + absent).any }

        // A condition's values are in order.
        let bounds = present.map(column.bounds)
        var tests = narrowing.map { [$0] } ?? []
        if let start = bounds[0].near?.start, let end = bounds[bounds.count - 1].near?.end {
            tests.append("\(column.place.stored) BETWEEN \(start) AND \(end)")
        }
        let compared = column.compared
        let points = bounds.filter { $0.low == $0.high }.map(\.low)
        var matches: [ListSQL] = points.isEmpty ? [] : ["\(compared) IN (\(points.joined(by: ", ")))"]
        matches += bounds.filter { $0.low != $0.high }.map { "\(compared) BETWEEN \($0.low) AND \($0.high)" }
        return ([(tests + [matches.any]).all] + absent).any
    }

    private func test(that field: Field, contains part: String) -> ListSQL {
        FoldedColumn(column(field), comparedWith: part, in: dialect).contains(isNumber: field.kind != .text)
    }

    private func test(that field: Field, is test: Condition.Test, than text: String) -> ListSQL {
        let signs: [Condition.Test: ListSQL] = [.gt: ">", .gte: ">=", .lt: "<", .lte: "<="]
        let sign = signs[test, default: "="]
        guard field.traits.precedes != nil, field.traits.collation != nil else {
            return FoldedColumn(column(field), comparedWith: text, in: dialect).compare(sign)
        }
        let column = column(field)
        return "\(column.key(.stored).value) \(sign) \(column.bounds(of: .text(text)).low)"
    }
}

/// A host's own search of a table. It goes with a query as one of its scopes, so that a selection's query has it too.
final class OwnSearch: Hashable, Sendable {
    let condition: @Sendable (_ text: String, _ words: [String]) -> ListSQL

    init(_ condition: @escaping @Sendable (String, [String]) -> ListSQL) { self.condition = condition }

    static func == (left: OwnSearch, right: OwnSearch) -> Bool { left === right }

    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
