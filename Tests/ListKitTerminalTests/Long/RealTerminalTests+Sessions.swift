import Foundation
import Testing

@testable import ListKitTerminal

extension RealTerminalTests {
    private func start(_ session: ListSession, on terminal: PseudoTerminal) -> Task<ListSession.Outcome, any Error> {
        Task { [options = terminal.options] in try await session.run(on: options) }
    }

    @Test func pickingLeavesTheTerminalAndTheServiceAsTheyWere() async throws {
        let terminal = try PseudoTerminal()
        let before = terminal.settings
        var session = ListSession(.pantry(isOpen: false))
        session.picking = .multiple
        session.placement = .inline()
        let run = start(session, on: terminal)
        await terminal.expect(line: "> [ ] ▸ fruit")
        terminal.type("/pec\r \r")
        let outcome = try await run.value
        #expect(outcome.rows.map(\.title) == ["pecan"])
        await terminal.expect { $0.modes == [7, 25] && $0.lines.isEmpty }
        #expect(terminal.settings == before && session.service.selectionMode == .single)
    }

    @Test func editsAndResizesAreDrawnWithNoKeyPressed() async throws {
        let terminal = try PseudoTerminal()
        let service = ListService()
        let run = start(ListSession(service), on: terminal)
        await terminal.expect(line: "No items")
        service.appendItems([Node("a rather long title")])
        await terminal.expect(line: "> a rather long title")
        terminal.resize(columns: 8, rows: 2)
        kill(getpid(), SIGWINCH)
        await terminal.expect { $0.lines == ["> a rat…", "1/1"] }
        run.cancel()
        let outcome = try await run.value
        #expect(outcome.reason == .cancelled)
    }

    @Test func aSignalRestoresTheTerminalThenCallsTheHookThenTakesEffect() async throws {
        let terminal = try PseudoTerminal()
        nonisolated(unsafe) let observed = terminal  // The test waits while the session's thread uses it.
        let cooked = terminal.settings
        let inherited = signal(SIGTERM) { _ in Termination.steps.withLock { $0.append("delivered") } }
        defer { signal(SIGTERM, inherited) }
        var session = ListSession(.lines(1))
        session.onTermination = { _ in
            Termination.steps.withLock { $0.append(observed.settings == cooked ? "restored" : "raw") }
        }
        let run = start(session, on: terminal)
        await terminal.expect(line: "line 0")
        kill(getpid(), SIGTERM)
        let outcome = try await run.value
        #expect(outcome.reason == .terminated && outcome.signal == SIGTERM)
        #expect(Termination.steps.withLock { $0 } == ["restored", "delivered"])
    }

    @Test func aSignalEndsAHandlersProgramToo() async throws {
        let terminal = try PseudoTerminal()
        let inherited = signal(SIGTERM) { _ in }
        defer { signal(SIGTERM, inherited) }
        var session = ListSession(.lines(1))
        session.on("e", "edit") { try await $0.run(["sh", "-c", "echo editing; read line"]) }
        let run = start(session, on: terminal)
        await terminal.expect(line: "line 0")
        terminal.type("e")
        await terminal.expect(line: "editing")
        kill(getpid(), SIGTERM)
        #expect(try await run.value.signal == SIGTERM)
    }

    @Test func aHandlerLendsTheTerminalToAProgramAndTakesItBack() async throws {
        let terminal = try PseudoTerminal()
        var session = ListSession(.lines(1))
        session.on("e", "edit") { control in
            let status = try await control.run(["sh", "-c", #"echo "$0?"; read line; stty raw; exit $line"#, "$(name)"])
            control.show("status \(status)")
        }
        session.on("m", "miss") { try await $0.run(["no-such-program"]) }
        let cooked = terminal.settings
        let run = start(session, on: terminal)
        await terminal.expect(line: "line 0")
        terminal.type("e")
        await terminal.expect(line: "$(name)?")
        #expect(terminal.settings == cooked)
        terminal.type("7\n")
        await terminal.expect(line: "status 7")
        terminal.type("m")
        await terminal.expect(line: "Error: cannot run no-such-program")
        terminal.type("q")
        #expect(try await run.value.reason == .quit && terminal.settings == cooked)
    }

    @Test(arguments: ["abort", "exit", "overflow"]) func aProgramThatCrashesOrExitsRestoresTheTerminal(way: String)
        async throws
    {
        let terminal = try PseudoTerminal()
        let before = terminal.settings
        await #expect(processExitsWith: .failure) {
            [path = terminal.options.path as String, way = way as String] in
            signal(SIGABRT, SIG_DFL)
            signal(SIGSEGV, SIG_DFL)
            var session = ListSession(.lines(1))
            session.renderer.row = { _, _ in
                if way == "abort" { abort() }
                if way == "exit" { exit(3) }
                return "\(endless(0))"
            }
            _ = try await session.run(on: TerminalDevice.Options(path: path, environment: .of([:])))
        }
        await terminal.expect { _ in terminal.received.count > 20 }
        await terminal.expect { $0.modes == [7, 25] }
        #expect(terminal.settings == before)
    }
}

private func endless(_ depth: Int) -> Int { depth < 0 ? 0 : endless(depth + 1) + 1 }

private enum Termination {
    static let steps = Locked([String]())
}
