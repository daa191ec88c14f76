import TestSupport
import Testing

@Suite(.serialized, .enabled(if: Program.exists("tmux"), "needs tmux"))
struct BrowserTests {
    static let paths = #"printf 'docs/guide.md\nsrc/lib/one.c\nsrc/lib/two.c\n'"#
    static let folder = "mkdir -p d/a/b d/c; touch d/a/b/needle d/c/hay"

    @Test func pickSearchesOpensAndPrintsOnlyThePath() throws {
        let terminal = try Terminal("choice=$(\(Self.paths) | listview --pick) && echo \"$choice\" >choice")
        try terminal.wait(for: "src")
        try terminal.press("/ l i b")
        try terminal.wait(for: "1 match")
        try terminal.press("Right")
        try terminal.wait(for: "two.c")
        try terminal.press("Down Down Enter")
        #expect(try terminal.finish() == 0)
        #expect(terminal.workspace.read("choice") == "src/lib/two.c\n")
        #expect(terminal.screen.allSatisfy { $0.isWhitespace })
    }

    @Test func multiPicksSeveralFromAFolder() throws {
        let terminal = try Terminal(setup: Self.folder, "listview d --multi --depth 2 --print0 >choice")
        try terminal.wait(for: "hay")
        try terminal.wait(for: "▸ b")
        try terminal.press("End Space Home Space Enter")
        #expect(try terminal.finish() == 0)
        #expect(terminal.workspace.read("choice") == "d/a\0d/c/hay\0")
    }

    @Test(arguments: [("--pick", "C-c", 130), ("--pick", "Escape", 130), ("--pick", "q", 130), ("", "q", 0)])
    func leavingRestoresTheTerminal(option: String, key: String, status: Int) throws {
        let terminal = try Terminal("\(Self.paths) | listview \(option)")
        try terminal.wait(for: "src")
        try terminal.press(key)
        #expect(try terminal.finish() == status)
        #expect(terminal.screen.allSatisfy { $0.isWhitespace })
    }

    @Test func sigtermRestoresTheTerminalAndEndsTheCommand() throws {
        let terminal = try Terminal(
            setup: "mkfifo never", "listview --exec 'cat never & echo $! >child; echo $PPID >pid; seq 77 77; wait'")
        try terminal.wait(for: "^> *77")
        try terminal.workspace.run("kill -TERM $(cat pid)")
        #expect(try terminal.finish() == 143)
        #expect(try terminal.workspace.ends(processIn: "child"))
    }

    @Test func rowsShowWhileASlowPipeIsStillOpen() throws {
        let terminal = try Terminal(setup: "mkfifo gate", "{ echo top; cat gate; } | listview --depth 2")
        try terminal.wait(for: "top")
        try terminal.wait(for: "Loading")
        try terminal.workspace.run("echo top/late/hidden >gate")
        try terminal.wait(for: "▸ late")
        try terminal.press("q")
        #expect(try terminal.finish() == 0)
    }

    @Test func aFailedCommandShowsItsErrorAndIsRetried() throws {
        let terminal = try Terminal(setup: "echo 'echo broken >&2; exit 3' >job", "listview --exec 'sh job'")
        try terminal.wait(for: "status 3: broken")
        try terminal.workspace.run("echo 'echo first; exit 4' >job")
        try terminal.press("r")
        try terminal.wait(for: "status 4")
        #expect(terminal.screen.contains("first"))
        try terminal.press("q")
        #expect(try terminal.finish() == 2)
    }

    @Test func retryAndQuitEndTheWholeGroup() throws {
        let terminal = try Terminal(
            setup: "mkfifo never; echo one >name",
            "listview --exec 'cat never & echo $! >$(cat name); echo run-$(cat name); wait'")
        try terminal.wait(for: "run-one")
        try terminal.workspace.run("echo two >name")
        try terminal.press("r")
        try terminal.wait(for: "run-two")
        #expect(!terminal.screen.contains("run-one") && !terminal.screen.contains("Error"))
        #expect(try terminal.workspace.ends(processIn: "one"))
        try terminal.press("q")
        #expect(try terminal.finish() == 0)
        #expect(try terminal.workspace.ends(processIn: "two"))
    }

    @Test func aFolderIsReadOnlyWhenOpenedAndAgainOnRefresh() throws {
        let terminal = try Terminal(setup: Self.folder, "cd d; listview; cd ..")
        try terminal.wait(for: "▸ c")
        try terminal.workspace.run("touch d/a/late")
        try terminal.press("Right")
        try terminal.wait(for: "late")
        try terminal.workspace.run("touch d/a/later")
        try terminal.press("r")
        try terminal.wait(for: "later")
    }

