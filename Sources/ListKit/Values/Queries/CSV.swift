#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Writes values as CSV that a spreadsheet takes for data, and never for formulas.
///
/// Where the decimal mark is a comma, a spreadsheet parts a line at semicolons, and sees none of our quotes. So a cell
/// may start for it after any semicolon, tab or line break in a text, and runs on over our commas. The reverse
/// holds for a file with semicolons.
package struct CSV: Sendable {
    private let zone: TimeZone
    private let hasDecimalComma: Bool

    /// A spreadsheet reads no zone, so times are what the clocks of `zone` show. With a decimal comma, semicolons part
    /// the cells.
    package init(zone: TimeZone? = nil, hasDecimalComma: Bool = false) {
        self.zone = zone ?? .gmt
        self.hasDecimalComma = hasDecimalComma
    }

    /// A column's heading, which names the zone of its times unless that is UTC.
    package func heading(_ title: String, of field: Field?) -> FieldValue {
        let hasTimes = field?.kind == .date && field?.traits.isDay == false
        return .text(hasTimes && !["GMT", "UTC"].contains(zone.identifier) ? "\(title) (\(zone.identifier))" : title)
    }

    /// A line as RFC 4180 has it. `nil` is an empty cell, and empty text is `""`.
    /// `isNumber` says which of the texts are numbers, as their source wrote them.
    package func line(_ values: [FieldValue?], isNumber: (Int) -> Bool = { _ in false }) -> String {
        var line = ""
        line.reserveCapacity(16 * values.count)
        for (index, value) in values.enumerated() {
            if index > 0 { line += hasDecimalComma ? ";" : "," }
            switch value {
            case nil: break
            case .text(let digits) where isNumber(index):
                line += digits.utf8.contains(where: needsQuotes) ? "\"\(digits)\"" : digits
            // Such a spreadsheet would run `-1,5+x`, but can make nothing of `-1,"5+x"`.
            case .text(let text): line += cell(text, isAfterMinus: startsFormula(line.unicodeScalars[...]))
            case .number(-.infinity): line += "'-Infinity"
            case .number(let number): line += withDecimalMark(number.isFinite ? number.inFull : "Infinity")
            case .decimal(let decimal): line += withDecimalMark(decimal.description)
            case .date(let instant): line += withDecimalMark(clockReading(at: instant))
            case let value?: line += value.text
            }
        }
        // Readers skip a blank line.
        if line.isEmpty { line = "\"\"" }
        line += "\r\n"
        return line
    }

    private func withDecimalMark(_ text: String) -> String {
        hasDecimalComma ? text.replacing(".", with: ",") : text
    }

    private func clockReading(at instant: Instant) -> String {
        var bytes = Array(LocalTime(instant, in: zone).text.utf8)
        bytes[10] = UInt8(ascii: " ")
        return String(decoding: bytes, as: UTF8.self)
    }

    private func cell(_ text: String, isAfterMinus: Bool) -> String {
        let scalars = text.unicodeScalars
        let wouldRun = startsFormula(scalars[...]) || scalars.first == "\t" || scalars.first == "\r"
        guard wouldRun || isAfterMinus || text.isEmpty || text.utf8.contains(where: needsQuotes) else { return text }

        var quoted = wouldRun ? "\"'" : "\""
        var mayStartCell = false
        for scalar in scalars {
            if mayStartCell, isFormulaSign(scalar) { quoted += "'" }
            mayStartCell = partsCells(scalar) || (mayStartCell && isPassedOver(scalar))
            if scalar == "\"" { quoted += "\"" }
            quoted.unicodeScalars.append(scalar)
        }
        return quoted + "\""
    }

    private func startsFormula(_ text: Substring.UnicodeScalarView) -> Bool {
        text.first { !isPassedOver($0) }.map(isFormulaSign) ?? false
    }

    private func isFormulaSign(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar {
        case "=", "+", "-", "@", "＝", "＋", "－", "＠": true
        default: false
        }
    }

    private func isPassedOver(_ scalar: Unicode.Scalar) -> Bool {
        // Looking up a scalar's properties is slow, and most texts start with one of these.
        if "#"..."~" ~= scalar { return false }
        return scalar == "\"" || scalar.properties.isWhitespace
    }

    private func partsCells(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar {
        case ";", "\t", "\r", "\n": true
        case ",": hasDecimalComma
        default: false
        }
    }

    private func needsQuotes(_ byte: UInt8) -> Bool {
        let scalar = Unicode.Scalar(byte)
        return scalar == "\"" || scalar == "," || partsCells(scalar)
    }
}

extension Double {
    /// The digits of `description`, with no exponent.
    fileprivate var inFull: String {
        let parts = magnitude.description.split(separator: "e")
        guard parts.count == 2, let exponent = Int(parts[1]) else { return description }
        let digits = parts[0].filter(\.isNumber)
        let sign = self < 0 ? "-" : ""
        guard exponent >= 0 else { return sign + "0." + String(repeating: "0", count: -exponent - 1) + digits }
        // Only a whole number is large enough to have an exponent.
        return sign + digits + String(repeating: "0", count: max(exponent + 1 - digits.count, 0))
    }
}
