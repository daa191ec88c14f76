/// Writes values as CSV that a spreadsheet takes for data, and never for formulas.
///
/// Where the decimal mark is a comma, a spreadsheet parts a line at semicolons, and sees none of our quotes. So a cell
/// may start for it after any semicolon, tab or line break in a text, and runs on over our commas.
package enum CSV {
    /// A line as RFC 4180 has it. `nil` is an empty cell, and empty text is `""`.
    package static func line(_ values: [FieldValue?]) -> String {
        var line = ""
        line.reserveCapacity(16 * values.count)
        for (index, value) in values.enumerated() {
            if index > 0 { line += "," }
            switch value {
            case nil: break
            // Such a spreadsheet would run `-1,5+x`, but can make nothing of `-1,"5+x"`.
            case .text(let text): line += cell(text, isAfterMinus: line.utf8.first == UInt8(ascii: "-"))
            case .number(-.infinity): line += "'-Infinity"
            case let value?: line += value.text
            }
        }
        // Readers skip a blank line.
        if line.isEmpty { line = "\"\"" }
        line += "\r\n"
        return line
    }

    private static func cell(_ text: String, isAfterMinus: Bool) -> String {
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

    private static func startsFormula(_ text: Substring.UnicodeScalarView) -> Bool {
        text.first { !isPassedOver($0) }.map(isFormulaSign) ?? false
    }

    private static func isFormulaSign(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar {
        case "=", "+", "-", "@", "＝", "＋", "－", "＠": true
        default: false
        }
    }

    private static func isPassedOver(_ scalar: Unicode.Scalar) -> Bool {
        // Looking up a scalar's properties is slow, and most texts start with one of these.
        if "#"..."~" ~= scalar { return false }
        return scalar == "\"" || scalar.properties.isWhitespace
    }

    private static func partsCells(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar {
        case ";", "\t", "\r", "\n": true
        default: false
        }
    }

    private static func needsQuotes(_ byte: UInt8) -> Bool {
        let scalar = Unicode.Scalar(byte)
        return scalar == "\"" || scalar == "," || partsCells(scalar)
    }
}
