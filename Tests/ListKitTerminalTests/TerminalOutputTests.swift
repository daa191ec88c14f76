import Foundation
import Testing

@testable import ListKitTerminal

@Suite struct TerminalOutputTests {
    @Test func colourFollowsTheTerminalTheEnvironmentAndTheOption() async throws {
        let terminal = try PseudoTerminal()
        let cases: [(ColorMode, [String: String], Bool)] = [
            (.auto, [:], true), (.auto, ["NO_COLOR": ""], true), (.auto, ["NO_COLOR": "1"], false),
            (.auto, ["TERM": "dumb"], false), (.never, [:], false), (.always, ["NO_COLOR": "1"], true),
        ]
        for (mode, variables, expected) in cases {
            #expect(terminal.output(color: mode, variables).usesColor == expected)
        }
        #expect(terminal.output().isInteractive && !terminal.output(["TERM": "dumb"]).isInteractive)

        let text = StyledText("a", style: .bold)
        let plain = try await captured { try $0.write(text) }
        let forced = try await captured(color: .always) { try $0.write(text) }
        #expect([plain, forced] == ["a\n", "\u{1B}[1ma\u{1B}[0m\n"])
    }

    @Test func widthComesFromTheTerminalAndColumns() throws {
        let terminal = try PseudoTerminal(columns: 40)
        for (columns, width) in [("", 40), ("30", 30), ("90", 40), ("0", 40), ("-3", 40), ("wide", 40)] {
            #expect(terminal.output(["COLUMNS": columns]).width == width)
        }
        let widths = [[:], ["COLUMNS": "30"]].map {
            TerminalOutput(Descriptor(number: -1), color: .auto, environment: .of($0)).width
        }
        #expect(widths == [nil, 30])
        let sizeless = try PseudoTerminal(columns: 0, rows: 0)
        #expect(sizeless.output().size == ScreenSize(columns: 80, rows: 24))
    }

    @Test(arguments: [true, false]) func aClosedPipeEndsTheProgramQuietly(ignoresSignal: Bool) async {
        await #expect(processExitsWith: ignoresSignal ? .exitCode(7) : .signal(SIGPIPE)) {
            [ignoresSignal = ignoresSignal as Bool] in
            signal(SIGPIPE, ignoresSignal ? SIG_IGN : SIG_DFL)
            let pipe = Pipe()
            try pipe.fileHandleForReading.close()
            let output = TerminalOutput(fileDescriptor: pipe.fileHandleForWriting.fileDescriptor)
            exit(
                try await OwnerThread.run { () throws(TerminalError) in
                    try ListTextRenderer().write(ListService.lines(1).snapshot, to: output) ? 0 : 7
                }.get())
        }
    }

    @Test func writesStayInOrderWithPrint() async {
        let result = await #expect(processExitsWith: .success, observing: [\.standardOutputContent]) {
            print("first")
            try TerminalOutput.standardOutput.write("second")
        }
        #expect(result?.standardOutputContent == Array("first\nsecond\n".utf8))
    }

    @Test func aFailedWriteNamesItsCause() {
        let error = #expect(throws: TerminalError.self) { try TerminalOutput(fileDescriptor: -1).write("a") }
        #expect(error?.description == "cannot write the output: Bad file descriptor")
    }
}
