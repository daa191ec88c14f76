import ListKitTerminal

/// What the command line asks for.
struct Options: Sendable {
    enum Task: Sendable {
        case show, help, version
    }

    enum Format: String, CaseIterable, Sendable {
        case text, plain, csv, tsv, jsonl, json, html

        var isOfRecords: Bool { self == .csv || self == .tsv || self == .jsonl }
    }

    enum Style: String, CaseIterable, Sendable {
        case tree, accordion, ascii

        var look: ListLook { self == .tree ? .tree : self == .ascii ? .ascii : .accordion }
    }

    var task: Task = .show
    /// As bytes, since a file's name need not be UTF-8.
    var path: [UInt8]?
    var command: [UInt8]?
    var input: InputSettings = InputSettings()
    var table: TableOptions = TableOptions()
    var search: String = ""
    var depth: Int?
    var sorts: Bool = false
    var sortsNaturally: Bool = false
    var printsOnlyMatches: Bool = false
    var preview: [UInt8]?
    var format: Format?
    var endsWithNUL: Bool = false
    var style: Style = .tree
    var drills: Bool = false
    var picks: Bool = false
    var picksSeveral: Bool = false
    var color: ColorMode = .auto
}
