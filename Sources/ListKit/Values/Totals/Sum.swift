#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// A sum of one field's values. It does not depend on their order, and taking one away undoes adding it, so a sum that
/// has followed many writes equals one that is made afresh.
package enum Sum: Equatable, Sendable {
    /// The halves of an `Int128`, which Swift 6.3 misaligns in an enum.
    case whole(high: Int64, low: UInt64)
    /// Exact to 38 digits, as a `Decimal` is.
    case decimal(Decimal)
    /// Real numbers are added as the whole numbers that their bits are, in one bin for each 32 powers of two.
    case real(bins: [Int: Int128])

    package static let zero: Sum = .whole(high: 0, low: 0)

    /// The bins that count the infinities, beyond those of all finite numbers.
    private static let infinityBins: (plus: Int, minus: Int) = (100, 101)

    package init(_ whole: Int128) {
        self = .whole(high: Int64(truncatingIfNeeded: whole >> 64), low: UInt64(truncatingIfNeeded: whole))
    }

    package init(_ value: FieldValue?) {
        switch value {
        case .integer(let whole): self.init(Int128(whole))
        case .unsigned(let whole): self.init(Int128(whole))
        case .decimal(let decimal) where !decimal.isZero: self = .decimal(decimal)
        case .number(let number) where !number.isZero: self = .real(bins: Self.bins(of: number))
        default: self = .zero
        }
    }

    private static func bins(of number: Double) -> [Int: Int128] {
        guard number.isFinite else { return [number > 0 ? infinityBins.plus : infinityBins.minus: 1] }
        let leadingBit: UInt64 = number.isNormal ? 1 << 52 : 0
        let (bin, shift) = max(Int(number.exponentBitPattern), 1).quotientAndRemainder(dividingBy: 32)
        let digits = Int128(number.significandBitPattern | leadingBit) << shift
        return [bin: number < 0 ? -digits : digits]
    }

    /// Every sum of nothing is `zero`, whatever its kind.
    package mutating func add(_ other: Sum, times factor: Int = 1) {
        switch (self, other) {
        case (_, .zero): break
        case (.whole, .whole): self = Sum(wholeValue &+ other.wholeValue &* Int128(factor))
        case (_, .real(let added)):
            var bins: [Int: Int128] = if case .real(let own) = exchange(&self, with: .zero) { own } else { [:] }
            for (bin, digits) in added {
                let sum = bins[bin, default: 0] &+ digits &* Int128(factor)
                bins[bin] = sum == 0 ? nil : sum
            }
            self = bins.isEmpty ? .zero : .real(bins: bins)
        default:
            let added = factor == 1 ? other.decimalValue : other.decimalValue * Decimal(factor)
            self = Sum(.decimal(decimalValue + added))
        }
    }

    private var wholeValue: Int128 {
        guard case .whole(let high, let low) = self else { return 0 }
        return Int128(high) << 64 | Int128(low)
    }

    /// NaN if it is beyond what a `Decimal` holds.
    package var decimalValue: Decimal {
        switch self {
        case .whole: Int64(exactly: wholeValue).map { Decimal($0) } ?? Decimal(string: wholeValue.description) ?? .nan
        case .decimal(let decimal): decimal
        case .real: Decimal(string: doubleValue.description) ?? .nan
        }
    }

    /// NaN if it has both infinities.
    package var doubleValue: Double {
        guard case .real(let bins) = self else { return Double(decimalValue.description) ?? .nan }
        let plus: Double = bins[Self.infinityBins.plus] == nil ? 0 : .infinity
        let minus: Double = bins[Self.infinityBins.minus] == nil ? 0 : .infinity
        guard plus == 0, minus == 0 else { return plus - minus }
        return bins.sorted { $0.key < $1.key }.reduce(0) { sum, bin in
            sum + Double(sign: .plus, exponent: bin.key * 32 - 1_075, significand: Double(bin.value))
        }
    }

    /// The sum of a field of this kind. A whole number of over 64 bits is a decimal, and NaN is the lack of a value.
    package func value(as kind: FieldKind) -> FieldValue? {
        if kind == .number { return doubleValue.isNaN ? nil : .number(doubleValue) }
        if kind == .integer, case .whole = self {
            if let whole = Int64(exactly: wholeValue) { return .integer(whole) }
            if let whole = UInt64(exactly: wholeValue) { return .unsigned(whole) }
        }
        return decimalValue.isNaN ? nil : .decimal(decimalValue)
    }
}
