import ListKit
import ListKitTesting
import TestSupport

extension Benchmark {
    static let fuzzyRank: Benchmark = Benchmark("fuzzy-rank") {
        guard let contest = Contest(needs: "fzf") else { return [] }
        let library = contest.folder.answer(of: "cd /usr/lib && find python3* -type f | LC_ALL=C sort").split(
            separator: "\n")
        check(!library.isEmpty, "Python's library is not in /usr/lib")
        let paths = (0..<1_000_000).map { "host\($0 / library.count)/\(library[$0 % library.count])" }
        let file = contest.folder.write("lines", lines: paths)
        return ["jsondec", "test", "py"].map { text in
            let count = paths.count { path in
                path.lowercased().utf8.reduce(text.utf8[...]) { $0.dropFirst($0.first == $1 ? 1 : 0) }.isEmpty
            }
            let times = contest.time([
                (Program([contest.listview, "--fuzzy", "--search", text], input: file), count),
                (Program(["fzf", "--filter", text], input: file), count),
            ])
            let work = "Rank 1M real paths by \(text), \(Unit.digits(Double(count) / 10_000))% match"
            return Comparison(work, times[0], against: "fzf --filter", times[1], goal: .timesBetter(2))
        }
    }

    static let fuzzyLetter: Benchmark = Benchmark("fuzzy-letter") {
        let list = ListService(values: (0..<1_000_000).map(Contest.path), options: ListOptions(matcher: .fuzzy))
        func time(typing text: String) -> Samples {
            Samples.time(rounds: 5, setUp: { list.search(String(text.dropLast())) }, { list.search(text) })
        }
        // Every path holds the first text's letters, so nothing narrows. The second leaves two fifths, and then a tenth.
        return [("f", "fi"), ("7", "77")].map { first, second in
            Comparison(
                "One more letter, 1M paths: \(second)", time(typing: second), against: "the first letter",
                time(typing: first),
                goal: .within(1))
        }
    }

    static let fuzzyFirst: Benchmark = Benchmark("fuzzy-first") {
        guard let contest = Contest(needs: "fzf") else { return [] }
        let paths = contest.folder.answer(of: "cd /usr && find * -type f | LC_ALL=C sort").split(separator: "\n").map(
            String.init)
        let file = contest.folder.write("paths", lines: paths)
        var dice = SeededGenerator(1)
        let trials = (0..<1_000).map { number in
            let path = paths[dice.below(paths.count)]
            return (path: path, text: abbreviation(of: path, style: number % 5, using: &dice))
        }
        let list = ListService(values: paths, options: ListOptions(matcher: .fuzzy))
        let ours = trials.count { path, text in
            list.search(text)
            return list.snapshot.rows.first?.title != path
        }
        let texts = contest.folder.write("texts", lines: trials.map(\.text))
        return ["fzf", "fzf --scheme=path"].map { fzf in
            let script =
                #"while read -r text; do echo "$(\#(fzf) --filter "$text" <\#(file) | head -1)"; done <\#(texts)"#
            let firsts = contest.folder.answer(of: script).split(separator: "\n", omittingEmptySubsequences: false)
            check(firsts.count == trials.count, "fzf answered \(firsts.count) of the texts")
            let theirs = zip(trials, firsts).count { $0.path != $1 }
            return Comparison(
                "Misses in 1,000 abbreviations, \(paths.count / 1_000)k files", Samples([Double(ours)]), against: fzf,
                Samples([Double(theirs)]), goal: .within(1), unit: .count)
        }
    }

    /// What a person might type for a path, in one of five ways. It has only lower-case letters, digits and spaces.
    private static func abbreviation(of path: String, style: Int, using dice: inout SeededGenerator) -> String {
        let parts = path.lowercased().split(separator: "/").map {
            $0.split { !$0.isASCII || !($0.isLetter || $0.isNumber) }
        }
        let words = parts.last ?? []
        let name = words.joined()
        func start(of letters: some Sequence<Character>, _ length: ClosedRange<Int>) -> String {
            String(letters.prefix(Int.random(in: length, using: &dice)))
        }
        let parent = parts.dropLast().last?.joined().map(String.init).joined() ?? ""
        let ancestor = dice.pick(Array(parts.dropLast(2)))?.joined().map(String.init).joined() ?? ""
        return switch style {
        // For python3/json/decoder.py: pyjsondec, decoder, jsodcdrpy, "decod json" and jsdecpy.
        case 0: start(of: ancestor, 2...4) + start(of: parent, 2...4) + start(of: name, 3...6)
        case 1: start(of: name, 6...14)
        case 2:
            start(of: parent, 2...4)
                + start(of: name.prefix(1) + name.dropFirst().filter { !"aeiou".contains($0) }, 5...9)
        case 3: start(of: name, 4...10) + " " + start(of: parent, 3...6)
        default: start(of: parent, 2...3) + words.prefix(5).map { start(of: $0, 2...3) }.joined()
        }
    }
}
