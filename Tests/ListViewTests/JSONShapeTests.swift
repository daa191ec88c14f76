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
        (#"{"disks":[{"name":"a","children":[{"name":"b"}]}]}"#, "a/ | a>b"),
        (#"{"data":[{"name":"a"}],"n":1}"#, #"a ! the rows are those of "data"; to see "n" too, use --from data"#),
        (#"{"a":[{"name":"x"}],"b":[{"name":"y"}]}"#, #"a | a>0 | a>0>name: "x" | b | b>0 | b>0>name: "y""#),
        (#"[["a",1],[]]"#, #"0 | 0>0: "a" | 0>1: 1 | 1: []"#), (#"{"id":1}"#, "id: 1"),
        (#"{"name":"app","team":[{"name":"a"}]}"#, #"name: "app" | team | team>0 | team>0>name: "a""#),
        (#"{"name":"a","x":{}} {"name":"b","x":{}}"#, "a | b"), (#"["a",null]"#, "a | null"),
        (#"[{"name":"a"}] [{"name":"b"}]"#, "a | b"),
    ])
    func ordinaryJSONGivesAWholeAnswer(input: String, expected: String) {
        #expect(rows(input) == expected)
    }

    @Test func aTableHasEveryFieldOfEveryRecord() {
        let input = #"""
            {"n": 1, "labels": [{"name": "x"}], "user": {"login": "\u00e9"}}
            {"text": null,
             "n": "two", "user": {}}
            7
            """#
        #expect(
            Parsed(input).table == [
                "n|labels|user|user.login|text|value", #"1|[{"name": "x"}]|{"login": "\u00e9"}|é||"#, "two||{}|||",
                "|||||7",
            ])
    }

    @Test func pathsMayBeDotted() {
        let keys = RecordKeys(title: "meta.name", children: "spec.parts", id: "meta.uid", parent: "meta.owner.uid")
        let input = """
            {"v":[0,{"a.b":[{"name":"no","meta":{"name":"y","owner":{"uid":1}}},
            {"meta.name":"x","meta":{"uid":1},"spec":{"parts":["z"]}}]}],"w":{"name":"no"}}
            """
        #expect(rows(input, InputSettings(keys: keys, root: ".v.1.a.b")) == "x/ | x>y | x>z")
        #expect(rows(input, InputSettings(format: .data, root: "w")) == #"name: "no""#)
        #expect(
            rows(input, InputSettings(root: "v.2"))
                == #" ! there is no value at "v.2", which --root names"#)
        #expect(rows(input, InputSettings(root: "w.x")).hasSuffix(#"(it could go on with "name")"#))
    }

    @Test func whatNamedFieldsLeaveOutIsReported() {
        #expect(
            rows(#"{"a":["x"]} {"b":["y"]} 3"#, InputSettings(root: "a"))
                == #"x ! 2 of the 3 documents had no value at "a""#)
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
