#if canImport(FoundationEssentials)
import FoundationEssentials
import FoundationInternationalization
#else
import Foundation
#endif

// Values as people read them. With no locale, a value that has no unit is spelled much as a program would have it.
extension Field {
    /// Foundation's calendar is Julian before this, and so names other days than the databases do.
    private static var gregorianStart: Double { -12_212_553_600 }  // 1583

    /// A value that a row has.
    package func display(_ value: FieldValue?, in zone: TimeZone? = nil, for locale: Locale? = nil) -> String? {
        format(value) ?? value.map { text(of: $0, in: zone, for: locale) }
    }

    /// A sum. The host's closure is spared one that the field's type cannot hold.
    package func display(sum: Sum, for locale: Locale? = nil) -> String {
        guard let value = sum.value(as: kind) else { return "NaN" }
        return (value.kind == kind ? format(value) : nil) ?? text(of: value, in: nil, for: locale)
    }

    /// A value that a client has typed. The host's closure was written for those that its rows have, and is spared it.
    package func display(typed value: FieldValue, in zone: TimeZone? = nil, for locale: Locale? = nil) -> String {
        (choices == nil ? nil : format(value)) ?? text(of: value, in: zone, for: locale)
    }

    private func text(of value: FieldValue, in zone: TimeZone?, for locale: Locale?) -> String {
        switch value {
        case .boolean(let flag): return flag ? "Yes" : "No"
        case .date(let instant): return text(of: instant, in: zone ?? .gmt, for: locale)
        case .text, .uuid, .number(.infinity), .number(-.infinity): return value.text
        case .integer, .unsigned, .number, .decimal:
            // A whole number may be an id or a year, whose digits are not grouped.
            let isAmount = kind != .integer || traits.isSummed
            guard traits.unit != nil || (isAmount && locale != nil), let number = Decimal(string: value.text) else {
                return value.text
            }
            return text(of: number, for: locale ?? .current) ?? value.text
        }
    }

    private func text(of number: Decimal, for locale: Locale) -> String? {
        switch traits.unit {
        case .money(let code, let places):
            let amount = Decimal(sign: number.sign, exponent: -places, significand: number.magnitude)
            let style = Decimal.FormatStyle.Currency(code: code, locale: locale)
            // An exact amount may have parts of a cent, which rounding would hide.
            let hasParts = kind != .number && amount.description.drop { $0 != "." }.count > 3
            return amount.formatted(hasParts ? style.precision(.fractionLength(2...6)) : style)
        case .bytes: return Int64(number.description)?.formatted(Self.byteCount.locale(locale))
        case .percent: return number.formatted(.percent.precision(.fractionLength(0...2)).locale(locale))
        case nil: return number.formatted(.number.precision(.significantDigits(1...38)).locale(locale))
        }
    }

    private static var byteCount: ByteCountFormatStyle { ByteCountFormatStyle(style: .file, spellsOutZero: false) }

    private func text(of instant: Instant, in zone: TimeZone, for locale: Locale?) -> String {
        guard let locale, instant.seconds >= Self.gregorianStart else {
            return traits.isDay ? LocalTime(dayInUTCOf: instant).text : instant.display(in: zone)
        }
        let day = Date.FormatStyle(gregorianIn: traits.isDay ? .gmt : zone, for: locale).year().month().day()
        return instant.date.formatted(traits.isDay ? day : day.hour().minute())
    }
}

extension LocalTime {
    /// This day or time or, given a period, the month or the year that it starts.
    package func display(as period: ListPeriod? = nil, for locale: Locale?) -> String {
        guard let locale, period != .year, text >= "1583" else {
            return String(text.prefix(period?.textLength ?? .max)).replacing("T", with: " ")
        }
        let year = Date.FormatStyle(gregorianIn: .gmt, for: locale).year()
        var style = period == .month ? year.month(.wide) : year.month().day()
        if !isDay { style = style.hour().minute() }
        return start(in: .gmt).date.formatted(style)
    }
}

extension Date.FormatStyle {
    /// Filters and forms count Gregorian days, whichever calendar a locale has.
    fileprivate init(gregorianIn zone: TimeZone, for locale: Locale) {
        self.init(locale: locale, calendar: Calendar(identifier: .gregorian), timeZone: zone)
    }
}
