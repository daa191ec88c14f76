import ListKitTesting
import TestSupport

// `listview` as a whole process, beside the tools that it resembles. Output goes to a file, and is checked.
extension Benchmark {
    static let listviewPrint: Benchmark = Benchmark("listview-print") {
        guard let contest = Contest(needs: "tree") else { return [] }
        var dice = SeededGenerator(1)
        let orders: [(name: String, numbers: [Int])] = [
            ("", Array(0..<1_000_000)), (", shuffled", (0..<1_000_000).shuffled(using: &dice)),
        ]
        return orders.flatMap { name, numbers -> [Comparison] in
            let file = contest.folder.write("paths", lines: numbers.lazy.map(Contest.path))
            let ours = Program([contest.listview, file])
            let tree = Program(["tree", "--noreport", "--fromfile", file])
            // `tree` also prints the name of the file.
            let times = contest.time([(ours, 1_111_110), (tree, 1_111_111)])
            let work = "Print 1M paths\(name)"
            var rows = [
                Comparison(work, times[0], against: "tree --fromfile", times[1], goal: .timesBetter(2))
            ]
            if let used = contest.peakMemory(of: ours), let theirs = contest.peakMemory(of: tree) {
                rows.append(
                    Comparison(
                        "\(work): memory", used, against: "tree --fromfile", theirs, goal: .within(1), unit: .bytes))
            }
            return rows
        }
    }

    static let listviewFilter: Benchmark = Benchmark("listview-filter") {
        guard let contest = Contest(needs: "fzf") else { return [] }
        let file = contest.folder.write("lines", lines: (0..<1_000_000).lazy.map(Contest.path))
        // 777 is in 0.4% of the numbers, and a 7 is in 34% of the runs of four digits that name the folders.
        return [("777", 3_700), ("dir_7", 343_900)].flatMap { text, count -> [Comparison] in
            let times = contest.time([
                (
                    Program([contest.listview, "--from", "lines", "--format", "plain", "--search", text], input: file),
                    count
                ),
                (Program(["fzf", "-e", "--filter", text], input: file), count),
                (Program(["grep", "-iF", text], input: file), count),
            ])
            let work = "Filter 1M lines, \(Unit.digits(Double(count) / 10_000))% match"
            return [
                Comparison(work, times[0], against: "fzf -e --filter", times[1], goal: .timesBetter(1)),
                Comparison(work, times[0], against: "grep -iF", times[2]),
            ]
        }
    }

    static let listviewTable: Benchmark = Benchmark("listview-table") {
        guard let contest = Contest(needs: "mlr") else { return [] }
        var dice = SeededGenerator(1)
        let sizes = (0..<1_000_000).map { _ in dice.below(20_000) }
        let lines = sizes.enumerated().map { number, size in
            let day = "2024-0\(1 + number % 9)-\(10 + number % 19)"
            return
                "\(number),\(Contest.path(number)),kind\(number % 7),\(size),\(size % 997).\(10 + number % 90),\(day)"
        }
        let file = contest.folder.write("files.csv", lines: ["id,name,kind,size,price,day"] + lines)
        let ours = Program([contest.listview, file, "--where", "size>9000", "--sort-by", "-price", "--format", "csv"])
        let miller = Program(["mlr", "--csv", "filter", "$size > 9000", "then", "sort", "-nr", "price", file])
        let count = 1 + sizes.count { $0 > 9_000 }
        let times = contest.time([(ours, count), (miller, count)])
        let work = "Filter, sort and print a CSV of 1M rows"
        var rows = [Comparison(work, times[0], against: "mlr", times[1], goal: .timesBetter(3))]
        if let used = contest.peakMemory(of: ours), let theirs = contest.peakMemory(of: miller) {
            rows.append(
                Comparison("\(work): memory", used, against: "mlr", theirs, goal: .timesBetter(3), unit: .bytes))
        }
        return rows
    }

    static let listviewStart: Benchmark = Benchmark("listview-start") {
        guard let contest = Contest(needs: "tree") else { return [] }
        let file = contest.folder.write("paths", lines: (0..<10).map(Contest.path))
        // A shell repeats each, as `Process` itself takes longer to start a program than `tree` takes to run.
        let starts = 100
        func repeated(_ command: [String], lines: Int) -> (command: Program, lines: Int) {
            (Program(["sh", "-c", #"for _ in $(seq \#(starts)); do "$@"; done"#, "sh"] + command), lines * starts)
        }
        let times = contest.time([
            repeated([contest.listview, file], lines: 15),
            repeated(["tree", "--noreport", "--fromfile", file], lines: 16),
            repeated([contest.listview, "--version"], lines: 1),
        ]).map { Samples($0.values.map { $0 / Double(starts) }) }
        return [
            Comparison("Start, and print 10 paths", times[0], against: "tree --fromfile", times[1], goal: .within(3)),
            Comparison("Start, and print 10 paths", times[0], against: "listview --version", times[2]),
        ]
    }
}
