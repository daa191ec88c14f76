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
        (
            "printf 'a\\tb\\n1,5\\t1.200\\n' | listview --from tsv --decimal comma --format csv",
            "a,b\r\n\"1,5\",1.200\r\n"
        ),
        ("printf 'a;b\\n-1,5;x\\n' | listview --from csv --format csv", "a,b\r\n\"-1,5\",\"x\"\r\n"),
        ("printf 'a;b\\n1,5;1.200\\n' | listview --from csv --format jsonl", #"{"a":1.5,"b":1200}"# + "\n"),
        ("printf 'a,b\\n5%%,1E5\\n' | listview --from csv --format tsv", "a\tb\n5%\t1E5\n"),
        ("printf ',b\\n0,x\\n' | listview --from csv --format csv", "column_1,b\r\n0,x\r\n"),
        (
            "printf 'ann,30\\nbob,40\\n' | listview --from csv --no-heading --fields column_2",
            "column_2\n      30\n      40\n"
        ),
        (
            "printf 'k,count\\na,5\\na,NA\\na,6\\n' | listview --from csv --group k --sum count --format jsonl",
            #"{"k":"a","count":3,"count_2":11}"# + "\n"
        ),
        (
            #"echo '{"id":1,"items":[{"sku":"x"}]}' | listview --format jsonl"#,
            #"{"id":1,"items":[{"sku":"x"}]}"# + "\n"
        ),
        (
            #"echo '{"name":"o","items":[{"name":"x"}]}' | listview --format jsonl --children-key ''"#,
            #"{"name":"o","items":[{"name":"x"}]}"# + "\n"
        ),
        (
            "listview s.csv --group zip --sum unit_price --style ascii | head -n 2",
            "  Zip         Unit price\n+ 007 (1)            1.5\n"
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
        #expect(result.errors == "" || result.errors.contains("is read with a decimal comma"))
    }

    @Test(arguments: [
        ("b>1.000", "A"), ("b:999,99", "B"), ("b!=999,99", "A C D"), ("b:5,0..999,99", "B C"), ("b<999.5", "C"),
        ("b:5 b:999,99", "B C"), ("no:b", "D"), ("d>=13.4.2024", "A B"), ("d:2024-04-12", "C"),
    ])
    func aFilterIsReadAsTheCellsAre(filter: String, names: String) throws {
        let file = "n;b;d\\nA;1.234,50;13.04.2024\\nB;999,99;1.5.2024\\nC;5,00;12.04.2024\\nD;N/A;-\\n"
        let result = try run("printf '\(file)' | listview --from csv --where '\(filter)' --fields n --format tsv")
        #expect(result == Workspace.Result(output: "n\n" + names.replacing(" ", with: "\n") + "\n"))
    }

    @Test(arguments: [
        ("a,b\\nx,5\\nTotal,5", "--from csv --sum b", "line 3 looks like totals"),
        ("a,b\\nx,$5\\ny,€7", "--from csv --sum b", #"compared as text, as line 3 has "€7""#),
        ("a,b\\nx,2\\ny,\"2,2\"", "--from csv --format jsonl", #"a decimal comma, as line 3 has "2,2""#),
        ("a\\tb\\n1\\t\"x\\n2\\ty\"", "--from tsv", "line 2: quotes join 2 lines"),
        (#"{"name":"o","items":[{"name":"x"}]}"#, "--format jsonl", #""items" are rows beneath their record"#),
    ])
    func aReadingThatMayMisleadIsNamed(input: String, options: String, message: String) throws {
        #expect(try run("printf '\(input)' | listview \(options)").errors.contains(message))
    }

    @Test(arguments: [
        ("3/4/2024 1/5/2024", "--dates dmy", "3/4/2024\n1/5/2024\n", #""3/4/2024" on line 2 can be read two ways"#),
        ("1,234 2", "--decimal comma", "1,234\n2\n", #""1,234" on line 2 can be read two ways"#),
        ("10 few 9", "", "", #""v" is compared as text, as line 3 has "few""#),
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
            rows = [{name: text() for name in "abc"} for _ in range(\#(size(short: 400, long: 4_000)))]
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
