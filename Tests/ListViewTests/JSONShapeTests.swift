import Foundation
import TestSupport
import Testing

@testable import ListView

/// JSON that is not a plain list of rows.
@Suite struct JSONShapeTests {
    private func rows(_ input: String, _ settings: InputSettings = InputSettings(), name: String = "") -> String {
        let parsed = Parsed(input, settings, name: name)
        #expect(Parsed(input, settings, name: name, step: 1) == parsed)
        return
            ([parsed.rows.joined(separator: " | ")] + parsed.warnings + parsed.errors
            + [parsed.failure].compactMap { $0 })
            .joined(separator: " ! ")
    }

    @Test(arguments: [
        (
            #"{"a":{"b":[1,"x",null,[]],"":{}},"a":true}"#,
            #"a | a>b | a>b>0: 1 | a>b>1: "x" | a>b>2: null | a>b>3: [] | a>"": {} | a: true"#
        ),
        ("[]", "[]"), (#""text""#, #""text""#), ("-0.10E+2", "-0.10E+2"), ("[[]] 2 {}", "0 | 0>0: [] | 1: 2 | 2: {}"),
    ])
    func dataLeavesNothingOut(input: String, expected: String) {
        #expect(rows(input, InputSettings(format: .data)) == expected)
    }

    @Test(arguments: [
        (#"{"total":1,"disks":[{"name":"a","children":[{"name":"b"}]}],"n":1}"#, "a/ | a>b"),
        (#"{"data":[{"name":"a"}],"errors":["x"]}"#, #"a ! only "data" is shown; to see all, use --from data"#),
        (#"{"items":[],"data":[{"name":"a"}]}"#, "a"), (#"{"type":"report","rows":[{"name":"a"}]}"#, "a"),
        (#"{"data":[{"name":"a"}]} {"data":[{"name":"b"}]}"#, "a | b"),
        (#"{"a":[{"name":"x"}],"b":[{"name":"y"}]}"#, #"a | a>0 | a>0>name: "x" | b | b>0 | b>0>name: "y""#),
        (#"[["a",1],[]]"#, #"0 | 0>0: "a" | 0>1: 1 | 1: []"#), (#"{"size":1}"#, "size: 1"),
        (#"{"name":"app","scripts":{}}"#, "app ! this object has nested values; to see them, use --from data"),
        (#"{"name":"a","x":{}} {"name":"b","x":{}}"#, "a | b"),
        (#"[{"id":1,"name":"fork","parent":{"id":2}},{"id":3,"parent":{"id":1}}]"#, "fork | fork>3"),
        (#"["a",null]"#, "a ! line 1, column 6: null and {} are not rows; to see them, use --from data"),
    ])
    func ordinaryJSONGivesAWholeAnswer(input: String, expected: String) {
        #expect(rows(input) == expected)
    }

    @Test(arguments: [
        #"[{"name":"a"},{"dir":"b","children":["c"]}]"#, #"{"dir":"b","children":["a"]} {"dir":"d","children":["c"]}"#,
        #"{"data":[{"name":"a"},{"dir":"b","c":1}]}"#,
        #"{"name":"a","children":[{"error":"x","dir":"b","children":["c"]}]}"#,
    ])
    func anUntitledRowTurnsAllToDataAndSaysWhy(input: String) {
        let shown = rows(input)
        #expect(shown.contains(#">dir: "b""#) && shown.contains(#": "a""#) && !shown.hasPrefix("a |"))
        #expect(shown.contains("so the input is shown as data; choose a field with --title-key"))
    }

    @Test func aLoneObjectIsDataInAFileOrTheBrowser() {
        let input = #"{"name":"app","needs":{"pad":"1"}}"#
        let data = #"name: "app" | needs | needs>pad: "1""#
        #expect(rows(input, name: "package.json") == data && rows(input, InputSettings(isBrowsed: true)) == data)
        #expect(rows(input, InputSettings(keys: JSONKeys(title: "name")), name: "package.json") == "app")
    }

    @Test func pathsMayBeDotted() {
        let keys = JSONKeys(title: "meta.name", children: "spec.parts", id: "meta.uid", parent: "meta.owner.uid")
        let input = """
            {"v":[0,{"a.b":[{"name":"no","meta":{"name":"y","owner":{"uid":1}}},
            {"meta.name":"x","meta":{"uid":1},"spec":{"parts":["z"]}}]}],"w":{"name":"no"}}
            """
        #expect(rows(input, InputSettings(keys: keys, root: ".v.1.a.b")) == "x/ | x>y | x>z")
        #expect(rows(input, InputSettings(format: .data, root: "w")) == #"name: "no""#)
        #expect(
            rows(input, InputSettings(root: "v.2"))
                == #" ! there is no value at "v.2", which --root names ("v" has "0", "1")"#)
        #expect(rows(#"[{"size":1}]"#, InputSettings(keys: keys)).hasSuffix(#"--children-key (it has "size")"#))
    }

    @Test func whatNamedFieldsLeaveOutIsReported() {
        #expect(
            rows(#"{"a":["x"]} {"b":["y"]} 3"#, InputSettings(root: "a"))
                == #"x ! only 1 of the 3 documents had a value at "a""#)
        #expect(
            rows(#"[{"name":"a"},{"children":["b"]}]"#, InputSettings(keys: JSONKeys(title: "name")))
                == "a | b ! line 1, column 15: this parent has no title, so its children are at the top level")
    }

    @Test(.enabled(if: runsLong, "needs LISTKIT_LONG=1"))
    func rowsThatWereStoredGiveWayToData() throws {
        let workspace = try Workspace(#"{ echo [; seq 20000 | sed 's/.*/{"name":"n&"},/'; echo '{"size":7}]'; } >big"#)
        let result = try workspace.run(
            "listview big --format plain >all; wc -l <all; sed -n '2p;$p' all; listview big --fuzzy --search 'size 7'")
        #expect(result.output == "40002\n0/name\n20000/size\n20000/size\n")
    }

    /// Each value that Python finds in a file is a row, in order, with its key and its text.
    @Test(.enabled(if: Program.exists("python3"), "needs python3"))
    func dataAgreesWithAnotherParser() throws {
        let workspace = try Workspace()
        try #"""
        import json, random, subprocess
        dice = random.Random(1)
        def text(): return "".join(dice.choice('ab/ "\\é😀') for _ in range(dice.randint(1, 4)))
        def value(depth):
            kind = dice.randrange(6 if depth else 4)
            if kind < 4: return [None, True, dice.randint(-9, 9), text()][kind]
            items = [value(depth - 1) for _ in range(dice.randrange(4))]
            return items if kind == 4 else {text(): item for item in items}
        def rows(node, depth):
            for key, item in node.items() if isinstance(node, dict) else enumerate(node):
                is_parent = isinstance(item, (dict, list)) and item
                shown = f'"{item}"' if isinstance(item, str) else json.dumps(item)
                yield [depth, str(key) if is_parent else f"{key}: {shown}"]
                if is_parent: yield from rows(item, depth + 1)
        document = [value(4) for _ in range(400)]
        command = "listview --from data --format json".split()
        screen = json.loads(subprocess.check_output(command, input=json.dumps(document).encode()))
        print(len(screen["rows"]) > 500, [[row["depth"], row["title"]] for row in screen["rows"]] == list(rows(document, 0)))
        """#.write(toFile: workspace.root.path + "/check.py", atomically: false, encoding: .utf8)
        #expect(try workspace.run("python3 ../check.py") == Workspace.Result(output: "True True\n"))
    }
}
