import TestSupport
import Testing

@testable import ListView

@Suite struct JSONInputTests {
    static let json = InputSettings(format: .json)

    @Test(arguments: [
        (#"{"children":[{"title":"b","size":{"name":"no"}},{"label":"c","items":[]}],"name":"a"}"#, "a/ a>b a>c/"),
        (#"[{"label":"no","name":"a","title":"no"},{"name":"","title":"b"},{"Name":"c"},{"id":7}]"#, "a b c 7"),
        (#"[{"id":1,"name":"a","children":[{"id":1,"name":"a"}]},{"id":1,"name":"a"}]"#, "a/ a>a a"),
        (#"[{"name":"a","children":null,"contents":"text"},{"name":"b","children":{"name":"c"}}]"#, "a b/ b>c"),
        (#"{"items":[{"id":2,"parent":1,"name":"b"},{"id":1,"name":"a"}]}"#, "a a>b"),
        (#"[{"id":3,"parentId":"2"},{"id":4,"parent_id":1.0},{"id":2,"parent":1},{"id":"1"}]"#, "1 1>4 1>2 1>2>3"),
        (#"[{"id":1,"parent":0},{"id":2,"parent":{"name":"x","id":1}}]"#, "1 1>2"),
        (#"[{"id":1,"parent":0},{"id":0,"parent":null}]"#, "0 0>1"),
        (#"[{"name":"Eve","parent":""},{"name":"Cain","parent":"Eve"}]"#, "Eve Eve>Cain"),
        (#"{"name":"a","children":[{"name":"b","parent":"a"}]}"#, "a/ a>b"),
        (#"["a/b","a/b",1e3,true]"#, "a/b a/b 1e3 true"),
        (#"["\u00e9\ud834\udd1e\/\"\\"]"#, #"é𝄞/"\"#),
        ("{\"id\":2,\"parent\":1}\r\n\r\n{\"id\":1}\n", "1 1>2"),
        (" \n[ ]", ""),
        ("{}", "{}"), (#"[{"name":"a","x":NaN},{"name":"b","x":-Infinity}]"#, "a b"),
        (#"[{"dir":"b","children":["c"]},{"n":1}]"#, #"b/ b>c {"n":1}"#),
    ])
    func everyShapeGivesItsTree(input: String, rows: String) {
        let parsed = Parsed(input)
        #expect(parsed.rows.joined(separator: " ") == rows)
        #expect(parsed.failure == nil)
        #expect(parsed.warnings + parsed.errors == [])
        #expect(Parsed(input, step: 1) == parsed)
    }

    @Test(arguments: [
        ("[\r\n \"é\" \"b\"]", "line 2, column 6: expected ',' or ']', found '\"'"),
        ("[1,]", "line 1, column 4: expected a value, found ']' (JSON allows no comma after the last element)"),
        ("{\"a\" 1}", "line 1, column 6: expected ':', found '1'"),
        ("{a:1}", "line 1, column 2: expected a key in double quotes, found 'a'"),
        ("[1}", "line 1, column 3: expected ',' or ']', found '}'"),
        ("[// c", "line 1, column 2: expected a value, found '/' (JSON has no comments)"),
        ("[01]", "line 1, column 2: expected a value, found '01'"),
        ("[1.]", "line 1, column 2: expected a value, found '1.'"),
        ("[nan]", "line 1, column 2: expected a value, found 'nan'"),
        ("[\"a\n", "line 1, column 4: a line break inside a string must be escaped"),
        ("[\"\\x\"]", #"line 1, column 3: \x is not an escape"#),
        ("[\"\\u12g4\"]", #"line 1, column 3: \u12g4 is not an escape"#),
        ("\r[\"a", "line 2, column 2: the input ends inside this string"),
        ("[[1]", "line 1, column 5: the input ends before the closing ']'"),
        ("[]]", "line 1, column 3: expected a value, found ']'"),
    ])
    func brokenJSONNamesItsLineAndColumn(input: String, failure: String) {
        #expect(Parsed(input, Self.json).failure == failure)
        #expect(Parsed(input, Self.json, step: 1).failure == failure)
    }

    @Test func aWrongGuessSuggestsLines() {
        #expect(Parsed("[[slug]]/page.tsx").failure?.hasSuffix("use --from lines") == true)
        #expect(Parsed("[[slug]]/a", InputSettings(format: .paths)).rows == ["[[slug]]", "[[slug]]>a"])
    }

    @Test func theFileNameSettlesTheFormat() {
        #expect(Parsed("[1,2]", name: "a.JSON").rows == ["1", "2"])
        #expect(Parsed("1\n2", name: "a.jsonl").rows == ["1", "2"])
        #expect(Parsed("[1,2]", name: "a.txt").rows == ["[1,2]"])
    }

    @Test func namedKeysReplaceTheUsualOnes() {
        let settings = InputSettings(keys: RecordKeys(title: "t", children: "c", id: "t", parent: "up"))
        let input = #"[{"t":"b","up":"a","name":"no","items":["no"]},{"t":"a","c":["x"]}]"#
        #expect(Parsed(input, settings).rows == ["a/", "a>b", "a>x"])
        let mistyped = Parsed(#"[{"id":1}]"#, InputSettings(keys: RecordKeys(title: "nmae")))
        #expect(mistyped.warnings == [#"no record has the field "nmae", which --title-key names"#])
    }

    @Test func orphansAndCyclesAreNamedAndNoRowIsLost() {
        let parsed = Parsed(
            """
            {"id":"under","parent":"a"}
            {"id":"a","parent":"b"}
            {"id":"b","parent":"a"}
            {"id":"lost","parent":9}
            {"id":"self","parent":"self"}
            """)
        #expect(parsed.rows == ["lost", "a", "a>under", "a>b", "self"])
        #expect(
            parsed.warnings == [
                "line 4: no row is its parent 9", "line 2: the parents form a cycle: a -> b -> a",
                "line 5: the parents form a cycle: self -> self",
            ])
    }

    @Test func errorsPastTheTenthAreSaidToBeLeftOut() {
        let parsed = Parsed(String(repeating: "{}\nx\n", count: 12))
        #expect(parsed.rows.count == 12 && parsed.errors.dropFirst(10) == ["further errors are not listed"])
    }

    @Test(arguments: ["oops", "404 not found", #"{"name":"#, #"{"name":"cut"#, #"{"name":["#, #"{"name":"x"}}"#, "["])
    func aBadLineCostsNoOther(bad: String) {
        for place in 0...2 {
            var lines = [#"{"name":"a"}"#, #"{"name":"b"}"#]
            lines.insert(bad, at: place)
            let parsed = Parsed(lines.joined(separator: "\r\n"), Self.json)
            #expect(parsed.rows == ["a", "b"] && parsed.failure == nil)
            #expect(parsed.errors.map { $0.prefix(6) } == ["line \(place + 1)"])
            #expect(Parsed(lines.joined(separator: "\r\n"), Self.json, step: 1) == parsed)
        }
    }

    @Test func aRepeatedParentIdKeepsBothRowsAndWarns() {
        let parsed = Parsed(#"[{"id":1,"name":"a"},{"id":"1","name":"b"},{"id":2,"parent":1}]"#)
        #expect(parsed.rows == ["a", "b", "a>2"])
        #expect(parsed.warnings == ["line 1: id 1 is repeated; its children are under the first such row"])
    }

    @Test func halfASurrogatePairIsMarked() {
        let parsed = Parsed(#"["\ud834","b"]"#)
        #expect(parsed.rows.map(\.first) == ["\u{FFFD}", "b"])
    }

    @Test func eachLineIsReadyAsSoonAsItEnds() throws {
        var parser = InputParser(InputSettings())
        try parser.read("{\"name\":\"a\"}\n{\"name\":\"b\"}\n{\"name\":".utf8)
        #expect(try parser.takeRows().entries.map(\.title) == ["a", "b"])
    }

    @Test func deepChainsNeedNoStack() throws {
        let depth = size(short: 2_000, long: 20_000)
        let nested = String(repeating: #"{"id":1,"items":["#, count: depth) + String(repeating: "]}", count: depth)
        let flat = (1...depth).reversed().map { #"{"id":\#($0),"parent":\#($0 - 1)}"# }.joined()
        for input in [nested, flat] {
            var parser = InputParser(InputSettings())
            try parser.read(input.utf8)
            try parser.finish()
            let entries = try parser.takeRows().entries
            #expect(entries.count == depth)
            #expect(entries.dropFirst().map(\.parent) == entries.dropLast().map(\.id))
        }
    }
}
