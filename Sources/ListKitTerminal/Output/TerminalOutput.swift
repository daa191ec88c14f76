/// Where text goes, and what that place can show.
///
/// This is the edge at which styles become escape sequences. Writes are not buffered, and stay in order with `print`.
public struct TerminalOutput: Sendable {
    let descriptor: Descriptor
    let environment: TerminalEnvironment

    /// Whether the output is a terminal, not a file or a pipe.
    public let isTerminal: Bool
    /// Whether styles are written.
    package let usesColor: Bool

    /// Standard output, coloured on a terminal.
    public static var standardOutput: TerminalOutput { TerminalOutput(fileDescriptor: 1) }
    /// Standard error, coloured on a terminal.
    public static var standardError: TerminalOutput { TerminalOutput(fileDescriptor: 2) }

    /// Writes to an open file descriptor, which stays the caller's to close.
    public init(fileDescriptor: Int32, color: ColorMode = .auto) {
        self.init(Descriptor(number: fileDescriptor), color: color, environment: .current)
    }

    init(_ descriptor: Descriptor, color: ColorMode, environment: TerminalEnvironment) {
        self.descriptor = descriptor
        self.environment = environment
        isTerminal = descriptor.isTerminal
        usesColor = environment.usesColor(color, onTerminal: isTerminal)
    }

    /// Whether lines can be redrawn: the output is a terminal, and `TERM` is not `dumb`.
    public var isInteractive: Bool { isTerminal && !environment.isDumb }

    /// The cells that a line may take: the terminal's width or `COLUMNS`, whichever is less. Nil when there is neither.
    public var width: Int? { isTerminal ? size.columns : environment.columns }

    var size: ScreenSize { environment.size(reported: descriptor.reportedSize) }
    var styling: Styling { usesColor ? .full : .none }

    /// Writes `text` and ends its last line.
    ///
    /// - Returns: False when the reader has closed the pipe. Only a program that ignores `SIGPIPE` sees that; any
    ///   other ends quietly at this call, as `cat` does.
    /// - Throws: Any other failure, such as a full disk.
    @discardableResult
    public func write(_ text: StyledText) throws(TerminalError) -> Bool {
        var bytes: [UInt8] = []
        text.encode(into: &bytes, styling: styling)
        bytes.append(0x0A)
        return try write(bytes: bytes)
    }

    /// Writes `bytes` exactly, for output that a program will read. It returns and throws as ``write(_:)`` does.
    @discardableResult
    public func write(bytes: [UInt8]) throws(TerminalError) -> Bool {
        try descriptor.send(bytes)
    }
}
