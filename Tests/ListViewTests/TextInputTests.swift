import Testing

@testable import ListView

@Suite struct TextInputTests {
    static let lines = InputSettings(format: .lines)

    @Test(arguments: [
        ("b/x\na\nb/y\n", ["b", "b>x", "a", "b>y"]),
        (".\n./a\n./a/b\n", ["a", "a>b"]),
        ("/\n/usr/bin\nusr", ["//", "/>usr", "/>usr>bin", "usr"]),
        ("a/\na/b/\nc/.\n", ["a/", "a>b/", "c/"]),
        ("a/b\na\na/b\na\n", ["a", "a>b", "a>b", "a"]),
        (
            "My Music/A, B/01 x.mp3\nMy Music/two words\n",
            ["My Music", "My Music>A, B", "My Music>A, B>01 x.mp3", "My Music>two words"]
        ),
        ("a//./b\n../c\nd\\e", ["a", "a>b", "..", "..>c", "d\\e"]),
        ("a/x\nb/x\na/x/y\n", ["a", "a>x", "b", "b>x", "a>x>y"]),
        ("\"caf\\303\\251/a\\tb\\\"\"\ncafé/c", ["café", "café>a\tb\"", "café>c"]),
        ("\"a\"/\"b\"\n\"\\9\"\n\"\\777\"\n\"x\\\"", ["\"a\"", "\"a\">\"b\"", "\"\\9\"", "\"\\777\"", "\"x\\\""]),
        ("\"a\\tb\"\0 \0\0c\0\n", ["\"a\\tb\"", " ", "c"]),
        ("[id]/page.tsx\n2024", ["[id]", "[id]>page.tsx", "2024"]),
        ("{{name}}/a", ["{{name}}", "{{name}}>a"]),
        ("\"a/\\303\\251\" \n", ["a", "a>é"]),
        ("[", ["["]),
        ("\n \t\n", []),
        ("", []),
    ])
    func pathsBecomeATree(input: String, rows: [String]) {
        let parsed = Parsed(input)
        #expect(parsed.rows == rows)
        #expect(parsed.failure == nil)
        if !input.contains("\0") { #expect(Parsed(input, step: 1) == parsed) }
    }

    @Test(arguments: [
        "2024/01/31 10:00:01 retrying\n2024/01/31 10:00:01 retrying\n2024/01/31 10:00:02 gave up",
        "3f2a Fix a/b\n91c0 Add and/or\nc0de Tidy", "  12 worker/0:1\n  13 shell", "3/7/2024,tea,4\n3/9/2024,jam,1",
        "a\tb/c\nd\te", "same\nsame\n\"quoted\"",
    ])
    func otherTextKeepsItsLines(input: String) {
        #expect(Parsed(input).rows == input.split(separator: "\n").map(String.init))
    }

    @Test func pathsThatAreAskedForAreOneRowEach() {
        #expect(Parsed("a b/c\na b/c\n", InputSettings(format: .paths)).rows == ["a b", "a b>c"])
    }

    @Test func namesEndedByNULMayHoldLineBreaks() {
        #expect(Parsed("a\nb/c\r\0d\0").rows == ["a\nb", "a\nb>c\r", "d"])
    }

    @Test func separatorMayBeAnyText() {
        let settings = InputSettings(separator: Array("::".utf8))
        #expect(Parsed("std::io\nstd::a:b/c\n", settings).rows == ["std", "std>io", "std>a:b/c"])
    }

    @Test func linesAreKeptWholeAndRepeated() {
        #expect(Parsed("a/b\n\n  \n\"x\\t\"\na/b", Self.lines).rows == ["a/b", "\"x\\t\"", "a/b"])
    }

    @Test(arguments: [1, 2, 3, 1000])
    func everyWayOfSavingAFileGivesTheSameRows(step: Int) {
        for ending in ["\n", "\r\n", "\r"] {
            for text in ["é/𝄞\(ending)b\(ending)", "é/𝄞\(ending)\(ending)b"] {
                let units = Array(("\u{FEFF}" + text).utf16)
                let little = units.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
                let big = units.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] }
                for bytes in [Array(text.utf8), Array(("\u{FEFF}" + text).utf8), little, big] {
                    #expect(Parsed(bytes: bytes, step: step) == Parsed("é/𝄞\nb"))
                }
            }
        }
        #expect(Parsed("é/𝄞\nb").rows == ["é", "é>𝄞", "b"])
    }

    @Test(arguments: [1, 1000])
    func namesThatAreNotUTF8StayApartWithOneWarning(step: Int) {
        let parsed = Parsed(bytes: [0x6F, 13, 10, 0x61, 0xFF, 13, 10, 0x61, 0xFE], step: step)
        #expect(parsed.rows == ["o", "a\u{FFFD}", "a\u{FFFD}"])
        #expect(parsed.warnings == ["line 2: bytes that are not UTF-8 are shown as \u{FFFD}"])
    }

    @Test func normalFormsOfOneNameStayApart() {
        #expect(Parsed("\u{E9}\ne\u{301}\n").rows.count == 2)
    }

    @Test func unreadableEncodingsAreNamed() {
        #expect(Parsed(bytes: [0xFF, 0xFE, 0x61, 0, 0x62]).failure?.contains("middle of a character") == true)
        #expect(Parsed(bytes: [0xFF, 0xFE, 0x34, 0xD8, 0x61, 0]).failure?.contains("middle of a character") == true)
        #expect(Parsed(bytes: [0xFF, 0xFE, 0x61, 0, 0x34, 0xD8]).failure?.contains("middle of a character") == true)
        #expect(Parsed("a\nb\0", step: 2).failure == "line 2: a NUL byte, though other lines end with line breaks")
    }

    @Test func aStrayNULDoesNotTurnLinesIntoOneName() {
        #expect(Parsed("a\nb\0\n").failure == "line 2: a NUL byte, though other lines end with line breaks")
        #expect(Parsed("a\0\0\r\nb\r\n").failure == "line 1: a NUL byte, though other lines end with line breaks")
        #expect(Parsed("a\0\n").rows == ["a"])
    }

    @Test func eachRowIsReadyAsSoonAsItsLineEnds() throws {
        var parser = InputParser(InputSettings())
        try parser.read("a\nb".utf8)
        #expect(try parser.takeRows().entries.map(\.title) == ["a"])
        try parser.read("c\r".utf8)
        #expect(try parser.takeRows().entries.map(\.title) == ["bc"])
    }

    @Test func manyPathsInAnyOrderAreEachOneRow() {
        let paths = (0..<3000).map { "\($0 * 7 % 10)/\($0 * 13 % 1000)" }
        let expected = Set(paths.flatMap { [String($0.prefix(1)), $0.split(separator: "/").joined(separator: ">")] })
        #expect(Parsed(paths.joined(separator: "\n"), InputSettings(format: .paths)).rows.sorted() == expected.sorted())
    }

    @Test func quotingUndoesItselfForEveryByte() {
        let path = Array(UInt8.min...UInt8.max)
        #expect(GitQuoting.quoted(path).withBytes { GitQuoting.unquoted($0, isCertain: true) } == path)
        #expect(GitQuoting.quoted(Array("é\n\"\u{1}".utf8)).text == "\"\\303\\251\\n\\\"\\001\"")
    }

    @Test(arguments: [
        ("abcdefgh\n", nil),
        ("a\nabcdefghi\n", "line 2: over the line length limit of 8 bytes"),
        ("a/b/c\n", nil),
        ("a/b/c/d\n", "line 1: over the nesting limit of 3 levels"),
        ("a/b/c\nd/e/f\n", "line 2: over the row limit of 5"),
        ("y\ny\ny\ny\ny\ny\n", "line 6: over the row limit of 5"),
        (String(repeating: "abcdefgh\n", count: 5), "over the input size limit of 40 bytes"),
        ("[[[]]]", nil),
        ("[[[[]]]]", "line 1, column 4: over the nesting limit of 3 levels"),
        ("[\"abcdefghi\"]", "line 1, column 2: over the line length limit of 8 bytes"),
        ("[\"1\",2,3,4,5,6]", "line 1: over the row limit of 5"),
    ])
    func limitsAreRefusedByName(input: String, failure: String?) {
        let settings = InputSettings(limits: Limits(inputSize: 40, lineLength: 8, rows: 5, nesting: 3))
        #expect(Parsed(input, settings).failure == failure)
        #expect(Parsed(input, settings, step: 1).failure == failure)
    }
}
