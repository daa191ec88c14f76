import ListKit

/// The arguments of a list command.
struct CommandFlags {
    private static let all: [(name: String, value: String?, help: String)] = [
        ("--filter", "TEXT", "only the rows that match, as in 'FIELD:VALUE FIELD>5 word'"),
        ("--sort", "FIELDS", "the order, with commas between; -FIELD is descending"),
        ("--group", "FIELDS", "a line for each group, with its count and sums"),
        ("--fields", "FIELDS", "the columns to print"),
        ("--limit", "N", "at most this many rows"),
        ("--json", nil, "print a JSON array"), ("--jsonl", nil, "print JSON Lines"), ("--csv", nil, "print CSV"),
        ("--help", nil, "show this help"),
    ]

    private(set) var filter: [String] = []
    private(set) var sort: String?
    private(set) var group: String = ""
    private(set) var fields: [String]?
    private(set) var limit: Int?
    private(set) var format: ListFormat = .automatic
    private(set) var wantsHelp: Bool = false

    /// Whether the list needs a query for them.
    var narrows: Bool { !filter.isEmpty || !group.isEmpty }

    init(_ arguments: ArraySlice<String>) throws(ListError) {
        var rest = arguments
        while let argument = rest.popFirst() {
            if argument == "--" {
                filter += exchange(&rest, with: []).map(Self.term)
            } else if argument == "-h" {
                wantsHelp = true
            } else if argument.hasPrefix("-"), argument.hasPrefix("--") || !argument.contains(":") {
                try read(argument, from: &rest)
            } else {
                filter.append(Self.term(argument))
            }
        }
    }

    /// One filter or phrase. It gets back the quotes that a shell has taken from `owner:"Ada King"`.
    private static func term(_ argument: String) -> String {
        let holdsAnotherFilter = argument.contains(/\s-?\p{L}[\w.-]*[:=!<>~]+\S/)
        guard argument.contains(" "), !argument.contains("\""), !holdsAnotherFilter else { return argument }
        guard let (_, start, value) = argument.wholeMatch(of: /(-?[\w.-]+ ?[:=!<>~]+) ?(.*)/)?.output else {
            return "\"\(argument)\""
        }
        return start + "\"\(value)\""
    }

    private mutating func read(_ argument: String, from rest: inout ArraySlice<String>) throws(ListError) {
        let parts = argument.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
        guard let flag = Self.all.first(where: { $0.name == parts[0] }) else {
            throw ListError(.invalidQuery, "There is no option \(parts[0].prefix(40)). See --help")
        }
        let given = parts.dropFirst().first ?? (flag.value == nil ? nil : rest.popFirst())
        guard (given == nil) == (flag.value == nil) else {
            throw ListError(
                .invalidQuery, flag.name + (flag.value.map { " needs a value: \($0)" } ?? " takes no value"))
        }
        let value = given ?? ""
        switch flag.name {
        case "--filter": filter.append(value)
        case "--sort": sort = value
        case "--group": group = value
        case "--fields":
            fields = value.split(separator: ",", omittingEmptySubsequences: false).map {
                SearchWords.trimmed(String($0))
            }
        case "--limit":
            guard let count = Int(value), count >= 0 else {
                throw ListError(.invalidQuery, "--limit takes a whole number from 0 up, not “\(value.prefix(40))”")
            }
            limit = count
        case "--json": format = .json
        case "--jsonl": format = .jsonLines
        case "--csv": format = .csv
        default: wantsHelp = true
        }
    }

    static func help(for name: String, summary: String, columns: [ListColumn]) -> String {
        let options = all.map { flag in
            StyledText("  \(flag.name) \(flag.value ?? "")").padded(to: 19).description + flag.help
        }
        let fields = columns.map { column in
            let choices = column.field?.choices?.map(\.text).joined(separator: "|")
            return (column.name ?? column.title) + (choices.map { " (\($0))" } ?? "")
        }
        let listing = StyledText("Fields: " + fields.joined(separator: ", ")).wrapped(to: 80).description
        let parts = [
            "Usage: \(name) [FILTER...] [options]", summary, options.joined(separator: "\n"),
            fields.isEmpty ? "" : listing,
        ]
        return parts.filter { !$0.isEmpty }.joined(separator: "\n\n") + "\n"
    }
}
