#if canImport(FoundationEssentials)
import FoundationEssentials
import FoundationInternationalization
#else
import Foundation
#endif

/// The words of a page, in its reader's language. Each text is looked up by its English, in which `{0}` and `{1}` stand
/// for values.
struct Wording: Sendable {
    private static let builtIn: [String: [String: String]] = ["de": german]

    let locale: Locale?
    /// That of the words, which is English unless there are some for the locale's.
    let language: String
    private let own: [String: String]
    private let hosts: [String: String]

    init(for locale: Locale? = nil, adding words: [String: [String: String]] = [:]) {
        let wanted = locale?.language.languageCode?.identifier ?? "en"
        self.locale = locale
        language = words[wanted] != nil || Self.builtIn[wanted] != nil ? wanted : "en"
        own = Self.builtIn[language] ?? [:]
        hosts = words[language] ?? [:]
    }

    /// One of ListKit's own texts.
    func callAsFunction(_ english: String, _ values: String...) -> String { text(english, with: values) }

    /// One of the host's texts, such as a field's title.
    func hosts(_ text: String) -> String { hosts[text] ?? text }

    /// An error's message, whose values are in it already. It is looked up by the sentence that it fits.
    func message(_ message: String) -> String {
        if let whole = hosts[message] ?? own[message] { return whole }
        let sentences = (Array(hosts.keys) + own.keys).filter { $0.hasSuffix(".") && $0.contains("{0}") }
        for english in sentences.sorted(by: { ($0.count, $0) > ($1.count, $1) }) {
            if let values = Self.values(in: message, fitting: english) { return text(english, with: values) }
        }
        return message
    }

    func number(_ count: Int) -> String {
        if let locale { return count.formatted(.number.locale(locale)) }
        guard count >= 1_000 else { return count.description }
        let lastThree = String(1_000 + count % 1_000).dropFirst()
        return "\(number(count / 1_000)),\(lastThree)"
    }

    func rows(_ count: Int) -> String {
        let words = self
        return count == 1 ? words("1 row") : words("{0} rows", number(count))
    }

    /// Whether the reader writes 1,5, and so has a spreadsheet that parts cells with semicolons.
    var hasDecimalComma: Bool { locale?.decimalSeparator == "," }

    private func text(_ english: String, with values: [String]) -> String {
        let template = hosts[english] ?? own[english] ?? english
        guard !values.isEmpty else { return template }
        let parts = template.split(separator: "{", omittingEmptySubsequences: false)
        return parts.dropFirst().reduce(String(parts[0])) { text, part in
            guard let index = part.first?.wholeNumberValue, index < values.count, part.dropFirst().first == "}" else {
                return text + "{" + part
            }
            return text + values[index] + part.dropFirst(2)
        }
    }

    private static func values(in message: String, fitting english: String) -> [String]? {
        let literals = english.split(separator: /\{\d\}/, omittingEmptySubsequences: false)
        let (start, end) = (literals[0], literals[literals.count - 1])
        guard message.hasPrefix(start), message.dropFirst(start.count).hasSuffix(end) else { return nil }
        var rest = message.dropFirst(start.count).dropLast(end.count)
        var values: [String] = []
        for literal in literals.dropFirst().dropLast() {
            guard let found = rest.firstRange(of: literal) else { return nil }
            values.append(String(rest[..<found.lowerBound]))
            rest = rest[found.upperBound...]
        }
        return values + [String(rest)]
    }
}
