extension StyledText {
    /// The text with its styles as ANSI escape sequences. ``TerminalOutput`` decides for you whether to use them.
    public var escaped: String {
        var bytes: [UInt8] = []
        encode(into: &bytes, styling: .full)
        return String(decoding: bytes, as: UTF8.self)
    }

    /// Appends the text as UTF-8. Each style is turned off where it ends, so none leaks into what follows.
    func encode(into bytes: inout [UInt8], styling: Styling) {
        if styling == .none || runs.isEmpty { return bytes.append(text: string) }
        forEachStretch { text, style in
            let isStyled = style.turnOn(in: &bytes, styling: styling)
            bytes.append(text: text)
            if isStyled { bytes.append(text: "\u{1B}[0m") }
        }
    }
}

extension [UInt8] {
    /// Appends the UTF-8 of `text` as one block.
    mutating func append(text: String) {
        var text = text
        text.withUTF8 { append(contentsOf: $0) }
    }
}
