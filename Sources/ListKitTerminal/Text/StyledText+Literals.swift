extension StyledText: ExpressibleByStringInterpolation {
    /// Builds styled text from a literal with interpolated values.
    public struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var text: StyledText = StyledText()

        /// Starts with no text.
        public init(literalCapacity: Int, interpolationCount: Int) {}

        /// Adds the literal's own text, in which `\n` starts a line.
        public mutating func appendLiteral(_ literal: String) {
            text += StyledText(stringLiteral: literal)
        }

        /// Adds a value's description, on the current line.
        public mutating func appendInterpolation(_ value: some CustomStringConvertible, _ style: TerminalStyle = .plain)
        {
            text += StyledText(value.description, style: style)
        }

        /// Adds styled text, with `style` beneath its own styles.
        public mutating func appendInterpolation(_ value: StyledText, _ style: TerminalStyle = .plain) {
            text += value.styled(style)
        }
    }

    /// Makes plain text from a literal, in which `\n` starts a line.
    public init(stringLiteral value: String) {
        let lines = value[...].utf8.split(separator: 0x0A, omittingEmptySubsequences: false)
        self.init(lines: lines.lazy.map { StyledText(String(Substring($0))) })
    }

    /// Makes text from a literal with interpolated values.
    public init(stringInterpolation: StringInterpolation) {
        self = stringInterpolation.text
    }
}
