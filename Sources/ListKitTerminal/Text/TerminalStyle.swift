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

    /// Appends the sequence that turns the style on. Returns false, and appends nothing, if `styling` leaves none of
    /// it.
    func turnOn(in bytes: inout [UInt8], styling: Styling) -> Bool {
        let showsColor = styling == .full && (foreground != nil || background != nil)
        guard styling != .none, attributes != 0 || showsColor else { return false }
        bytes.append(text: "\u{1B}[")
        for parameter in UInt8(1)...7 where attributes & (1 << parameter) != 0 {
            bytes.append(UInt8(ascii: "0") + parameter)
            bytes.append(UInt8(ascii: ";"))
        }
        if showsColor, let foreground { bytes.append(text: foreground.parameters(asBackground: false) + ";") }
        if showsColor, let background { bytes.append(text: background.parameters(asBackground: true) + ";") }
        bytes[bytes.count - 1] = UInt8(ascii: "m")
        return true
    }
}

/// How much of a style reaches the terminal.
enum Styling: Sendable {
    case none
    /// Bold, inverse and the like, which an interactive screen keeps when colour is off.
    case attributes
    case full
}
