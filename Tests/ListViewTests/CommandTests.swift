import Testing

@Suite struct CommandTests {
    @Test(
        arguments: [
            ("echo a/b", "a\na/b\n", "", 0),
            ("true", "", "", 1),
            ("echo no >&2; exit 3", "", "listview: the command exited with status 3: no\n", 2),
            ("printf a; exit 1", "a\n", "listview: the command exited with status 1\n", 2),
            ("echo [[; exit 1", "", "listview: the command exited with status 1\n", 2),
            ("kill -9 $$", "", "listview: the command was ended by signal 9\n", 2),
            ("echo a; echo hm >&2", "a\n", "listview: warning: the command wrote: hm\n", 0),
            ("cat; echo end", "end\n", "", 0),
            ("yes | head -n 1", "y\n", "", 0),
            ("[ $(ps -o pgid= -p $$) -eq $$ ] && echo leader", "leader\n", "", 0),
        ] as [(String, String, String, Int32)])
    func rowsAndFailuresComeFromTheCommand(command: String, output: String, errors: String, status: Int32) throws {
        let result = try Workspace().run("echo input | listview --format plain --exec '\(command)'")
        #expect(result == Workspace.Result(output: output, errors: errors, status: status))
    }

    @Test func bothPipesAreDrainedAtOnce() throws {
        let result = try Workspace().run("listview --format plain --exec 'seq 100000 >&2; seq 20000; exit 1'")
        #expect(result.output.utf8.count { $0 == 10 } == 20_000)
        #expect(result.errors.hasSuffix("100000\n") && result.errors.utf8.count < 10_000)
    }

    @Test func aBackgroundChildDoesNotHoldUpTheEndAndIsEnded() throws {
        let workspace = try Workspace("mkfifo never")
        let result = try workspace.run(#"listview --exec 'trap "" TERM; cat never & echo $! >child; echo a'"#)
        #expect(result == Workspace.Result(output: "a\n"))
        #expect(try workspace.ends(processIn: "child"))
    }

    @Test func aBackgroundChildThatKeepsWritingDoesNotHoldUpTheEnd() throws {
        #expect(
            try Workspace().run("listview --exec 'yes 0123456789012345678901234567890 >&2 & echo a'").output == "a\n")
    }

    @Test(arguments: ["TERM", "KILL"])
    func theGroupEndsWhenListviewIsKilled(signal: String) throws {
        let workspace = try Workspace("mkfifo never started")
        try workspace.run(
            """
            listview --exec 'cat never & echo $! >child; seq 100000; echo >started; wait' &
            cat started; kill -\(signal) $!
            """)
        #expect(try workspace.ends(processIn: "child"))
    }
}
