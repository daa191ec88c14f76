import ListKit
import TestSupport
import Testing

@testable import ListView

@Suite struct FilteringTests {
    @Test(arguments: [
        (
            #"printf './x//domain.c\nzzz\napp/main.c\napp/main.c\n' | listview --fuzzy --search main"#,
            "app/main.c\napp/main.c\n./x//domain.c\n"
        ),
        (#"echo '{"a":{"b":"needle"},"c":1}' | listview --fuzzy --search ndl"#, "a/b\n"),
        (
            "mkdir -p d/a d/.git/x; touch d/a/b d/c; listview d --fuzzy; cd d; listview . --fuzzy --search b </dev/null",
            "d/a\nd/c\nd/a/b\n./a/b\n"
        ),
        (#"printf 'a/x/b\na/c\nd/x\n' | listview --search x --matches-only"#, "a/x\nd/x\n"),
        (
            #"printf 'p10\nP2\np1\n' | listview --sort=natural; mkdir d; touch d/10 d/9; listview d --sort=natural"#,
            "p1\nP2\np10\n9\n10\n"
        ),
        (#"printf 'a\tb\n' | listview --from lines; printf 'a\tb\n' | listview --fuzzy"#, "a       b\na\tb\n"),
    ])
    func eachOptionPrints(script: String, output: String) throws {
        #expect(try Workspace().run(script) == Workspace.Result(output: output))
    }

    @Test func coloursAreShownAndLeftOutOfSearchesAndPaths() throws {
        let workspace = try Workspace(#"printf '\033[34ms/a\033[1mb\033[m\ns/\033[2Jc\n' >in"#)
        func run(_ options: String) throws -> String {
            try workspace.run("listview in --ansi \(options)").output.replacing("\u{1B}", with: "^")
        }
        #expect(try run("--format plain") == "s\ns/ab\ns/^[2Jc\n")
        #expect(try run("--fuzzy --search 34") == "" && run("--from lines --search ab --format plain") == "s/ab\n")
        let shown = try run("--color always")
        #expect(
            shown.contains("^[34ms^[0m\n") && shown.contains("^[34ma^[0m^[1;34mb^[0m\n") && shown.hasSuffix("␛[2Jc\n"))
    }

    @Test func aPreviewGetsFieldsAsItGetsThePath() async throws {
        let preview = PreviewCommand(Array(#"v=own; echo {a b} '{c}' ${v} | awk '{print}'"#.utf8))
        let fields = ["a b": "$(echo run)", "c": "{}", "v": "field"]
        let shown = Locked("")
        try await preview.run(
            for: [], field: { fields[$0].map { Array($0.utf8) } },
            show: { text in shown.withLock { $0 = text.description } })
        #expect(shown.withLock { $0 } == "$(echo run) {} own")
    }

    @Test(arguments: [
        "echo {}", "echo '{}'", #"echo "{}""#, #"echo "\"it's" >/dev/null; echo {}"#, "sh -c 'echo {}'",
        #"echo "$(echo {})""#, #"echo "$(echo "{}")""#, #"sh -c 'echo "{}"'"#, #"bash -c 'echo {} | grep -Fx "{}"'"#,
    ])
    func aPreviewNeverRunsAName(command: String) async throws {
        let workspace = try Workspace()
        let preview = PreviewCommand(Array("cd \(workspace.root.path)/work; \(command)".utf8))
        for name in ["$(touch x)", "'; touch x; '", "\"; touch x  *", "`touch x`"] {
            let shown = Locked("")
            try await preview.run(for: Array(name.utf8)) { text in shown.withLock { $0 = text.description } }
            #expect(shown.withLock { $0 } == name)
        }
        #expect(try workspace.run("ls").output == "")
    }

    @Test(.enabled(if: runsLong, "needs LISTKIT_LONG=1"))
    func aPreviewWithNoEndIsCutOff() async throws {
        let size = Locked(0)
        try await PreviewCommand(Array("yes 0123456789".utf8)).run(for: []) { text in
            size.withLock { $0 = text.description.utf8.count }
        }
        #expect((1 << 19..<1 << 21).contains(size.withLock { $0 }))
    }
}
