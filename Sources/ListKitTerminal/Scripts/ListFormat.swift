/// How ``ListTextRenderer/printAll(_:as:sortedBy:fields:limit:on:messages:)`` writes rows.
public struct ListFormat: Hashable, Sendable {
    private let name: String

    /// ``text`` on a terminal. Anywhere else a table is ``tsv``.
    public static let automatic: ListFormat = ListFormat(name: "automatic")
    /// As the renderer draws them for a person: a table is aligned, under its headings.
    public static let text: ListFormat = ListFormat(name: "text")
    /// One line a row, with tabs between its values and no heading. A tab, a line break or a backslash in a value is
    /// written as `\t`, `\n`, `\r` or `\\`.
    public static let tsv: ListFormat = ListFormat(name: "tsv")
    /// The same under a line of headings.
    public static let headedTSV: ListFormat = ListFormat(name: "headedTSV")
    /// CSV under a line of headings. Text that a spreadsheet would run as a formula gets an apostrophe in front.
    public static let csv: ListFormat = ListFormat(name: "csv")
    /// An array of objects, one a line, whose keys are the fields' names, or else the columns' titles.
    public static let json: ListFormat = ListFormat(name: "json")
    /// The same objects, with no array around them.
    public static let jsonLines: ListFormat = ListFormat(name: "jsonLines")
}
