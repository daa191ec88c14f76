import Foundation
import Testing

@Suite struct PrintingTests {
    @Test(arguments: [
        (#"printf 'b/x\na\nb/y/z\n' | listview --format plain"#, "b\nb/x\nb/y\nb/y/z\na\n"),
        (#"printf 'b/x\na\nb/y/z\n' | listview - --format plain --depth 1"#, "b\na\n"),
        (#"printf 'b/x\na\nb/y/z\n' | listview --format plain --depth 2"#, "b\nb/x\nb/y\na\n"),
        (#"printf 'b/y\nB2\nb/x\na\n' | listview --format plain --sort"#, "a\nb\nb/x\nb/y\nB2\n"),
        (#"printf 'a/Café/x\na/y\nb\n' | listview --format plain --search cafe"#, "a\na/Café\n"),
        (#"printf 'Café\ny\ncafe\nCafé' | listview --format plain --from lines --search CAFE"#, "Café\ncafe\nCafé\n"),
        (#"printf '/usr/bin\n' | listview --format plain"#, "/\n/usr\n/usr/bin\n"),
        (#"printf 'a.b\n' | listview --format plain --separator ."#, "a\na.b\n"),
        (#"printf 'a\nb/é\0' | listview --format plain"#, "\"a\\nb\"\n\"a\\nb/\\303\\251\"\n"),
        (#"printf 'a\nb/c\0' | listview --print0"#, "a\nb\0a\nb/c\0"),
        (#"printf 'a\377\n\033\n' | listview --format plain 2>/dev/null | od -An -tx1 | tr -d ' '"#, "61ff0a1b0a\n"),
        (#"echo '{"t":"a","c":["b"]}' >f; listview f --title-key t --children-key c --format plain"#, "a\na/b\n"),
        (#"echo '[{"k":2,"up":1},{"k":1}]' | listview --id-key k --parent-key up --format plain"#, "1\n1/2\n"),
        (#"printf 'a/b\na/c/d\ne/\n' | listview"#, "▾ a\n├── b\n└─▾ c\n  └── d\n▾ e\n"),
        (#"printf 'a\nb\nb/c\na/\nb/\n' | listview --from paths"#, "▾ a\n▾ b\n└── c\n"),
        ("seq 30000 | listview --format plain --from lines --search 9999", "9999\n19999\n29999\n"),
        (#"printf 'a/b\n' | listview --style ascii"#, "- a\n`-- b\n"),
        (#"printf 'a\033[2Jb\n' | listview"#, "a␛[2Jb\n"),
        (#"echo abcdefgh | COLUMNS=5 listview"#, "abcd…\n"),
        (#"echo ab | listview --search b --color always | grep -c "$(printf '\033')""#, "1\n"),
        (#"seq 50000 | listview --format plain | head -n 1"#, "1\n"),
        (#"trap '' PIPE; seq 50000 | listview | head -n 1"#, "1\n"),
        ("listview --version", "listview 0.3.0\n"),
        ("listview -h | head -n 1", "Usage: listview [PATH] [options]\n"),
    ])
    func prints(script: String, output: String) throws {
        #expect(try Workspace().run(script) == Workspace.Result(output: output))
    }

    @Test(
        arguments: [
            (": | listview --format plain", "", "", 1),
            (": | listview", "No items\n", "", 1),
            ("echo a | listview --search b", "No matches\n", "", 1),
            ("echo a | listview --from lines --search b", "No matches\n", "", 1),
            ("listview gone.txt", "", "listview: gone.txt: No such file or directory\n", 2),
            (
                "listview --srot", "",
                "listview: unknown option '--srot'; did you mean '--sort'?\n  See 'listview --help'.\n", 2
            ),
            (#"listview "$(printf 'a\033b')""#, "", "listview: a␛b: No such file or directory\n", 2),
            (
                #"printf '["a",\n"b" 1]' >f; listview f --from json"#, "",
                "listview: f: line 2, column 5: expected ',' or ']', found '1'\n", 2
            ),
            (
                #"echo '{"id":1,"parent":7}' | listview"#, "id  parent\n 1       7\n",
                "listview: warning: standard input: line 1: no row is its parent 7\n", 0
            ),
            (
                #"printf 'a\377\na\376\n' | listview"#, "a\u{FFFD}\na\u{FFFD}\n",
                "listview: warning: standard input: line 1: bytes that are not UTF-8 are shown as \u{FFFD}\n", 0
            ),
            (
                "dd of=f bs=1 seek=1073741825 count=0 2>/dev/null; listview f", "",
                "listview: f: over the input size limit of 1 GiB\n", 2
            ),
        ] as [(String, String, String, Int32)])
    func saysWhatHappened(script: String, output: String, errors: String, status: Int32) throws {
        #expect(try Workspace().run(script) == Workspace.Result(output: output, errors: errors, status: status))
    }

    @Test(.enabled(if: FileManager.default.fileExists(atPath: "/dev/full"), "needs /dev/full"))
    func aFullDiskIsAnError() throws {
        let result = try Workspace().run("echo a | listview >/dev/full")
        #expect(result.status == 2)
        #expect(result.errors.contains("No space left"))
    }

    @Test func jsonIsAScreen() throws {
        let workspace = try Workspace()
        func screen(_ script: String) throws -> [String: Any] {
            let json = try JSONSerialization.jsonObject(with: Data(workspace.run(script).output.utf8))
            return try #require(json as? [String: Any])
        }
        let rows = try screen("echo 'a/<b>' | listview --format json")["rows"] as? [[String: Any]]
        #expect(rows?.map { $0["title"] as? String } == ["a", "<b>"])
        #expect(rows?.map { $0["depth"] as? Int } == [0, 1])
        #expect(try screen(": | listview --format json")["state"] as? String == "empty")
        let error = try screen("listview --exec 'echo a; exit 3' --format json")["error"] as? [String: Any]
        #expect(error?["message"] as? String == "the command exited with status 3")
    }

    @Test func htmlIsAWholePageInWhichTitlesStayText() throws {
        let page = try Workspace().run("echo 'a/<img src=x>' | listview --format html").output
        #expect(page.hasPrefix("<!DOCTYPE html>") && page.hasSuffix("</html>\n"))
        #expect(page.contains("<details") && page.contains("&lt;img src=x&gt;") && !page.contains("<img"))
    }

    @Test(.enabled(if: Workspace.samples != nil, "needs LISTKIT_SAMPLES"))
    func realFilesGiveTheirKnownRows() throws {
        let workspace = try Workspace()
        let paths = try workspace.run("listview $LISTKIT_SAMPLES/paths-howtocook.txt --format plain")
        #expect(paths.output.split(separator: "\n").count == 972)
        #expect(try workspace.run("listview $LISTKIT_SAMPLES/paths-howtocook.git-quoted.txt --format plain") == paths)
        let flare = try workspace.run("listview $LISTKIT_SAMPLES/flare-nested.json --format plain")
        #expect(flare.output.split(separator: "\n").count == 252)
    }
}
