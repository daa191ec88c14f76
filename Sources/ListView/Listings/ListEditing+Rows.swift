import ListKit

extension ListEditing where Self: ~Copyable {
    /// Adds each row of the batch after the children of its parent.
    func append(_ batch: RowBatch) {
        if batch.entries.allSatisfy({ $0.parent == nil }) {
            appendItems(batch.entries)
        } else {
            appendItems(ListTree(batch.entries, parentID: \.parent))
        }
        let snapshot: ListSnapshot = snapshot
        for folder in batch.folders.lazy.map({ ListID(Entry.self, $0) }) where snapshot[folder]?.expansion == .leaf {
            // It throws only for an unknown row, and the row has just been found.
            try? setChildren([], of: folder)
        }
    }
}
