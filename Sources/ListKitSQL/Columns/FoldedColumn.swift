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
        let inASCII = isWordASCII ? holdsLetters("lower(\(text))") : "1 = 0"
        guard !isNumber, !letters.isEmpty else { return inASCII }
        var tests = isWordASCII ? [isBeyondASCII] : []

        // Rewriting is slow. A row is worth it only if it has, in order, the letters that no rewrite makes.
        let start = letters.prefix(Self.patternLimit)
        let made = Set(spellings.rewrites.flatMap(\.to))
        let plain = start.filter { !made.contains($0) }.map { characterClass(Spellings.variants(of: $0)) }
        if !plain.isEmpty { tests.append(matches(text, plain.joined(separator: dialect == .postgres ? ".*" : "*"))) }
        tests.append(matches(rewritten, start.map { characterClass(Spellings.variants(of: $0)) }.joined()))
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

    private func holdsLetters(_ folded: ListSQL) -> ListSQL {
        "\(trusted: dialect == .postgres ? "strpos" : "instr")(\(folded), \(value(letters))) > 0"
    }

    // MARK: Patterns

    private func matches(_ text: ListSQL, _ pattern: String) -> ListSQL {
        dialect == .postgres ? "\(text) ~ \(value(pattern))" : "\(text) GLOB \(value("*" + pattern + "*"))"
    }

    private func characterClass(_ scalars: Scalars) -> String {
        var runs: [(first: Unicode.Scalar, last: Unicode.Scalar)] = []
        for scalar in Set(scalars).sorted() {
            let follows = runs.last?.last.value == scalar.value &- 1
            if follows { runs[runs.count - 1].last = scalar } else { runs.append((scalar, scalar)) }
        }
        // A sign of ASCII has its wide form beside it. `]` and `-` stand for themselves only at the start, and `^` anywhere else.
        if runs.first?.first == "^" { runs.reverse() }
        return "[" + runs.map { $0 == $1 ? inPattern($0) : inPattern($0) + "-" + inPattern($1) }.joined() + "]"
    }

    /// PostgreSQL gets its number, which a database in any encoding takes.
    private func inPattern(_ scalar: Unicode.Scalar) -> String {
        guard dialect == .postgres else { return String(scalar) }
        let digits = String(scalar.value, radix: 16)
        return "\\U" + String(repeating: "0", count: 8 - digits.count) + digits
    }

    // MARK: Rewriting

    /// The text with its ligatures spelled out, its letters joined and its marks gone.
    private var rewritten: ListSQL {
        let (rewrites, marks) = (spellings.rewrites, spellings.marks)
        guard dialect == .sqlite else {
            let steps = rewrites.map { ($0.from.map(inPattern).joined(), $0.to) } + [(characterClass(marks), [])]
            return steps.reduce(text) { "regexp_replace(\($0), \(value($1.0)), \(value($1.1)), 'g')" }
        }
        // SQLite nests only a few calls, so it loops over a table. Each entry is two texts, padded to three scalars.
        let steps = rewrites.map { ($0.from, $0.to) } + marks.map { ([$0], []) }
        let table = value(steps.flatMap { [$0, $1] }.flatMap { $0 + repeatElement(" ", count: 3 - $0.count) })
        let rare = characterClass(steps.compactMap(\.0.last))
        return """
            CASE WHEN \(matches(text, rare)) THEN (WITH RECURSIVE lk_steps(lk_text, lk_rest) AS (SELECT \(text), \(table) \
            UNION ALL SELECT replace(lk_text, rtrim(substr(lk_rest, 1, 3)), rtrim(substr(lk_rest, 4, 3))), \
            CASE WHEN \(matches("lk_text", rare)) THEN substr(lk_rest, 7) ELSE '' END FROM lk_steps WHERE lk_rest <> '') \
            SELECT lk_text FROM lk_steps WHERE lk_rest = '') ELSE \(text) END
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
