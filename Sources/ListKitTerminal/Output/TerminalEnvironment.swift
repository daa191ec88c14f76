/// A terminal's size in cells.
struct ScreenSize: Hashable, Sendable {
    var columns: Int
    var rows: Int
}

/// What the user asks of terminal programs through environment variables.
struct TerminalEnvironment: Hashable, Sendable {
    let isDumb: Bool
    let forbidsColor: Bool
    var columns: Int?

    init(_ variable: (String) -> String?) {
        isDumb = variable("TERM") == "dumb"
        forbidsColor = !(variable("NO_COLOR") ?? "").isEmpty
        columns = variable("COLUMNS").flatMap { UInt16($0) }.flatMap { $0 > 0 ? Int($0) : nil }
    }

    func usesColor(_ mode: ColorMode, onTerminal: Bool) -> Bool {
        mode == .always || (mode == .auto && onTerminal && !isDumb && !forbidsColor)
    }

    /// The size to draw for. Serial lines and new containers report 0 by 0, which counts as 80 by 24.
    func size(reported: ScreenSize) -> ScreenSize {
        let width = reported.columns > 0 ? min(columns ?? .max, reported.columns) : columns ?? 80
        return ScreenSize(columns: width, rows: reported.rows > 0 ? reported.rows : 24)
    }
}
