/// What `--help` and `--version` print.
enum Help {
    static let version: String = "0.3.0"

    private static let summaryColumn: Int = 30

    static var text: String {
        let groups = Option.groups.map { group in
            (["\(group.heading):"] + group.options.map(describe)).joined(separator: "\n")
        }
        return """
            Usage: listview [PATH] [options]

            Browse, search, pick from or print a folder, paths, lines, CSV or JSON.

            PATH is a folder, a file, or - for standard input. Without it, listview reads
            piped input, else the current folder. On a terminal it opens a browser (press
            ? for the keys); otherwise it prints and exits.

            \(groups.joined(separator: "\n\n"))

            Examples:
              git ls-files | listview
              listview sales.csv --where 'total>100' --group city --sum total
              file=$(listview Sources --pick)
              listview --fuzzy --preview 'head -100 {}'

            Exit status: 0 rows shown or picked, 1 empty or no match, 2 error,
            130 cancelled.

            """
    }

    private static func describe(_ option: Option) -> String {
        let usage = "  \(option.name)\(option.value.map { option.isValueOptional ? "[=\($0)]" : " \($0)" } ?? "")"
        let margin = "\n" + String(repeating: " ", count: summaryColumn)
        let gap = usage.count < summaryColumn ? String(margin.dropFirst(usage.count + 1)) : margin
        return usage + gap + option.summary.split(separator: "\n").joined(separator: margin)
    }
}
