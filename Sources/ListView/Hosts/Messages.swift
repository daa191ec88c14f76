import ListKitTerminal

/// Warnings and errors, on standard error.
enum Messages {
    /// Writes a message with its control characters made visible, since it may quote the input.
    static func write(_ message: String) {
        let lines = message.split { $0 == "\n" || $0 == "\r\n" }.enumerated().map {
            StyledText(($0 == 0 ? "listview: " : "  ") + $1)
        }
        // There is nowhere left to report a failure to write here.
        _ = try? TerminalOutput.standardError.write(StyledText(lines: lines))
    }

    static func write(_ report: Report) {
        for warning in report.warnings { write("warning: \(warning)") }
        for error in report.allErrors { write(error) }
    }
}
