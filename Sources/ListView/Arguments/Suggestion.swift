/// Guesses which word was meant.
enum Suggestion {
    /// What other tools call the same options.
    private static let synonyms: [String: String] = [
        "filter": "--search", "query": "--search", "L": "--depth", "level": "--depth", "maxdepth": "--depth",
        "max-depth": "--depth", "delimiter": "--separator", "0": "--print0", "z": "--print0", "null": "--print0",
        "json": "--format jsonl", "csv": "--format csv", "columns": "--fields", "group-by": "--group",
        "html": "--format html", "plain": "--format plain", "ascii": "--style ascii",
        "no-color": "--color never", "m": "--multi", "v": "--version", "V": "--version",
    ]

    /// The end of an error message that offers the nearest word, or nothing if none is near.
    static func phrase(for typed: String, among words: [String]) -> String {
        nearest(to: typed, among: words).map { "; did you mean '\($0)'?" } ?? ""
    }

    private static func nearest(to typed: String, among words: [String]) -> String? {
        if typed.hasPrefix("-"), let known = synonyms[String(typed.drop { $0 == "-" })],
            words.contains(where: known.hasPrefix)
        {
            return known
        }
        let stem = stem(of: typed)
        guard (2...40).contains(stem.count) else { return nil }
        let scores = words.map(Self.stem).map { $0.starts(with: stem) ? 0 : distance($0, stem) }
        guard let best = scores.min(), best <= (stem.count > 4 ? 2 : 1) else { return nil }
        return scores.firstIndex(of: best).map { words[$0] }
    }

    private static func stem(of word: String) -> [UInt8] {
        word.utf8.drop { $0 == UInt8(ascii: "-") }.map(\.lowercased)
    }

    /// The fewest insertions, deletions, substitutions and swaps of neighbours that turn one word into the other.
    private static func distance(_ left: [UInt8], _ right: [UInt8]) -> Int {
        var table = [Array(0...right.count)]
        for (i, letter) in left.enumerated() {
            var row = [i + 1]
            for (j, other) in right.enumerated() {
                var cost = min(table[i][j] + (letter == other ? 0 : 1), table[i][j + 1] + 1, row[j] + 1)
                if i > 0, j > 0, letter == right[j - 1], other == left[i - 1] {
                    cost = min(cost, table[i - 1][j - 1] + 1)
                }
                row.append(cost)
            }
            table.append(row)
        }
        return table[left.count][right.count]
    }
}
