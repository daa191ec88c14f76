import Testing

@testable import ListView

@Suite struct ArgumentTests {
    func parse(_ line: String) throws -> Options {
        try Options(arguments: line.split(separator: " ").map { Array($0.utf8) })
    }

    @Test func valuesFollowOrAreJoined() throws {
        let options = try parse("--from=lines dir --search --sort --depth 2 --separator== --multi")
        #expect(options.input.format == .lines)
        #expect(options.path?.text == "dir")
        #expect(options.search == "--sort" && !options.sorts)
        #expect(options.depth == 2)
        #expect(options.input.separator.text == "=")
        #expect(options.picks && options.picksSeveral)
    }

    @Test func dashesCanBePaths() throws {
        #expect(try parse("-").path?.text == "-")
        #expect(try parse("-- --sort").path?.text == "--sort")
    }

    @Test func print0MeansPlain() throws {
        #expect(try parse("--print0").format == .plain)
    }

    @Test(arguments: [
        ("--serach x", "unknown option '--serach'; did you mean '--search'?"),
        ("--colour=never", "unknown option '--colour'; did you mean '--color'?"),
        ("--title x", "unknown option '--title'; did you mean '--title-key'?"),
        ("-sort", "unknown option '-sort'; did you mean '--sort'?"),
        ("-L 2", "unknown option '-L'; did you mean '--depth'?"),
        ("--json", "unknown option '--json'; did you mean '--format jsonl'?"),
        ("--zebra", "unknown option '--zebra'"),
        (
            "--format plian",
            "--format takes text, plain, csv, tsv, jsonl, json or html, not 'plian'; did you mean 'plain'?"
        ),
        ("--from xml", "--from takes lines, paths, csv, tsv, json or data, not 'xml'"),
        ("--depth", "--depth needs a value: N"),
        ("--depth -1", "--depth takes a whole number from 0 up, not '-1'"),
        ("--sort=yes", "--sort takes natural or nothing, not 'yes'"), ("--pick=1", "--pick takes no value"),
        ("--root a --from lines", "--root is a place in JSON, so it cannot be used with --from lines"),
        ("--matches-only --format text", "--matches-only needs --format plain, not --format text"),
        ("--separator=", "--separator cannot be empty"),
        ("a b", "only one PATH can be shown, but got 'a' and 'b'"),
        ("a --exec ls", "rows come from --exec or from PATH ('a'), not both"),
        ("--pick --format json", "--pick prints what was read, so it cannot be used with --format json"),
        ("--print0 --format text", "--print0 needs --format plain or --pick, not --format text"),
    ])
    func mistakesAreExplained(line: String, message: String) {
        #expect(throws: Problem(message)) { try parse(line) }
    }

    @Test func helpFitsATerminalAndNamesEveryOption() {
        #expect(Help.text.split(separator: "\n").filter { $0.count > 80 } == [])
        for name in Option.all.map(\.name) {
            #expect(["\n  \(name) ", "\n  \(name)["].contains { Help.text.contains($0) }, "\(name)")
        }
    }
}
