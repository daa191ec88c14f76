#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// What every check in this module throws. Let it escape the test, and the test fails with its text.
public struct ListTestFailure: Error, Sendable, CustomStringConvertible, LocalizedError {
    /// What was expected, what happened, and what to do about it.
    public let message: String
    /// The file of the call that failed.
    public let file: StaticString
    /// The line of the call that failed.
    public let line: UInt

    init(_ lines: [String], file: StaticString, line: UInt) {
        message = lines.joined(separator: "\n")
        self.file = file
        self.line = line
    }

    /// The message, after the place of the call in the form that editors and build logs turn into a link.
    ///
    /// It starts on a line of its own, because test frameworks put their own words in front of a thrown error.
    public var description: String { "\n\(file):\(line): error: \(message)" }

    /// The same as ``description``.
    public var errorDescription: String? { description }
}

extension Collection<String> {
    /// The lines, set in under a heading.
    var indented: [String] { map { "  " + $0 } }

    /// The first few lines, and a count of the rest.
    var abridged: [String] { count > 12 ? prefix(10) + ["... and \(count - 10) more"] : Array(self) }
}

/// "1 update", "2 updates".
func counted(_ count: Int, _ noun: String) -> String {
    "\(count) \(noun)\(count == 1 ? "" : "s")"
}
