/// Why a terminal could not be used, or output could not be written.
public struct TerminalError: Error, Hashable, CustomStringConvertible {
    /// The kind of a ``TerminalError``.
    public struct Code: Hashable, Sendable {
        private let name: String

        /// The process has no terminal, or one that cannot move its cursor.
        public static let noTerminal: Code = Code(name: "noTerminal")
        /// Another session of this process is using the terminal.
        public static let busy: Code = Code(name: "busy")
        /// The system refused a call, as it refuses a write to a full disk.
        public static let system: Code = Code(name: "system")
    }

    /// What kind of error this is.
    public let code: Code
    /// The cause, for a person to read.
    public let description: String
}
