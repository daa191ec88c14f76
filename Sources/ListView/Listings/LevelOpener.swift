/// Finds the parents that `--depth` opens while rows are still arriving. A row may gain its first child at any time.
struct LevelOpener {
    private let depth: Int
    /// The level, from 1, of each row that is to be opened once it has a child.
    private var waiting: [Int: Int] = [:]
    private var opened: [Int: Int] = [:]

    init(depth: Int) {
        self.depth = depth
    }

    mutating func parentsToOpen(in batch: RowBatch) -> [Int] {
        guard depth > 1 else { return [] }
        var parents: [Int] = []
        for entry in batch.entries {
            if let parent = entry.parent, let level = waiting.removeValue(forKey: parent) {
                opened[parent] = level
                parents.append(parent)
            }
            let level = entry.parent.map { opened[$0].map { $0 + 1 } ?? depth } ?? 1
            if level < depth { waiting[entry.id] = level }
        }
        return parents
    }
}
