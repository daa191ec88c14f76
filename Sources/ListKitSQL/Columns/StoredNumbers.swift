import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

// Decimals and dates that a column holds as plain numbers.

extension Field.Storage {
    /// How many of a stored integer's digits are decimals.
    var places: Int { if case .scaled(let places) = self { places } else { 0 } }
}

extension Decimal {
    /// This number times a power of ten. One that would overflow is beyond every stored number as it is.
    func shifted(by places: Int) -> Decimal {
        guard places != 0, (-128...127).contains(exponent + places) else { return self }
        return Decimal(sign: sign, exponent: places, significand: magnitude)
    }

    var asDouble: Double { Double(description) ?? .nan }

    /// The number that a column holds for this. One of integers gets the nearest.
    func stored(as storage: Field.Storage) -> Decimal {
        let number = shifted(by: storage.places)
        guard storage != .usual, number.description.contains(".") else { return number }
        return number.asDouble.rounded().asDecimal ?? number
    }

    /// The real numbers that show as this. If it has more digits than any does, the bounds cross.
    var boundsAmongReals: Bounds {
        let same = asDouble.sameDecimals
        let shown = asDouble.asDecimal ?? self
        let low = shown < self ? same.upperBound.nextUp : same.lowerBound
        let high = shown > self ? same.lowerBound.nextDown : same.upperBound
        return Bounds(low: ListSQL(.real(low)), high: ListSQL(.real(high)))
    }
}

extension Double {
    /// Its first 15 digits, all that are sure, and how many are decimals. So 0.99 × 3 is 2.97, as both databases have
    /// it. It is `nil` for a number that is too large or too small to be rounded by exact arithmetic.
    private var sureDigits: (digits: Int64, places: Int)? {
        guard (1e-8..<1e15).contains(magnitude) else { return nil }
        var (scale, places) = (1.0, 0)
        while magnitude * scale < 1e14, places < 22 {
            scale *= 10
            places += 1
        }
        var digits = Int64((self * scale).rounded())
        while digits.isMultiple(of: 10) {
            digits /= 10
            places -= 1
        }
        return (digits, places)
    }

    var asDecimal: Decimal? {
        guard let (digits, places) = sureDigits else { return isFinite ? Decimal(string: description) : nil }
        return Decimal(sign: sign, exponent: -places, significand: Decimal(digits.magnitude))
    }

    /// The numbers that are the same decimal as this one. There are at most about ninety.
    fileprivate var sameDecimals: ClosedRange<Double> {
        guard let own = sureDigits else { return self...self }
        func isSame(_ other: Double) -> Bool { other.sureDigits.map { $0 == own } ?? false }
        var (low, high) = (self, self)
        while isSame(low.nextDown) { low = low.nextDown }
        while isSame(high.nextUp) { high = high.nextUp }
        return low...high
    }
}

/// What a number means as a date. With no option it can only be a Julian day, as SQLite's `julianday` gives: seconds
/// and milliseconds, and those since 1970 and since 2001, cannot be told apart.
struct DateUnit {
    /// The number for the start of 1970.
    let origin: Double
    /// A number is rounded to a whole *tick*.
    let ticksInUnit: Double
    let microsecondsInTick: Int64

    init(_ storage: Field.Storage) {
        switch storage {
        case .seconds: (origin, ticksInUnit, microsecondsInTick) = (0, 1e6, 1)
        case .milliseconds: (origin, ticksInUnit, microsecondsInTick) = (0, 1e3, 1)
        case .usual, .scaled: (origin, ticksInUnit, microsecondsInTick) = (2_440_587.5, 86_400_000, 1_000)
        }
    }

    /// The numbers that are dates.
    var range: ClosedRange<Double> {
        number(
            at: Int64(Instant.range.lowerBound) * 1_000_000)...number(
                at: Int64(Instant.range.upperBound + 1) * 1_000_000)
    }

    func number(at microseconds: Int64) -> Double {
        Double(microseconds) / (ticksInUnit * Double(microsecondsInTick)) + origin
    }

    func instant(at number: Double) -> Instant? {
        guard range.contains(number) else { return nil }
        return Instant(microseconds: Int64(((number - origin) * ticksInUnit).rounded()) * microsecondsInTick)
    }

    /// Whole numbers below and above all that show as an instant.
    func numbers(around instant: Instant) -> (start: ListSQL, end: ListSQL) {
        let number = Int64(number(at: instant.microseconds))
        let margin = Int64(2e6 / ticksInUnit) + 2
        return (ListSQL(.integer(number - margin)), ListSQL(.integer(number + margin)))
    }
}

extension Instant {
    var isFirst: Bool { seconds == Self.range.lowerBound }

    var isLast: Bool { seconds == Self.range.upperBound }

    /// The microseconds that show as this. A `Date` cannot tell apart those of far centuries.
    var sameMicroseconds: ClosedRange<Int64> {
        let slack = Int64((seconds.magnitude + 1e9).ulp * 2e6)
        return microseconds - slack...microseconds + (isLast ? 1_000_000 : slack)
    }

    var microsecondBounds: Bounds {
        Bounds(
            low: ListSQL(.integer(sameMicroseconds.lowerBound)), high: ListSQL(.integer(sameMicroseconds.upperBound)))
    }
}
