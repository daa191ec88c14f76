#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// The value of a `Date` field. Instants are compared and printed to the microsecond, as databases keep them.
package struct Instant: Hashable, Sendable {
    /// The years 1 to 9999, in seconds since 1970. The first is `Date.distantPast`.
    private static let range: ClosedRange<Double> = -62_135_769_600...253_402_300_799

    private static let style: Date.ISO8601FormatStyle = .iso8601

    /// Since 1970. It is not rounded, so that a cursor finds its row in a column of seconds.
    package let seconds: Double

    init?(seconds: Double) {
        guard !seconds.isNaN else { return nil }
        self.seconds = min(max(seconds, Self.range.lowerBound), Self.range.upperBound)
    }

    /// Reads ISO 8601 from `2024-05-01` to `2024-05-01T09:30:00.25+02:00`. With no zone, the time is in UTC.
    init?(_ text: String) {
        let form =
            /([0-9]{4}-[0-9]{2}-[0-9]{2})(?:[T ]([0-9:]{5})(?:(:[0-9]{2})(?:\.([0-9]{1,6}))?)?(Z|[+-][0-9:]{5})?)?/
        guard let (_, day, minute, second, fraction, zone) = text.wholeMatch(of: form)?.output else { return nil }
        let local = "\(day)T\(minute ?? "00:00")\(second ?? ":00")"
        // The parser would take 30 February for a day in March.
        guard (try? Date(local + "Z", strategy: Self.style))?.formatted(Self.style) == local + "Z",
            let whole = try? Date(local + (zone ?? "Z"), strategy: Self.style).timeIntervalSince1970,
            Self.range.contains(whole)
        else { return nil }
        let microseconds = Int64(((fraction ?? "") + "000000").prefix(6)) ?? 0
        // A `Date` counts from 2001, so it rounds old times. This must round as the one that a row was saved from did.
        let date = Date(timeIntervalSince1970: Double(Int64(whole) * 1_000_000 + microseconds) / 1e6)
        self.init(seconds: date.timeIntervalSince1970)
    }

    /// Whether its text is in the Julian calendar, as Foundation writes the days before 15 October 1582.
    package var isJulian: Bool { seconds < -12_219_292_800 }

    package var microseconds: Int64 {
        let whole = seconds.rounded(.down)
        return Int64(whole) * 1_000_000 + Int64(((seconds - whole) * 1e6).rounded())
    }

    /// ISO 8601 in UTC, with three or six decimals where it needs them or `showsMilliseconds`.
    package func text(showsMilliseconds: Bool = false) -> String {
        let fraction = (microseconds % 1_000_000 + 1_000_000) % 1_000_000
        let whole = Self.style.format(Date(timeIntervalSince1970: Double((microseconds - fraction) / 1_000_000)))
        guard fraction != 0 || showsMilliseconds else { return whole }
        let decimals = String(1_000_000 + fraction).dropFirst().prefix(fraction.isMultiple(of: 1_000) ? 3 : 6)
        return "\(whole.dropLast()).\(decimals)Z"
    }

    package static func == (left: Instant, right: Instant) -> Bool { left.microseconds == right.microseconds }

    package func hash(into hasher: inout Hasher) { hasher.combine(microseconds) }
}
