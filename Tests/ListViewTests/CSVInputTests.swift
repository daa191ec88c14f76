import Testing

@testable import ListView

@Suite struct CSVInputTests {
    func parse(_ text: String, _ limits: Limits = Limits()) -> Parsed {
        let settings = InputSettings(format: .csv, limits: limits)
        let parsed = Parsed(text, settings)
        #expect(Parsed(text, settings, step: 1) == parsed)
        return parsed
    }

    @Test(arguments: [
        "a,b\n1,x y\n2,\n", "\u{FEFF}a;b\r\n1;x y\r\n2;", "a\tb\r1\tx y\r2\t\r", "a|b\n1|x y\n2|\n",
        "\"a\",\"b\"\n\"1\",\"x y\"\n\"2\",\"\"\n", "a , b \n1, \"x y\" \n2, \n", "a,b,\n1,x y,\n\n  \n2,,\n,,\n,,\n",
        "sep=;\na;b\n1;x y\n2;\n",
    ])
    func everyWayOfSavingATableGivesTheSameCells(text: String) {
        let parsed = parse(text)
        #expect(parsed.table == ["a|b", "1|x y", "2|"] && parsed.warnings + parsed.errors == [])
    }

    @Test func theLineThatNamesTheSeparatorIsNoRecordEvenWithNoHeading() {
        var settings = InputSettings(format: .csv, limits: Limits())
        settings.hasHeading = false
        #expect(Parsed("sep=;\nx;y\n", settings).table.dropFirst() == ["x|y"])
    }

    @Test func onlyALineThatJustNamesTheSeparatorIsSkippedInSilence() {
        #expect(parse("sep=1,oct=2\nx,y\n").table == ["sep=1|oct=2", "x|y"])
        #expect(parse("sep=;;\na;b\n1;2\n").table == ["a|b", "1|2"])
        #expect(
            parse("sep=;\nsep=9\na;b\n1;2\n").warnings == ["line 2 is above the heading, and is left out: sep=9"])
    }

    @Test func aTableIsTheSameHoweverSlowlyItArrives() {
        let titles = "Report\nMarch\nNorth\nDraft\nUnchecked\n"
        let records = String(repeating: "1;2\n", count: 9)
        #expect(parse(titles + "a;b\n" + records).table.first == "a|b")
    }

    @Test func aReaderWhoIsWatchingWaitsForOnlyFiveRows() throws {
        var parser = InputParser(InputSettings(format: .csv, wantsRowsEarly: true))
        try parser.read("a\n1\n2\n3\n4\n".utf8)
        #expect(try parser.takeRows().entries.count == 4)
    }

    @Test func theFirstRowsTogetherMayBeLongerThanOneMayBe() {
        let parsed = parse("name,n\nAda,1\nBob,2\nCy,3\n", Limits(lineLength: 10))
        #expect(parsed.failure == nil && parsed.table == ["name|n", "Ada|1", "Bob|2", "Cy|3"])
    }

    @Test func quotesHoldAnything() {
        let parsed = parse("a,b\n\"x,\"\"y\"\"\nz\",12\" nail\n\"big\" one,2\n3\n")
        #expect(parsed.table == ["a|b", "x,\"y\"\nz|12\" nail", "\"big\" one|2", "3|"])
        #expect(parsed.warnings == ["line 5 has 1 of 2 cells"])
    }

    @Test(arguments: [
        ("Sales,,\n,,\na,b,c\n1,2,3\n", "a|b|c 1|2|3", "line 1 is above the heading, and is left out: Sales,,"),
        ("a,b\n1,2,3\n4,5\n", "a|b| 1|2|3 4|5|", "line 2 has 3 of 2 cells"),
        ("a,b,c\nx,y,1\nTotal,,1\n", "a|b|c x|y|1 Total||1", "line 3 looks like totals, but is counted as a record"),
        ("a,b\n1,2\na,b\n3,4\n", "a|b 1|2 3|4", "line 3 repeats the heading, and is left out"),
        ("a,a\n1,2\n", "a|a 1|2", "line 1: the heading \"a\" is repeated, so its field has a number"),
        ("a,b\n1,\"x\n2,y\n", "a|b 1|\"x 2|y", "line 2: a quote is not closed, so it is shown as it stands"),
        ("a,b\n1,\"x\n2,\"y\"\n", "a|b 1|\"x 2|y", "line 2: a quote is not closed, so it is shown as it stands"),
    ])
    func whatIsOddIsSaidWithItsLine(text: String, cells: String, message: String) {
        let parsed = parse(text)
        #expect(parsed.table.joined(separator: " ") == cells && parsed.warnings + parsed.errors == [message])
    }

    @Test func aFirstRowOfNumbersIsARecord() {
        #expect(parse("1,2024-01-02\n2,2024-01-03\n").table == ["|", "1|2024-01-02", "2|2024-01-03"])
    }

    @Test func recordsThatNameTheirParentAreATree() {
        #expect(parse("id,parent,name\n2,1,Pear\n1,,Fruit\n").rows == ["Fruit", "Fruit>Pear"])
        #expect(parse("pupil,parent\nAda,Anne\n").rows == ["Ada,Anne"])
    }

    @Test func limitsAreRefusedByName() {
        #expect(parse("a,b,c\n", Limits(columns: 2)).failure == "line 1: over the column limit of 2")
        #expect(
            Parsed(#"[{"a":1,"b":{"x":2},"c":3}]"#, InputSettings(limits: Limits(columns: 2))).failure?.contains(
                "column limit") == true)
        #expect(parse("a\n1\n2\n3\n", Limits(rows: 2)).failure == "line 3: over the row limit of 2")
        #expect(
            parse("a\n\"" + String(repeating: "x\n", count: 20), Limits(lineLength: 30)).failure?.contains("quote")
                == true)
    }
}
