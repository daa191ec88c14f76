import ListKit

extension ListEditing where Self: ~Copyable {
    /// Adds each row of the batch after the children of its parent.
    func append(_ batch: RowBatch) {
        if batch.hasFolders {
            appendItems(ListTree(batch.entries, parentID: \.parent, isParent: \.isFolder))
        } else if batch.hasChildren {
            appendItems(ListTree(batch.entries, parentID: \.parent))
        } else {
            appendItems(batch.entries)
        }
        guard !batch.lateFolders.isEmpty else { return }
        let snapshot = snapshot
        for id in batch.lateFolders.lazy.map({ ListID(Entry.self, $0) }) where snapshot[id]?.expansion == .leaf {
            // It throws only for an unknown row, and the row has just been found.
            try? setChildren([], of: id)
        }
    }
}
