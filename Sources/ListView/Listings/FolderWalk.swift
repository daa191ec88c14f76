import ListKit

/// Lists every path beneath a folder as one flat list, the nearest first. It leaves out git's own folder.
struct FolderWalk {
    private static let batchSize: Int = 1024

    private(set) var findings: Findings = Findings()

    /// Throws if the folder itself cannot be read. A folder inside it that cannot is a finding.
    mutating func run(from root: [UInt8], limits: Limits, deliver: (RowBatch) -> Void) throws {
        var folders = [root]
        var next = 0
        var count = 0
        var batch = RowBatch()
        defer { deliver(batch) }
        while next < folders.count {
            let folder = exchange(&folders[next], with: [])
            next += 1
            var items: [Directory.Item] = []
            do {
                items = try Directory.items(at: folder.isEmpty ? [.dot] : folder)
            } catch  where next > 1 {
                findings.fail("\(folder.text): \(error)")
            }
            for item in items.sorted(by: { $0.name.lexicographicallyPrecedes($1.name) }) where item.name.text != ".git"
            {
                guard count < limits.rows else { throw limits.rowsExceeded }
                let path = Directory.join(folder, item.name)
                path.withBytes {
                    findings.checkEncoding(of: $0, at: path.text)
                    batch.add(
                        id: count, parent: nil, title: $0, extra: item.linkTarget.map { RowBatch.Extra(linkTarget: $0) }
                    )
                }
                count += 1
                if item.isFolder { folders.append(path) }
            }
            if next == 1 || batch.indices.count >= Self.batchSize { deliver(exchange(&batch, with: RowBatch())) }
        }
    }
}
