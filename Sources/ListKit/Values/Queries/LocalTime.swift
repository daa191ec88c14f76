#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A day, or a time with no zone: what a reader's own calendar and clock show.
package struct LocalTime: Hashable, Sendable {
    private static let microsecondsInDay: Int64 = 86_400_000_000

    /// Since the clock showed the start of 1970.
    private let microseconds: Int64
    package let isDay: Bool

    init(dayInUTCOf instant: Instant) {
        let sinceYearOne = instant.microseconds - Int64(Instant.range.lowerBound) * 1_000_000
        microseconds = instant.microseconds - sinceYearOne % Self.microsecondsInDay
        isDay = true
    }

    /// What a zone's clocks show at an instant.
    package init(_ instant: Instant, in zone: TimeZone) {
        microseconds = instant.microseconds + Int64(zone.secondsFromGMT(for: instant.date)) * 1_000_000
        isDay = false
    }

    /// The day that has started by an instant, where the next has not. `nil` means UTC.
    package init(dayOf instant: Instant, in zone: TimeZone?) {
        let offset = Int64(zone?.secondsFromGMT(for: instant.date) ?? 0) * 1_000_000
        let shown = LocalTime(dayInUTCOf: Instant(microseconds: instant.microseconds + offset))
        // Clocks that go back over midnight show the old day again, after the new one has started.
        let isNearMidnight = instant.microseconds + offset - shown.microseconds > Self.microsecondsInDay / 24 * 22
        if isNearMidnight, let next = zone.flatMap(shown.nextDay(in:)), next.microseconds <= instant.microseconds {
            self.init(dayInUTCOf: Instant(microseconds: shown.microseconds + Self.microsecondsInDay))
        } else {
            self = shown
        }
    }

    package func adding(days: Int64) -> LocalTime {
        LocalTime(dayInUTCOf: Instant(microseconds: microseconds + days * Self.microsecondsInDay))
    }

    /// The first day of its month or its year.
    package func firstDay(of period: ListPeriod) -> LocalTime {
        LocalTime(String((text.prefix(period.textLength) + "-01-01").prefix(10))) ?? self
    }

    /// The last day of the day, month or year that this starts.
    package func lastDay(of period: ListPeriod) -> LocalTime {
        let start = text.prefix(period.textLength)
        return ["", "-31", "-30", "-29", "-28", "-12-31"].map { String(start + $0) }.lazy
            .compactMap { $0.utf8.count == 10 ? LocalTime($0) : nil }.first ?? self
    }

    /// Reads `2024-05-01` or `2024-05-01T09:30`, and gives `nil` for a text with a zone.
    package init?(_ text: String) {
        isDay = text.utf8.count == 10
        guard let reading = Instant(isDay ? text : text + "Z") else { return nil }
        microseconds = reading.microseconds
    }

    package var text: String {
        let whole = Instant(microseconds: microseconds).text()
        return String(isDay ? whole.prefix(10) : whole.dropLast())
    }

    /// The first instant at which the zone's clocks show this, or have jumped over it.
    package func start(in zone: TimeZone) -> Instant { Self.firstInstant(showing: microseconds, in: zone) }

    /// The start of the next day, unless this is the last that there is.
    func nextDay(in zone: TimeZone) -> Instant? {
        let next = Self.firstInstant(showing: microseconds + Self.microsecondsInDay, in: zone)
        return next.seconds < Instant.range.upperBound ? next : nil
    }

    private static func firstInstant(showing reading: Int64, in zone: TimeZone) -> Instant {
        func offset(at instant: Int64) -> Int64 {
            Int64(zone.secondsFromGMT(for: Instant(microseconds: instant).date)) * 1_000_000
        }
        // By the offsets from before and after any change of the clocks that is near.
        let guesses = [-microsecondsInDay, microsecondsInDay].map { reading - offset(at: reading + $0) }.sorted()
        if let shown = guesses.first(where: { $0 + offset(at: $0) == reading }) { return Instant(microseconds: shown) }
        let seconds = Int(guesses[0] / 1_000_000)..<Int(guesses[1] / 1_000_000)
        let jump = seconds.firstFailing { Int64($0) * 1_000_000 + offset(at: Int64($0) * 1_000_000) < reading }
        return Instant(microseconds: Int64(jump) * 1_000_000)
    }
}

extension Instant {
    /// Such as `2024-05-01 11:30:00 +02:00`.
    func display(in zone: TimeZone) -> String {
        let offset = zone.secondsFromGMT(for: date)
        let clock = LocalTime(self, in: zone).text.prefix(19)
        let ahead = Instant(microseconds: Int64(abs(offset)) * 1_000_000).text().dropFirst(11).prefix(5)
        let name = offset == 0 ? "UTC" : (offset < 0 ? "-" : "+") + ahead
        return clock.replacing("T", with: " ") + " " + name
    }
}

extension Range<Int> {
    /// The first index that fails a test which all before it pass and all after it fail, or the end. O(log n).
    func firstFailing(_ passes: (Int) -> Bool) -> Int {
        var rest = self
        while !rest.isEmpty {
            let middle = rest.lowerBound + rest.count / 2
            rest = passes(middle) ? middle + 1..<rest.upperBound : rest.lowerBound..<middle
        }
        return rest.lowerBound
    }
}
