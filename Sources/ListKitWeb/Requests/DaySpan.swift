import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Some days that are counted from the reader's today, so that a link to them stays true.
enum DaySpan: String, CaseIterable {
    case today, yesterday, last7Days, last30Days, thisMonth, lastMonth, thisYear, lastYear

    init(of filter: ListFilter) throws(ListRequestError) {
        guard filter.values.count == 1, let span = filter.values[0].flatMap(DaySpan.init) else {
            let names = Self.allCases.map(\.rawValue).joined(separator: ", ")
            throw ListRequestError(.invalidParameter, "The parameter \(filter.parameter) must be one of \(names).")
        }
        self = span
    }

    /// What a date passes if it lies within these days.
    func conditions(on field: Field, at now: Date, in zone: TimeZone?) -> [Condition] {
        guard let instant = Instant(seconds: now.timeIntervalSince1970) else { return [] }
        let (first, last) = days(from: LocalTime(dayOf: instant, in: zone))
        return [
            Condition(field, .gte, [], times: [first], in: zone), Condition(field, .lte, [], times: [last], in: zone),
        ]
    }

    private func days(from today: LocalTime) -> (first: LocalTime, last: LocalTime) {
        func whole(_ period: ListPeriod, around day: LocalTime) -> (LocalTime, LocalTime) {
            (day.firstDay(of: period), day.lastDay(of: period))
        }
        return switch self {
        case .today: (today, today)
        case .yesterday: whole(.day, around: today.adding(days: -1))
        case .last7Days: (today.adding(days: -6), today)
        case .last30Days: (today.adding(days: -29), today)
        case .thisMonth: whole(.month, around: today)
        case .lastMonth: whole(.month, around: today.firstDay(of: .month).adding(days: -1))
        case .thisYear: whole(.year, around: today)
        case .lastYear: whole(.year, around: today.firstDay(of: .year).adding(days: -1))
        }
    }

    func title(in words: Wording) -> String {
        switch self {
        case .today: words("Today")
        case .yesterday: words("Yesterday")
        case .last7Days: words("Last 7 days")
        case .last30Days: words("Last 30 days")
        case .thisMonth: words("This month")
        case .lastMonth: words("Last month")
        case .thisYear: words("This year")
        case .lastYear: words("Last year")
        }
    }
}
