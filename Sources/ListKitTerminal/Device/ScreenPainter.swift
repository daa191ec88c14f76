/// Turns one frame into the next by rewriting only the lines that differ. It makes bytes, and writes none.
struct ScreenPainter: Sendable {
    /// Where the cursor waits between frames.
    enum Rest {
        /// On the frame's first line, from where the frame can be erased even after the terminal has rewrapped it.
        case top
        /// On the line after the frame, where a shell's prompt belongs if the program is killed.
        case below
    }

    private let rest: Rest
    private let styling: Styling
    private var shown: [StyledText] = []
    /// The cursor's line, counted from the frame's first.
    private var cursor: Int = 0

    init(rest: Rest, styling: Styling) {
        self.rest = rest
        self.styling = styling
    }

    /// The bytes that show `lines`, which must fit the screen. They are empty when nothing changed.
    mutating func paint(_ lines: [StyledText]) -> [UInt8] {
        var bytes: [UInt8] = []
        for (index, line) in lines.enumerated() where index >= shown.count || shown[index] != line {
            move(to: index, &bytes)
            // Erasing after a line of full width would take its last character too.
            bytes.append(text: "\u{1B}[K")
            line.encode(into: &bytes, styling: styling)
        }
        if lines.count < shown.count {
            move(to: lines.count, &bytes)
            bytes.append(text: "\u{1B}[J")
        }
        shown = lines
        if !bytes.isEmpty { move(to: rest == .top ? 0 : lines.count, &bytes) }
        return bytes
    }

    /// The bytes that remove the frame and leave the cursor where it began.
    mutating func erase() -> [UInt8] {
        var bytes: [UInt8] = []
        move(to: 0, &bytes)
        bytes.append(text: "\u{1B}[J")
        shown = []
        return bytes
    }

    private mutating func move(to line: Int, _ bytes: inout [UInt8]) {
        bytes.append(0x0D)
        if line < cursor { bytes.append(text: "\u{1B}[\(cursor - line)A") }
        // A line feed, unlike "cursor down", scrolls to make room at the bottom of the screen.
        if line > cursor { bytes += repeatElement(0x0A, count: line - cursor) }
        cursor = line
    }
}
