import ListKit

/// Compares a column's text with one of the reader's as a list does in memory, without case or accents. It needs no
/// function that the database does not come with.
///
/// Most text is ASCII, which `lower` folds. Other text is first rewritten so that each letter is one scalar. A word is
/// then a pattern with a class for each letter, such as `*[mM][uUüÜ][lL]*`.
struct FoldedColumn {
    private typealias Scalars = [Unicode.Scalar]

    /// The most letters in a pattern, as SQLite takes none of over 50,000 bytes.
    private static let patternLimit: Int = 64

    private let dialect: ListSQL.Dialect
    /// In a collation under which `lower` changes only ASCII letters.
    private let text: ListSQL
    private let other: String
    private let spellings: Spellings

    init(_ column: any Column, comparedWith other: String, in dialect: ListSQL.Dialect) {
        self.dialect = dialect
        self.other = other
        text = dialect == .postgres ? "((\(column.compared))::text COLLATE \"C\")" : column.compared
        spellings = Spellings(of: other)
    }

    private var letters: Scalars { spellings.letters }

    /// Whether the column holds the other text. `isNumber` says that it can only be ASCII.
    func contains(isNumber: Bool) -> ListSQL {
        let isWordASCII = letters.allSatisfy(\.isASCII)
        let inASCII = isWordASCII ? holdsLettersInASCII : "1 = 0"
        guard !isNumber, !letters.isEmpty else { return inASCII }
        var tests = isWordASCII ? [isBeyondASCII] : []

        // Rewriting is slow. A row is worth it only if it has, in order, the letters that no rewrite makes.
        let start = letters.prefix(Self.patternLimit)
        let made = Set(spellings.rewrites.flatMap(\.to))
        let gap = gapForMarks
        let runs = start.split(whereSeparator: made.contains).map {
            $0.map(characterClass(for:)).joined(separator: gap)
        }
        if !runs.isEmpty { tests.append(matches(text, runs.joined(separator: dialect == .postgres ? ".*" : "*"))) }
        let quick = quickPatterns(for: start).map { matches(text, $0) }
        let thorough = matches(rewritten, start.map(characterClass(for:)).joined())
        tests.append((quick + [thorough]).any)
        if letters.count > start.count { tests.append(holdsLetters(translated(rewritten))) }
        return isWordASCII ? "(\(inASCII) OR \(tests.all))" : "(\(tests.all))"
    }

    /// Compares the folded texts and, if they are the same, the texts themselves.
    func compare(_ sign: ListSQL) -> ListSQL {
        // One letter more than the other text has is enough to tell.
        let start = translated("substr(\(rewritten), 1, \(number: letters.count + 1))")
        let folded: ListSQL = "CASE WHEN \(isBeyondASCII) THEN \(start) ELSE lower(\(text)) END"
        // In a file in UTF-16, only a collation other than `BINARY` compares UTF-8. No capital is left for it to fold.
        let collation: ListSQL = dialect == .postgres ? "\"C\"" : "NOCASE"
        return "((\(folded)) COLLATE \(collation), \(text)) \(sign) (\(value(letters)), \(value(other)))"
    }

    private var isBeyondASCII: ListSQL {
        guard dialect == .postgres else { return "length(\(text)) <> length(CAST(\(text) AS BLOB))" }
        return "(octet_length(\(text)) <> length(\(text)) OR (SELECT getdatabaseencoding() <> 'UTF8'))"
    }

    private var holdsLettersInASCII: ListSQL {
        let lowered = holdsLetters("lower(\(text))")
        guard dialect == .sqlite, letters.allSatisfy({ $0 != "%" && $0 != "_" }) else { return lowered }
        // `LIKE` takes half the time, but a pragma can have it mind the case.
        return "CASE WHEN 'a' LIKE 'A' THEN \(text) LIKE \(value(["%"] + letters + ["%"])) ELSE \(lowered) END"
    }

    private func holdsLetters(_ folded: ListSQL) -> ListSQL {
        "\(trusted: dialect == .postgres ? "strpos" : "instr")(\(folded), \(value(letters))) > 0"
    }

    // MARK: Patterns

    private func matches(_ text: ListSQL, _ pattern: String) -> ListSQL {
        dialect == .postgres ? "\(text) ~ \(value(pattern))" : "\(text) GLOB \(value("*" + pattern + "*"))"
    }

    /// Those that find most matches with no rewriting: with each letter on its own, and with each ligature that they
    /// spell.
    private func quickPatterns(for letters: ArraySlice<Unicode.Scalar>) -> [String] {
        // The last letter may turn out to be the start of another.
        guard !spellings.rewrites.contains(where: { $0.from.count > 1 && $0.from.first == letters.last }) else {
            return []
        }
        let ligatures = spellings.rewrites.filter { $0.from.count == 1 }
        func pattern(usingLigatures: Bool) -> String {
            var pattern = ""
            var rest = letters
            while let letter = rest.first {
                let whole = usingLigatures ? ligatures.filter { $0.to == Array(rest.prefix(2)) } : []
                // A word may end in the middle of one.
                let begun = rest.count == 1 ? ligatures.filter { $0.to.first == letter } : []
                pattern += characterClass(
                    whole.isEmpty ? Spellings.variants(of: letter) + begun.flatMap(\.from) : whole.flatMap(\.from))
                rest = rest.dropFirst(whole.isEmpty ? 1 : 2)
            }
            return pattern
        }
        let (apart, joined) = (pattern(usingLigatures: false), pattern(usingLigatures: true))
        return apart == joined ? [apart] : [joined, apart]
    }

