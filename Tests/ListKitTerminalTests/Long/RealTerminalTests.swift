import Foundation
import Testing

@testable import ListKitTerminal

/// Signal handlers belong to the process, so the tests that install them take turns.
@Suite(.serialized) struct RealTerminalTests {
    /// Runs `body` on a thread of its own, as a session does.
    private func withDevice<Value: Sendable>(
        _ options: TerminalDevice.Options, _ body: @escaping @Sendable (TerminalDevice) -> Value
    ) async throws -> Value {
        try await OwnerThread.run { () throws(TerminalError) in
            let device = try TerminalDevice(options)
            defer { device.finish() }
            return body(device)
        }.get()
    }

    @Test(arguments: [true, false]) func theTerminalIsRawInsideAndAsItWasAfter(isFullScreen: Bool) async throws {
        let terminal = try PseudoTerminal()
        let before = terminal.settings
        var options = terminal.options
        options.isFullScreen = isFullScreen
        let device = try TerminalDevice(options)
        device.draw(["hello"])
        await terminal.expect(line: "hello")
        #expect(terminal.settings != before)
        #expect(terminal.screen.modes.contains(1049) == isFullScreen)
        terminal.type("\u{3}")
        #expect(device.wait(until: nil) == [.key(.control("c"))])
        device.finish()
        await terminal.expect { $0.modes == [7, 25] && $0.lines.isEmpty }
        #expect(terminal.settings == before)
    }

    @Test(arguments: SignalRelay.ending) func aSignalToEndIsHeldForTheOwner(number: Int32) async throws {
        let terminal = try PseudoTerminal()
        let before = terminal.settings
        let inherited = signal(number, SIG_DFL)
        let seen = try await withDevice(terminal.options) { device in
            raise(number)
            _ = device.wait(until: nil)
            return device.endingSignal
        }
        #expect(seen == number)
        #expect(terminal.settings == before)
        let isDefaultAgain = signal(number, inherited) == nil
        #expect(isDefaultAgain)
    }

    @Test func stoppingGivesTheTerminalBackUntilTheProgramContinues() async throws {
        let terminal = try PseudoTerminal()
        nonisolated(unsafe) let observed = terminal  // The test waits while the owner's thread uses it.
        let cooked = terminal.settings
        Stop.probe = { observed.settings }
        // The handler stands in for the time during which the process is stopped.
        let inherited = signal(SIGTSTP) { _ in Stop.settings = Stop.probe() }
        defer { signal(SIGTSTP, inherited) }
        let resumed = try await withDevice(terminal.options) { device in
            raise(SIGTSTP)
            _ = device.wait(until: nil)
            return observed.settings
        }
        #expect(Stop.settings == cooked)
        #expect(resumed != cooked)
    }

    @Test func aLoneEscapeArrivesByItself() async throws {
        let terminal = try PseudoTerminal()
        let device = try TerminalDevice(terminal.options)
        defer { device.finish() }
        terminal.type("\u{1B}")
        let events = (0..<5).lazy.map { _ in device.wait(until: nil) }.first { !$0.isEmpty }
        #expect(events == [.key(.escape)])
    }

    @Test func aTerminalThatGoesAwayEndsTheWait() throws {
        let terminal = try PseudoTerminal()
        let device = try TerminalDevice(terminal.options)
        defer { device.finish() }
        terminal.hangUp()
        _ = device.wait(until: nil)
        #expect(device.endingSignal == SIGHUP)
    }

    @Test func whatCannotBeUsedIsRefusedWithTheReason() throws {
        let terminal = try PseudoTerminal()
        let device = try TerminalDevice(terminal.options)
        defer { device.finish() }
        let cases: [(TerminalDevice.Options, TerminalError.Code, String)] = [
            (terminal.options, .busy, "another session"),
            (.init(path: "/dev/null", environment: .of([:])), .noTerminal, "/dev/null is not one"),
            (.init(path: "/dev/null/tty", environment: .of([:])), .noTerminal, "cannot open /dev/null/tty"),
            (.init(path: terminal.options.path, environment: .of(["TERM": "dumb"])), .noTerminal, "TERM is dumb"),
        ]
        for (options, code, words) in cases {
            let error = #expect(throws: TerminalError.self) { _ = try TerminalDevice(options) }
            #expect(error?.code == code && error?.description.contains(words) == true)
        }
    }
}

// Unsafe: a C handler can capture nothing, and one test uses these from one thread at a time.
private enum Stop {
    nonisolated(unsafe) static var probe: () -> [UInt] = { [] }
    nonisolated(unsafe) static var settings: [UInt] = []
}
