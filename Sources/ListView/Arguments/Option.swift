/// One command-line option: the single source for parsing, help and suggestions.
struct Option: Sendable {
    let name: String
    /// What the help calls the option's value; `nil` if it takes none.
    let value: String?
    /// Whether the value may be left out. It must then be joined to the option.
    var isValueOptional: Bool = false
    let summary: String
    let apply: @Sendable (inout Options, _ value: [UInt8]) throws -> Void

    init(
        _ name: String, _ value: String?, _ summary: String,
        apply: @escaping @Sendable (inout Options, [UInt8]) throws -> Void
    ) {
        self.name = name
        self.value = value
        self.summary = summary
        self.apply = apply
    }

    static var all: [Option] { groups.flatMap(\.options) }

    static let groups: [(heading: String, options: [Option])] = [
        ("Input", input), ("Rows", rows), ("Tables", tables), ("Output", output), ("Browser", browser),
        ("Other", other),
    ]

    private static let input: [Option] = [
        choice("--from", "how to read input (default: by the file's name,\nor by how it looks)") {
            (options, format: InputFormat) in options.input.format = format
        },
        Option("--separator", "TEXT", "between the parts of a path (default: /)") {
            $0.input.separator = try notEmpty($1)
        },
        Option("--exec", "COMMAND", "read the output of a shell command") { $0.command = try notEmpty($1) },
        flag("--ansi", "show the input's colours, and leave them out\nof searches and output") {
            $0.input.readsColors = true
        },
        Option("--root", "PATH", "where the rows are in JSON, as in data.users") {
            $0.input.root = try notEmpty($1).text
        },
        Option(
            "--title-key", "KEY", "a field (default: name, title, label); a\nKEY may be dotted, as in metadata.name"
        ) { $0.input.keys.title = $1.text },
        Option("--children-key", "KEY", "JSON field (default: children, contents, items)") {
            $0.input.keys.children = $1.text
        },
        Option("--id-key", "KEY", "a field (default: id)") { $0.input.keys.id = $1.text },
        Option("--parent-key", "KEY", "a field (default: parent, parent_id, parentId)") {
            $0.input.keys.parent = $1.text
        },
    ]

    private static let rows: [Option] = [
        Option("--search", "TEXT", "show matches and their ancestors") { $0.search = $1.text },
        flag("--fuzzy", "one flat list, best match first; in the\nbrowser, type to search and Enter to pick") {
            $0.input.isFlat = true
        },
        Option("--depth", "N", "levels shown at the start (default: all when\nprinting, 1 in the browser)") {
            guard let depth = Int($1.text), depth >= 0 else {
                throw Problem("takes a whole number from 0 up, not '\($1.text)'")
            }
            $0.depth = depth
        },
        sort,
    ]

    private static let tables: [Option] = [
        Option("--where", "TEXT", "filters, as in 'kind:py size>9000'") {
            $0.table.filter += ($0.table.filter.isEmpty ? "" : " ") + $1.text
        },
        Option("--sort-by", "FIELDS", "as in -size,name") { $0.table.sort = try notEmpty($1).text },
        Option("--fields", "FIELDS", "the columns to show, print or pick") { $0.table.fields = try names(in: $1) },
        Option("--group", "FIELD", "groups with counts, as in kind or date:month") {
            $0.table.group = try notEmpty($1).text
        },
        Option("--sum", "FIELDS", "add these up") { $0.table.sums = try names(in: $1) },
        flag("--no-heading", "the first row of CSV or TSV is a record") { $0.input.hasHeading = false },
        choice("--dates", "whether 3/4/2024 has its day or month first") { (options, order: Notation.DateOrder) in
            options.input.notation.order = order
        },
        choice("--decimal", "the mark before a number's decimals") { (options, mark: Notation.DecimalMark) in
            options.input.notation.mark = mark
        },
    ]

    private static let sort: Option = {
        var option = Option(
            "--sort", "natural", "sort by title (a folder is always sorted);\nnatural puts part2 before part10"
        ) {
            guard $1.isEmpty || $1.text == "natural" else {
                throw Problem("takes natural or nothing, not '\($1.text)'")
            }
            $0.sorts = true
            $0.sortsNaturally = !$1.isEmpty
        }
        option.isValueOptional = true
        return option
    }()

    private static let output: [Option] = [
        choice("--format", "print, even on a terminal; plain is one full\npath a line") {
            (options, format: Options.Format) in options.format = format
        },
        flag("--matches-only", "print plain paths of the matches alone") { $0.printsOnlyMatches = true },
        flag("--print0", "end each plain or picked path with NUL") { $0.endsWithNUL = true },
        choice("--style", "the look (default: tree)") { $0.style = $1 },
        choice("--color", "(default: auto)") { $0.color = $1 },
    ]

    private static let browser: [Option] = [
        flag("--drill", "show one level at a time") { $0.drills = true },
        flag("--pick", "browse, then print the chosen line or record") { $0.picks = true },
        flag("--multi", "pick several; Space marks a row") {
            $0.picks = true
            $0.picksSeveral = true
        },
        Option(
            "--preview", "COMMAND",
            "show its output for the focused row; {} is\nthe row's path, and {name} one of its fields"
        ) {
            $0.preview = try notEmpty($1)
        },
    ]

    private static let other: [Option] = [
        flag("--help", "show this help; also -h") { $0.task = .help },
        flag("--version", "show the version") { $0.task = .version },
    ]

    private static func flag(_ name: String, _ summary: String, set: @escaping @Sendable (inout Options) -> Void)
        -> Option
    {
        Option(name, nil, summary) { options, _ in set(&options) }
    }

    private static func choice<Choice: RawRepresentable<String> & CaseIterable & Sendable>(
        _ name: String, _ summary: String, set: @escaping @Sendable (inout Options, Choice) -> Void
    ) -> Option {
        let words = Choice.allCases.map(\.rawValue)
        return Option(name, words.joined(separator: "|"), summary) { options, value in
            guard let choice = Choice(rawValue: value.text) else {
                let list = "\(words.dropLast().joined(separator: ", ")) or \(words[words.count - 1])"
                throw Problem("takes \(list), not '\(value.text)'\(Suggestion.phrase(for: value.text, among: words))")
            }
            set(&options, choice)
        }
    }

    private static func names(in value: [UInt8]) throws -> [String] {
        try notEmpty(value).split(separator: .comma).map { $0.drop(while: \.isBlank).text }
    }

    private static func notEmpty(_ value: [UInt8]) throws -> [UInt8] {
        guard !value.isEmpty else { throw Problem("cannot be empty") }
        return value
    }
}
