@testable import ListView

/// What the input parser makes of some bytes.
struct Parsed: Equatable {
    /// Each row's titles from the top down, joined by `>`, with `/` after a declared folder.
    var rows: [String] = []
    /// For a table, its headings and then the cells of each record, joined by `|`.
    var table: [String] = []
    var warnings: [String] = []
    var errors: [String] = []
    var failure: String?

    init(_ text: String, _ settings: InputSettings = InputSettings(), name: String = "", step: Int = .max) {
        self.init(bytes: Array(text.utf8), settings, name: name, step: step)
    }

    /// - Parameter step: How many bytes the parser gets at a time.
    init(bytes: [UInt8], _ settings: InputSettings = InputSettings(), name: String = "", step: Int = .max) {
        var parser = InputParser(settings, name: Array(name.utf8))
        do {
            for start in stride(from: 0, to: bytes.count, by: min(step, bytes.count + 1)) {
                try parser.read(Array(bytes[start...].prefix(step)))
            }
            try parser.finish()
        } catch {
            failure = "\(error)"
        }
        let batch = (try? parser.takeRows()) ?? RowBatch()
        var paths: [Int: String] = [:]
        for entry in batch.entries {
            let path = (entry.parent.map { (paths[$0] ?? "PARENT CAME LATER") + ">" } ?? "") + entry.title
            paths[entry.id] = path
            rows.append(path + (entry.isFolder || batch.lateFolders.contains(entry.id) ? "/" : ""))
        }
        if !batch.columns.isEmpty {
            let records = batch.entries.map { entry in batch.columns.indices.map { entry.text(in: $0) ?? "" } }
            table = ([batch.columns.map(\.heading)] + records).map { $0.joined(separator: "|") }
        }
        warnings = parser.findings.warnings
        errors = parser.findings.errors
    }
}

extension InputParser {
    mutating func read(_ bytes: some Sequence<UInt8>) throws {
        try Array(bytes).withBytes { (chunk: Bytes) in try read(chunk) }
    }
}
