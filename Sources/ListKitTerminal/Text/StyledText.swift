/// Lines of text with styles, safe to show in a terminal.
///
/// ```swift
/// let name = "tea\u{1B}[2J"
/// let text: StyledText = "\(name, .bold) is ready"
/// print(text.cut(to: 10))  // tea␛[2J i…
/// ```
///
/// It never holds an escape sequence: control characters and bidirectional overrides in a string are made visible as
/// the string comes in. In a literal, the literal's own `\n` starts a line, and one inside an interpolated value does
/// not, so `"\(name, .bold)\n\(address)"` is two lines whatever the name is.
public struct StyledText: Hashable, Sendable, CustomStringConvertible {
    /// A styled stretch, in UTF-8 offsets.
    struct Run: Hashable {
        var range: Range<Int>
        var style: TerminalStyle
    }

    /// Holds no control character but the line feed between lines.
    private(set) var string: String = ""
    /// In order and disjoint. Plain text has none, so it allocates nothing more than its string.
    private(set) var runs: [Run] = []

    /// Makes one line of `text`.
    public init(_ text: String = "", style: TerminalStyle = .plain) {
        append(trusted: Sanitizer.visible(text), style: style)
    }

    /// Stacks `lines`.
    public init(lines: some Sequence<StyledText>) {
        for (offset, line) in lines.enumerated() {
            if offset > 0 { string += "\n" }
            self += line
        }
    }

    /// The text without its styles.
    public var description: String { string }

    /// Whether there is no text.
    public var isEmpty: Bool { string.isEmpty }

    /// Each line on its own. Empty text has no lines.
    public var lines: [StyledText] {
        guard hasSeveralLines else { return isEmpty ? [] : [self] }
        var start = 0
        return string.utf8.split(separator: 0x0A, omittingEmptySubsequences: false).map { line in
            defer { start += line.count + 1 }
            return slice(start..<start + line.count)
        }
    }

    /// The text with `style` beneath its own styles.
    public func styled(_ style: TerminalStyle) -> StyledText {
        guard !style.isPlain else { return self }
        var result = StyledText()
        forEachStretch { result.append(trusted: $0, style: style + $1) }
        return result
    }

    /// The text with the styles of `top` over its own. Both must read the same, or it is `top` alone.
    public func overlaid(with top: StyledText) -> StyledText {
        guard string.utf8.elementsEqual(top.string.utf8) else { return top }
        var result = StyledText()
        forEachStretch { text, style in
            let start = result.string.utf8.count
            result += top.slice(start..<start + text.utf8.count).styled(style)
        }
        return result
    }

    /// Continues the last line of `text` with `more`.
    public static func += (text: inout StyledText, more: StyledText) {
        let offset = text.string.utf8.count
        text.string += more.string
        for run in more.runs {
            text.add(run.style, over: run.range.lowerBound + offset..<run.range.upperBound + offset)
        }
    }

    /// `text` with its last line continued by `more`.
    public static func + (text: StyledText, more: StyledText) -> StyledText {
        var result = text
        result += more
        return result
    }

    var hasSeveralLines: Bool {
        var string = string
        return string.withUTF8 { $0.contains(0x0A) }
    }

    /// Adds text that is known to hold no unsafe scalar other than a line feed.
    mutating func append(trusted text: String, style: TerminalStyle = .plain) {
        let start = string.utf8.count
        string += text
        if !style.isPlain { add(style, over: start..<string.utf8.count) }
    }

    /// The part between two UTF-8 offsets, which lie on scalar boundaries.
    func slice(_ range: Range<Int>) -> StyledText {
        var result = StyledText()
        result.string = substring(range)
        // A search keeps splitting a long text into lines from being quadratic.
        var low = 0
        var high = runs.count
        while low < high {
            let middle = (low + high) / 2
            if runs[middle].range.upperBound <= range.lowerBound { low = middle + 1 } else { high = middle }
        }
        for run in runs[low...].prefix(while: { $0.range.lowerBound < range.upperBound }) {
            let kept = run.range.clamped(to: range)
            result.add(run.style, over: kept.lowerBound - range.lowerBound..<kept.upperBound - range.lowerBound)
        }
        return result
    }

    /// Visits the whole text in order, one style at a time.
    func forEachStretch(_ body: (String, TerminalStyle) -> Void) {
        var offset = 0
        for run in runs {
            if offset < run.range.lowerBound { body(substring(offset..<run.range.lowerBound), .plain) }
            body(substring(run.range), run.style)
            offset = run.range.upperBound
        }
        if offset < string.utf8.count { body(substring(offset..<string.utf8.count), .plain) }
    }

    private func substring(_ range: Range<Int>) -> String {
        var string = string
        return string.withUTF8 { String(decoding: $0[range], as: UTF8.self) }
    }

    private mutating func add(_ style: TerminalStyle, over range: Range<Int>) {
        guard !range.isEmpty else { return }
        if let last = runs.last, last.style == style, last.range.upperBound == range.lowerBound {
            runs[runs.count - 1].range = last.range.lowerBound..<range.upperBound
        } else {
            runs.append(Run(range: range, style: style))
        }
    }
}
