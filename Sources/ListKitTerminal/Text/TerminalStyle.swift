/// How a stretch of text looks. Combine styles with `+`, as in `.bold + .color(.red)`.
public struct TerminalStyle: Hashable, Sendable {
    /// Bit n is set when rendition parameter n applies.
    private var attributes: UInt8 = 0
    private var foreground: TerminalColor?
    private var background: TerminalColor?

    /// The terminal's own look.
    public static let plain: TerminalStyle = TerminalStyle()
    /// Heavier text.
    public static let bold: TerminalStyle = TerminalStyle(attributes: 1 << 1)
    /// Fainter text.
    public static let dim: TerminalStyle = TerminalStyle(attributes: 1 << 2)
    /// Slanted text.
    public static let italic: TerminalStyle = TerminalStyle(attributes: 1 << 3)
    /// Underlined text.
    public static let underline: TerminalStyle = TerminalStyle(attributes: 1 << 4)
    /// Text with its colour and its background swapped.
    public static let inverse: TerminalStyle = TerminalStyle(attributes: 1 << 7)

    /// Text in a colour.
    public static func color(_ color: TerminalColor) -> TerminalStyle {
        TerminalStyle(foreground: color)
    }

    /// Text on a colour.
    public static func background(_ color: TerminalColor) -> TerminalStyle {
        TerminalStyle(background: color)
    }

    /// Both styles at once. Where both set a colour, `top` wins.
    public static func + (base: TerminalStyle, top: TerminalStyle) -> TerminalStyle {
        TerminalStyle(
            attributes: base.attributes | top.attributes,
            foreground: top.foreground ?? base.foreground,
            background: top.background ?? base.background)
    }

    var isPlain: Bool { attributes == 0 && foreground == nil && background == nil }

    /// The sequence that turns the style on; empty when `styling` leaves nothing of it.
    func escape(_ styling: Styling) -> String {
        guard styling != .none else { return "" }
        var parameters: [String] = (1...7).filter { attributes & (1 << $0) != 0 }.map { String($0) }
        if styling == .full {
            if let foreground { parameters.append(foreground.parameters(asBackground: false)) }
            if let background { parameters.append(background.parameters(asBackground: true)) }
        }
        return parameters.isEmpty ? "" : "\u{1B}[\(parameters.joined(separator: ";"))m"
    }
}

/// How much of a style reaches the terminal.
enum Styling: Sendable {
    case none
    /// Bold, inverse and the like, which an interactive screen keeps when colour is off.
    case attributes
    case full
}
