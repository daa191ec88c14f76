import TestSupport
import Testing

/// Records through the command, as a script gets them.
@Suite struct TableTests {
    static let files = """
        printf 'Item,Unit price,Sold,Zip\\ntea,1.50,2024-03-07,007\\n"jam, red",12,2024-04-21,10\\n=1+1,-0.10,2024-03-30,\\n' >s.csv
        printf '{"id": 1, "who": {"login": "ada"}, "ms": 9.0}\\n{"id": 2, "parent": 1, "ms": 10, "tags": ["x"]}\\n' >l.jsonl
        """

    func run(_ script: String) throws -> Workspace.Result { try Workspace(Self.files).run(script) }

    @Test(arguments: [
        ("listview s.csv --fields zip,item", "Zip  Item\n007  tea\n10   jam, red\n     =1+1\n"),
        (
            "listview s.csv --where 'unit_price>1' --sort-by '-Unit price' --format plain",
            "\"jam, red\",12,2024-04-21,10\ntea,1.50,2024-03-07,007\n"
        ),
        (
            "listview s.csv --where sold:2024-03-30 --format csv",
            "Item,Unit price,Sold,Zip\r\n\"'=1+1\",-0.10,2024-03-30,\r\n"
        ),
        ("listview s.csv --search 1.50 --format tsv", "Item\tUnit price\tSold\tZip\ntea\t1.50\t2024-03-07\t007\n"),
        (
            "listview s.csv --where item:tea --format jsonl",
            #"{"Item":"tea","Unit price":1.50,"Sold":"2024-03-07","Zip":"007"}"# + "\n"
        ),
        (
            "listview s.csv --group sold:month --sum unit_price --format tsv",
            "Sold (month)\tCount\tUnit price\n2024-03\t2\t1.4\n2024-04\t1\t12\n"
        ),
        ("listview l.jsonl --format jsonl | cmp - l.jsonl", ""),
        (
            "listview l.jsonl --where 'ms>9' --fields id,tags,who.login --format jsonl",
            #"{"id":2,"tags":["x"],"who.login":null}"# + "\n"
        ),
        ("listview l.jsonl --where who.login:ada --fields ms --format csv", "ms\r\n9.0\r\n"),
        ("listview l.jsonl --fields id --sum ms --style ascii", "     id  ms\n-     1  19\n`--   2  10\n  Total  19\n"),
        ("printf 'a\\tb\\n1,5\\t1.200\\n' | listview --from tsv --format csv", "a,b\r\n1.5,1200.0\r\n"),
        (
            "listview s.csv --group zip --sum unit_price --style ascii | head -n 2",
            "  Zip      Unit price\n+ 007 (1)         1.5\n"
        ),
        ("listview s.csv --format html | grep -c 'Unit price: 1.50'", "1\n"),
    ])
    func prints(script: String, output: String) throws {
        #expect(try run(script) == Workspace.Result(output: output))
    }

    /// Each column is in the order of what it means, and comes out as a program would have it.
    @Test(arguments: [
        ("1,234.5;-7;20", "-7 20 1234.5"), ("1.234,5;-7;20,25", "-7 20.25 1234.5"), ("1\u{A0}234,5;3", "3 1234.5"),
        ("$1,200.00;($5.00);−2;9-", "-9 -5.00 -2 1200.00"), ("1e3;+5;.5;12%", "0.5 5.0 12 1e3"),
        ("9007199254740993.1;9007199254740993.02", "9007199254740993.02 9007199254740993.1"),
        ("10;007;9", #""007" "10" "9""#), ("192.168.100.200;10.100.100.100", #""10.100.100.100" "192.168.100.200""#),
        ("13/1/2024;2/2/2023", #""2/2/2023" "13/1/2024""#), ("1/13/24;2/2/23", #""2/2/23" "1/13/24""#),
        ("1.2.2024;2.1.2024", #""2.1.2024" "1.2.2024""#), ("Mar 1, 2024;2 Feb 2024", #""2 Feb 2024" "Mar 1, 2024""#),
        ("2024-01-01 9:00 PM;2024-01-01T23:00+05:00", #""2024-01-01T23:00+05:00" "2024-01-01 9:00 PM""#),
    ])
    func aColumnIsReadAsItWasMeant(cells: String, sorted: String) throws {
        let lines = cells.replacing(";", with: "\n")
        let result = try run("printf 'v\\n%s' '\(lines)' | listview --from tsv --sort-by v --format jsonl")
        #expect(
            result.output.split(separator: "\n").map { $0.dropFirst(5).dropLast() }.joined(separator: " ") == sorted)
        #expect(result.errors == "")
    }

    @Test(arguments: [
        ("3/4/2024 1/5/2024", "--dates dmy", "3/4/2024\n1/5/2024\n", #""3/4/2024" on line 2 can be read two ways"#),
        ("1,234 2", "--decimal comma", "1,234\n2\n", #""1,234" on line 2 can be read two ways"#),
        ("10 n/a 9", "", "", #""v" is compared as text, as line 3 has "n/a""#),
    ])
    func whatCannotBeToldIsSaid(cells: String, fix: String, sorted: String, doubt: String) throws {
        let command = "printf '%s\\n' v \(cells) | listview --from tsv --format plain"
        #expect(try run(command).errors == "")
        #expect(try run(command + " --sort-by v").errors.contains(doubt))
        if !fix.isEmpty { #expect(try run("\(command) --sort-by v \(fix)") == Workspace.Result(output: sorted)) }
    }

    @Test(arguments: [
        ("listview s.csv --fields itme", "there is no field 'itme'; did you mean 'Item'?"),
        ("listview s.csv --where 'sold>soon'", "must be a day of the calendar"),
        ("listview s.csv --sum item", "--sum needs numbers"), ("echo a | listview --where a:b", "need records"),
        ("listview . --format csv", "need records"),
    ])
    func mistakesAreExplained(script: String, message: String) throws {
        let result = try run(script)
        #expect(result.status == 2 && result.output == "" && result.errors.contains(message), "\(result)")
    }

    @Test(.enabled(if: Program.exists("python3"), "needs python3"))
    func cellsAgreeWithAnotherParser() throws {
        let workspace = try Workspace()
        try #"""
        import csv, io, json, random, subprocess
        dice = random.Random(1)
        def text(): return "x" + "".join(dice.choice('ab,;|"\n\t é') for _ in range(dice.randint(0, 5))) + "y"
        for separator in ",;\t":
            rows = [{name: text() for name in "abc"} for _ in range(4000)]
            file = io.StringIO()
            writer = csv.DictWriter(file, "abc", delimiter=separator)
            writer.writeheader()
            writer.writerows(rows)
            lines = subprocess.check_output("listview --from csv --format jsonl".split(), input=file.getvalue().encode())
            print([json.loads(line) for line in lines.splitlines()] == rows)
        """#.write(toFile: workspace.root.path + "/check.py", atomically: false, encoding: .utf8)
        #expect(try workspace.run("python3 ../check.py") == Workspace.Result(output: "True\nTrue\nTrue\n"))
    }
}
