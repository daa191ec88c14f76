#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// The value of a `Date` field. Instants are compared and printed to the microsecond, as databases keep them.
///
/// Their text is in the Gregorian calendar in every year, as ISO 8601 and the databases have it. Foundation's styles
/// turn Julian before 1582, so it counts the days itself.
package struct Instant: Hashable, Sendable {
    /// The years 1 to 9999, in seconds since 1970.
    package static let range: ClosedRange<Double> = -62_135_596_800...253_402_300_799

    private static let secondsInDay: Int64 = 86_400

    /// Since 1970.
    package let seconds: Double

    /// An instant beyond the range is at its end.
    package init?(seconds: Double) {
        guard !seconds.isNaN else { return nil }
        self.seconds = min(max(seconds, Self.range.lowerBound), Self.range.upperBound)
    }

    package init(microseconds: Int64) {
        // A `Date` counts from 2001, so it rounds old times. This must round as the one in a row's model does.
        let rounded = Date(timeIntervalSince1970: Double(microseconds) / 1e6).timeIntervalSince1970
        seconds = min(max(rounded, Self.range.lowerBound), Self.range.upperBound)
    }

    /// Reads ISO 8601 from `2024-05-01` to `2024-05-01T09:30:00.25+02:00`. With no zone, the time is in UTC.
    ///
    /// A space may stand for the `T`, or before the zone, which may also be `+0200` or `+02`.
    package init?(_ text: String) {
        var reader = DigitReader(text)
        guard let year = reader.number(digits: 4, in: 1...9_999), reader.take("-"),
            let month = reader.number(digits: 2, in: 1...12), reader.take("-"),
            let day = reader.number(digits: 2, in: 1...31)
        else { return nil }
        let days = Self.days(toYear: year, month: month) + day - 1
        guard days < Self.days(toYear: year, month: month + 1) else { return nil }

        var microseconds = days * Self.secondsInDay * 1_000_000
        if reader.take("T") || reader.take(" ") {
            guard let time = reader.microsecondsOfDay(), let offset = reader.minutesOfZone() else { return nil }
            microseconds += time - offset * 60_000_000
        }
        guard reader.isAtEnd, Self.range.contains((Double(microseconds / 1_000) / 1e3).rounded(.down)) else {
            return nil
        }
        self.init(microseconds: microseconds)
    }

    package var date: Date { Date(timeIntervalSince1970: seconds) }

    package var microseconds: Int64 {
        let whole = seconds.rounded(.down)
        return Int64(whole) * 1_000_000 + Int64(((seconds - whole) * 1e6).rounded())
    }

    /// ISO 8601 in UTC. By default it has three or six decimals where it needs them.
    package func text(decimals: Int? = nil) -> String {
        // From the year 1, so that nothing is negative.
        let start = Int64(Self.range.lowerBound)
        let (whole, fraction) = (microseconds - start * 1_000_000).quotientAndRemainder(dividingBy: 1_000_000)
        let days = (start + whole - whole % Self.secondsInDay) / Self.secondsInDay
        var year = whole / Self.secondsInDay / 366 + 1
        while Self.days(toYear: year + 1, month: 1) <= days { year += 1 }
        var month = (days - Self.days(toYear: year, month: 1)) / 31 + 1
        if Self.days(toYear: year, month: month + 1) <= days { month += 1 }

        var text: [UInt8] = []
        text.reserveCapacity(32)
        func append(_ number: Int64, digits: Int, after sign: Unicode.Scalar?) {
            if let sign { text.append(UInt8(ascii: sign)) }
            text += repeatElement(0, count: digits)
            var rest = number
            for index in text.indices.suffix(digits).reversed() {
                text[index] = UInt8(ascii: "0") + UInt8(rest % 10)
                rest /= 10
            }
        }
        append(year, digits: 4, after: nil)
        append(month, digits: 2, after: "-")
        append(days - Self.days(toYear: year, month: month) + 1, digits: 2, after: "-")
        append(whole / 3_600 % 24, digits: 2, after: "T")
        append(whole / 60 % 60, digits: 2, after: ":")
        append(whole % 60, digits: 2, after: ":")
        let needed = fraction.isMultiple(of: 1_000) ? 3 : 6
        let decimals = decimals ?? (fraction == 0 ? 0 : needed)
        if decimals > 0 {
            append(fraction, digits: 6, after: ".")
            text.removeLast(max(6 - decimals, 0))
            append(0, digits: max(decimals - 6, 0), after: nil)
        }
        text.append(UInt8(ascii: "Z"))
        return String(decoding: text, as: UTF8.self)
    }

    /// The days from 1970 to the first of a month, which may be the thirteenth.
    private static func days(toYear year: Int64, month: Int64) -> Int64 {
        // In a year that starts in March, the leap day is the last, and every five months have 153 days.
        let (years, months) = (year * 12 + month - 3).quotientAndRemainder(dividingBy: 12)
        let leapDays = years / 4 - years / 100 + years / 400
        return years * 365 + leapDays + (153 * months + 2) / 5 - 719_468
    }

    package static func == (left: Instant, right: Instant) -> Bool { left.microseconds == right.microseconds }

    package func hash(into hasher: inout Hasher) { hasher.combine(microseconds) }
}

/// Takes the parts of a date from the start of a text.
private struct DigitReader {
    private var bytes: String.UTF8View.Iterator
    private var next: UInt8?

    init(_ text: String) {
        bytes = text.utf8.makeIterator()
        next = bytes.next()
    }

    var isAtEnd: Bool { next == nil }

    mutating func take(_ sign: Unicode.Scalar) -> Bool {
        guard next == UInt8(ascii: sign) else { return false }
        next = bytes.next()
        return true
    }

    mutating func number(digits: Int, in range: ClosedRange<Int64>) -> Int64? {
        var number: Int64 = 0
        for _ in 0..<digits {
            guard let digit = digit() else { return nil }
            number = number * 10 + digit
        }
        return range.contains(number) ? number : nil
    }

    /// Reads from `09:30` to `09:30:00.123456789`, and drops the decimals past the sixth.
    mutating func microsecondsOfDay() -> Int64? {
        guard let hour = number(digits: 2, in: 0...23), take(":"), let minute = number(digits: 2, in: 0...59) else {
            return nil
        }
        var microseconds = (hour * 60 + minute) * 60_000_000
        guard take(":") else { return microseconds }
        guard let second = number(digits: 2, in: 0...59) else { return nil }
        microseconds += second * 1_000_000
        guard take(".") else { return microseconds }
        var worth: Int64 = 1_000_000
        while let digit = digit() {
            worth /= 10
            microseconds += digit * worth
        }
        return worth < 1_000_000 ? microseconds : nil
    }

    mutating func minutesOfZone() -> Int64? {
        if isAtEnd || take("Z") { return 0 }
        _ = take(" ")
        let isAhead = take("+")
        guard isAhead || take("-"), let hours = number(digits: 2, in: 0...23) else { return nil }
        var minutes = hours * 60
        if take(":") || !isAtEnd {
            guard let more = number(digits: 2, in: 0...59) else { return nil }
            minutes += more
        }
        return isAhead ? minutes : -minutes
    }

    private mutating func digit() -> Int64? {
        guard let byte = next, (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(byte) else { return nil }
        next = bytes.next()
        return Int64(byte - UInt8(ascii: "0"))
    }
}
