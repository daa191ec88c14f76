#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A filter that has been checked against its field.
package struct Condition: Hashable, Sendable {
    package enum Test: String, CaseIterable, Sendable {
        case `in`, ne, gt, gte, lt, lte, contains, null

        package var takesSeveral: Bool { self == .in || self == .ne }

        package var isRange: Bool { [.gt, .gte, .lt, .lte].contains(self) }
    }

    package let field: Field
    package let test: Test
    /// In order with `nil` last and no repeats, so that equal conditions are equal values.
    package let values: [FieldValue?]
    /// Its other values, which are days and times in `timeZone`.
    package let times: [LocalTime]
    let timeZone: TimeZone
    /// The same in plain values, if it has local times or is a range of an enum's cases. A row passes if it passes all
    /// the conditions of one group or, for `ne`, of none.
    package private(set) var groups: [[Condition]]?
    private let word: FoldedWord?

    package init(
        _ field: Field, _ test: Test, _ values: [FieldValue?], times: [LocalTime] = [], in zone: TimeZone? = nil
    ) {
        assert(test.takesSeveral || values.count + times.count == 1)
        self.field = field
        self.test = test
        self.values = Set(values.compactMap { $0 }).sorted() + (values.contains(nil) ? [nil] : [])
        self.times = Set(times).sorted { $0.text < $1.text }
        let dependsOnZone = !times.isEmpty && !field.traits.isDay
        timeZone = if dependsOnZone, let zone { zone } else { .gmt }
        word = test == .contains ? FoldedWord(Self.part(in: values[0]?.text ?? "")) : nil
        if !times.isEmpty {
            groups = self.times.map(group) + (values.isEmpty ? [] : [[Condition(field, .in, values)]])
        } else if test.isRange, field.ranks != nil {
            groups = [[Condition(field, .in, (field.choices ?? []).filter(holds))]]
        }
    }

    /// What `contains` looks for, given its value.
    package static func part(in text: String) -> String { SearchWords.unquoted(SearchWords.trimmed(text)) }

    /// Its values as a filter spells them.
    package var texts: [String?] { times.map(\.text) + values.map { $0?.text } }

    package var filter: ListFilter { ListFilter(field.name, ListFilter.Operator(test), texts) }

    /// Its values with each local time as the instant at which it starts.
    var exactValues: [FieldValue?] {
        times.isEmpty ? values : Condition(field, .in, values + times.map { .date($0.start(in: timeZone)) }).values
    }

    /// The same as filters that need no zone, as far as there are such.
    var exactFilters: [ListFilter] {
        guard !times.isEmpty, !field.traits.isDay else { return [filter] }
        guard times.contains(where: \.isDay) else { return [Condition(field, test, exactValues).filter] }
        guard let groups, groups.count == 1, test != .ne else { return [filter] }
        return groups[0].map(\.filter)
    }

    func holds(for item: AnyListItem) -> Bool { holds(field.read(item)) }

    package func holds(_ value: FieldValue?) -> Bool {
        if let groups { return groups.contains { $0.allSatisfy { $0.holds(value) } } != (test == .ne) }
        func compare(_ passes: (_ value: FieldValue, _ operand: FieldValue) -> Bool) -> Bool {
            guard let value, let operand = values[0] else { return false }
            return passes(value, operand)
        }
        return switch test {
        case .in: names(value)
        case .ne: !names(value)
        case .gt: compare { field.precedes($1, $0) }
        case .gte: compare { !field.precedes($0, $1) }
        case .lt: compare { field.precedes($0, $1) }
        case .lte: compare { !field.precedes($1, $0) }
        case .contains: compare { value, _ in word?.occurs(in: value.text) == true }
        case .null: values[0] == .boolean(value == nil)
        }
    }

    /// O(log of its values).
    private func names(_ value: FieldValue?) -> Bool {
        guard values.count > 8, let value else { return values.contains(value) }
        let place = values.indices.firstFailing { index in values[index].map { $0 < value } ?? false }
        return place < values.count && values[place] == value
    }

    private func group(for time: LocalTime) -> [Condition] {
        func exact(_ test: Test, _ instant: Instant) -> Condition { Condition(field, test, [.date(instant)]) }
        let start = time.start(in: timeZone)
        guard time.isDay else { return [exact(test == .ne ? .in : test, start)] }
        let next = time.nextDay(in: timeZone)
        let lastInstant = Instant(microseconds: .max)
        let untilItsEnd = next.map { exact(.lt, $0) } ?? exact(.lte, lastInstant)
        return switch test {
        case .gt: [next.map { exact(.gte, $0) } ?? exact(.gt, lastInstant)]
        case .gte, .lt: [exact(test, start)]
        case .lte: [untilItsEnd]
        case .in, .ne, .contains, .null: [exact(.gte, start), untilItsEnd]
        }
    }
}
