/// Where the parsers put what they read.
struct RowCollector {
    /// Whether colour sequences are taken out of names, and kept for display.
    var readsColors: Bool = false
    var batch: RowBatch = RowBatch()
    var findings: Findings = Findings()

    mutating func add(
        id: Int, parent: Int?, name: Bytes, value: [UInt8] = [], isFolder: Bool = false, extra: RowBatch.Extra? = nil
    ) {
        guard !value.isEmpty || (readsColors && name.contains(.escape)) else {
            return batch.add(id: id, parent: parent, title: name, isFolder: isFolder, extra: extra)
        }
        var parts = [Array(name), value]
        var extra = extra
        if readsColors, parts.joined().contains(.escape) {
            extra = extra ?? RowBatch.Extra()
            extra?.colored = (parts[0] + value).text
            parts = parts.map { $0.withBytes { ColoredBytes($0).plain } }
        }
        (parts[0] + parts[1]).withBytes {
            batch.add(id: id, parent: parent, title: $0, valueLength: parts[1].count, isFolder: isFolder, extra: extra)
        }
    }
}