    /// `GLOB` cannot repeat a class.
    private var gapForMarks: String {
        guard dialect == .postgres else { return "*" }
        return spellings.marks.isEmpty ? "" : characterClass(spellings.marks) + "*"
    }

    private func characterClass(for letter: Unicode.Scalar) -> String { characterClass(Spellings.variants(of: letter)) }

    private func characterClass(_ scalars: Scalars) -> String {
        let ranges = scalars.map { $0.value...$0.value }
        // A sign has its wide form after it. `]` and `-` stand for themselves only at the start, and `^` only later.
        return characterClass(scalars.first == "^" ? ranges.reversed() : ranges)
    }

    private func characterClass(_ ranges: [ClosedRange<UInt32>]) -> String {
        var runs: [(first: UInt32, last: UInt32)] = []
        for range in ranges {
            if runs.last?.last == range.lowerBound &- 1 {
                runs[runs.count - 1].last = range.upperBound
            } else {
                runs.append((range.lowerBound, range.upperBound))
            }
        }
        return "[" + runs.map { $0 == $1 ? inPattern($0) : inPattern($0) + "-" + inPattern($1) }.joined() + "]"
    }

    /// PostgreSQL gets a scalar's number, which a database in any encoding takes.
    private func inPattern(_ scalar: UInt32) -> String {
        guard dialect == .postgres else { return Unicode.Scalar(scalar).map(String.init) ?? "" }
        let digits = String(scalar, radix: 16)
        return "\\U" + String(repeating: "0", count: 8 - digits.count) + digits
    }

    // MARK: Rewriting

    /// The text with its ligatures spelled out, its letters joined and its marks gone.
    private var rewritten: ListSQL {
        let ends = Set(spellings.rewrites.compactMap(\.from.last?.value)).sorted().map { $0...$0 }
        guard !(ends + spellings.marks).isEmpty else { return text }
        let rare = characterClass(ends + spellings.marks)
        let changed = dialect == .sqlite ? rewriteInLoop(whileAnyOf: rare) : rewrittenByPatterns
        return "CASE WHEN \(matches(text, rare)) THEN \(changed) ELSE \(text) END"
    }

    private var rewrittenByPatterns: ListSQL {
        var steps = spellings.rewrites.map { (pattern: $0.from.map { inPattern($0.value) }.joined(), to: $0.to) }
        if !spellings.marks.isEmpty { steps.append((characterClass(spellings.marks), [])) }
        return steps.reduce(text) { "regexp_replace(\($0), \(value($1.pattern)), \(value($1.to)), 'g')" }
    }

    /// SQLite nests only a few calls, so it goes through a table. Each entry is two texts, padded to three scalars.
    private func rewriteInLoop(whileAnyOf rare: String) -> ListSQL {
        var table = ""
        for part in spellings.rewrites.flatMap({ [$0.from, $0.to] }) {
            table.unicodeScalars += part + repeatElement(" ", count: 3 - part.count)
        }
        for mark in spellings.marks.joined() { table += inPattern(mark) + "     " }
        return """
            (WITH RECURSIVE lk_steps(lk_text, lk_rest) AS (SELECT \(text), \(value(table)) UNION ALL \
            SELECT replace(lk_text, rtrim(substr(lk_rest, 1, 3)), rtrim(substr(lk_rest, 4, 3))), \
            CASE WHEN \(matches("lk_text", rare)) THEN substr(lk_rest, 7) ELSE '' END FROM lk_steps WHERE lk_rest <> '') \
            SELECT lk_text FROM lk_steps WHERE lk_rest = '')
            """
    }

    /// A rewritten text, folded as far as it takes to compare it with the letters.
    private func translated(_ text: ListSQL) -> ListSQL {
        let translation = spellings.translation
        let (from, to) = (value(translation.map(\.from)), value(translation.map(\.to)))
        guard dialect == .sqlite else { return "translate(lower(\(text)), \(from), \(to))" }
        let next: ListSQL = "substr(lk_left, 1, 1)"
        let found: ListSQL =
            "CASE WHEN unicode(lk_left) > 127 THEN substr(\(to), nullif(instr(\(from), \(next)), 0), 1) END"
        return """
            (WITH RECURSIVE lk_letters(lk_done, lk_left) AS (SELECT '', lower(\(text)) UNION ALL \
            SELECT lk_done || coalesce(\(found), \(next)), substr(lk_left, 2) FROM lk_letters WHERE lk_left <> '') \
            SELECT lk_done FROM lk_letters WHERE lk_left = '')
            """
    }

    private func value(_ scalars: Scalars) -> ListSQL { value(String(String.UnicodeScalarView(scalars))) }

    private func value(_ text: String) -> ListSQL {
        dialect == .postgres ? PostgresType.text.value(text) : ListSQL(.text(text))
    }
}