    @Test func searchingAFolderReadsItToTheBottomAndOpensNothingForGood() throws {
        let terminal = try Terminal(setup: Self.folder, "listview d")
        try terminal.wait(for: "▸ c")
        try terminal.press("/ e e d")
        try terminal.wait(for: "needle")
        try terminal.press("BSpace BSpace BSpace")
        try terminal.wait(for: "▸ c")
        #expect(!terminal.screen.contains("hay"))
    }

    @Test func typingFindsAFileAndANewerRowEndsTheOlderPreview() throws {
        let terminal = try Terminal(
            setup: Self.folder + "; mkfifo never; echo 'sq\u{1B}[2Jueak' >d/c/squash",
            #"listview d --fuzzy --preview 'echo $$ >$(basename {}); head {}; exec cat never' >choice"#)
        try terminal.wait(for: "1/6")
        try #require(try terminal.workspace.eventually("[ -s a ]"))
        try terminal.press("s q u")
        try terminal.wait(for: #"sq␛\[2Jueak"#)
        #expect(try terminal.workspace.ends(processIn: "a"))
        try terminal.press("Enter")
        #expect(try terminal.finish() == 0)
        #expect(terminal.workspace.read("choice") == "d/c/squash\n")
        #expect(try terminal.workspace.ends(processIn: "squash"))
    }

    @Test func theFocusedPathShowsAndIsPickedAsItWasRead() throws {
        let terminal = try Terminal("echo https://example.com//a/ | listview --pick --depth 9 >choice")
        try terminal.wait(for: "example.com")
        try terminal.press("Down")
        try terminal.wait(for: "^standard input  https://example.com$")
        try terminal.press("End Enter")
        #expect(try terminal.finish() == 0)
        #expect(terminal.workspace.read("choice") == "https://example.com//a/\n")
    }

    @Test func aTableIsFilteredSortedOpenedAndPicked() throws {
        let terminal = try Terminal(setup: TableTests.files, "listview s.csv --where 'unit_price>0' --pick >choice")
        try terminal.wait(for: "^/unit_price>0  1/2")
        try terminal.press("s s S End i")
        try terminal.wait(for: "Unit price: 1.50")
        try terminal.press("Escape")
        try terminal.wait(for: "Unit price ↓")
        try terminal.press("/ 2 Enter")
        #expect(try terminal.finish() == 0)
        #expect(terminal.workspace.read("choice") == "\"jam, red\",12,2024-04-21,10\n")
    }

    @Test func aTableFollowsFieldsThatComeLate() throws {
        let terminal = try Terminal(
            setup: "mkfifo gate", #"{ printf '{"a":1}\n{"a":2}\n'; cat gate; } | listview --where 'a>1'"#)
        try terminal.wait(for: "1/1")
        try terminal.workspace.run(#"echo '{"a":1.5,"late":"here"}' >gate"#)
        try terminal.wait(for: "1.5  here")
        try terminal.wait(for: "1/2")
    }

    @Test func reloadingKeepsTheMarksTheFocusAndWhatIsOpen() throws {
        let terminal = try Terminal(setup: #"printf './a/x\n./b/y\n./b/z\n' >in"#, "listview in --multi >choice")
        try terminal.wait(for: "▸ b")
        try terminal.press("Right Down Down Right Down Space Down")
        try terminal.wait(for: "^> .* z")
        try terminal.workspace.run(#"printf './new\n./b/z\n./b/w\n./b/y\n./a/y\n' >in"#)
        try terminal.press("r")
        try terminal.wait(for: "new")
        // It holds neither a mark nor the focus.
        try terminal.wait(for: "▾ a")
        try terminal.wait(for: "^> .* z")
        try terminal.press("Enter")
        #expect(try terminal.finish() == 0)
        #expect(terminal.workspace.read("choice") == "./b/y\n")
    }

    @Test func drillShowsOneLevelAtATime() throws {
        let terminal = try Terminal("\(Self.paths) | listview --drill")
        try terminal.wait(for: "src")
        try terminal.press("Right")
        try terminal.wait(for: "guide.md")
        #expect(!terminal.screen.contains("src"))
    }

    @Test(arguments: ["listview --format plain", "TERM=dumb listview"])
    func printingOnATerminalShowsControlCharacters(command: String) throws {
        let terminal = try Terminal(#"printf 'a\033[2Jb\n' | "# + command)
        #expect(try terminal.finish() == 0)
        try terminal.wait(for: #"^a␛\[2Jb$"#)
    }

    @Test func pickWithoutATerminalIsAnError() throws {
        let errors = "listview: --pick needs a terminal to draw on, and there is none\n"
        #expect(try Workspace().run("echo a | listview --pick") == Workspace.Result(errors: errors, status: 2))
    }
}
