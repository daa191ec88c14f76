import Foundation
import Testing

@testable import ListKitTerminal

/// A real terminal whose other end is the test.
final class PseudoTerminal {
    private var master: Int32 = -1
    private(set) var slave: Int32 = -1
    private(set) var screen: VirtualScreen
    private(set) var received: [UInt8] = []

    init(columns: UInt16 = 40, rows: UInt16 = 10) throws {
        screen = VirtualScreen(rows: rows == 0 ? 24 : Int(rows))
        var size = winsize(ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0)
        let status = openpty(&master, &slave, nil, nil, &size)
        try #require(status == 0)
        for end in [master, slave] { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    }

    deinit {
        hangUp()
        close(slave)
    }

    var options: TerminalDevice.Options {
        var name = [UInt8](repeating: 0, count: 128)
        ttyname_r(slave, &name, name.count)
        return TerminalDevice.Options(
            path: String(decoding: name.prefix { $0 != 0 }, as: UTF8.self), environment: .of([:]))
    }

    /// What `stty` would compare.
    var settings: [UInt] {
        var value = termios()
        tcgetattr(slave, &value)
        let flags = [value.c_iflag, value.c_oflag, value.c_cflag, value.c_lflag].map { UInt($0) }
        return flags + withUnsafeBytes(of: value.c_cc) { $0.map { UInt($0) } }
    }

    func output(color: ColorMode = .auto, _ variables: [String: String] = [:]) -> TerminalOutput {
        TerminalOutput(Descriptor(number: slave), color: color, environment: .of(variables))
    }

    func type(_ text: String) {
        _ = try? Descriptor(number: master).send(Array(text.utf8))
    }

    func resize(columns: UInt16, rows: UInt16) {
        var size = winsize(ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0)
        _ = ioctl(master, .init(TIOCSWINSZ), &size)
    }

    func hangUp() {
        if master >= 0 { close(master) }
        master = -1
    }

    /// Reads until the screen satisfies `condition`, and fails if the output stops first.
    func expect(sourceLocation: SourceLocation = #_sourceLocation, _ condition: (VirtualScreen) -> Bool) async {
        while !condition(screen) {
            let end = Descriptor(number: master)
            let bytes = try? await OwnerThread.run { () -> [UInt8]? in
                // This only ends a hang. The code under test may wait a minute for its turn behind every other test.
                let limit = ContinuousClock.now + .seconds(300)
                while .now < limit {
                    if !Descriptor.wait(for: [end], timeout: limit - .now).isEmpty { return end.readSome() }
                }
                return nil
            }.get()
            guard let bytes else {
                Issue.record("The screen stayed as \(screen.lines)", sourceLocation: sourceLocation)
                return
            }
            received += bytes
            screen.feed(bytes)
        }
    }

    func expect(line: String, sourceLocation: SourceLocation = #_sourceLocation) async {
        await expect(sourceLocation: sourceLocation) { $0.lines.contains { $0.contains(line) } }
    }
}

extension TerminalEnvironment {
    static func of(_ variables: [String: String]) -> TerminalEnvironment {
        TerminalEnvironment { variables[$0] }
    }
}

/// What `body` writes to an output that is not a terminal.
func captured(
    color: ColorMode = .auto, _ variables: [String: String] = [:], _ body: (TerminalOutput) async throws -> Void
) async throws -> String {
    let url = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
    let file = open(url.path, O_WRONLY | O_CREAT, 0o600)
    defer {
        close(file)
        unlink(url.path)
    }
    try await body(TerminalOutput(Descriptor(number: file), color: color, environment: .of(variables)))
    return String(decoding: try Data(contentsOf: url), as: UTF8.self)
}
