import ListKit

/// What is open, marked and focused, by what the rows say. Their ids count from the start at each reading.
struct ReadersPlace {
    /// A row's names up to the top, and how many equal rows come before it.
    private struct Key: Hashable {
        let path: [[UInt8]]
        var number: Int = 0
    }

    private var names: Set<[UInt8]> = []
    private var open: Set<Key> = []
    private var selected: Set<Key> = []
    private var focused: Key?
    private var level: Key?
    private let focusedIndex: Int?

    init(_ snapshot: ListSnapshot) {
        focusedIndex = snapshot.focusedIndex
        let parents = snapshot.hasParents ? snapshot.depthFirst().filter { $0.expansion == .open } : []
        let wanted =
            parents + snapshot.selectedRows + [snapshot.focusedRow, snapshot.header.path.last].compactMap { $0 }
        names = Set(wanted.compactMap { $0.item.as(Entry.self)?.identity })
        for (key, row) in rows(in: snapshot) {
            if row.expansion == .open { open.insert(key) }
            if row.isSelected { selected.insert(key) }
            if row.isFocused { focused = key }
            if row.id == snapshot.header.path.last?.id { level = key }
        }
    }

    func restore(in list: borrowing ListBatch) {
        let found = rows(in: list.snapshot)
        for (key, row) in found {
            if open.contains(key) { list.expand(row.id) }
            if selected.contains(key) { list.select(row.id) }
            if key == level { list.enter(row.id) }
        }
        let rows = list.snapshot.rows
        let nearest = focusedIndex.flatMap { rows[...$0].last }
        list.focusedID = (found.first { $0.key == focused }?.row ?? nearest)?.id
    }

    private func rows(in snapshot: ListSnapshot) -> [(key: Key, row: ListRow)] {
        var counts: [Key: Int] = [:]
        return snapshot.depthFirst().compactMap { row in
            guard let name = row.item.as(Entry.self)?.identity, names.contains(name) else { return nil }
            var key = Key(path: [name] + row.ancestors.compactMap { $0.item.as(Entry.self)?.identity })
            key.number = counts[key, default: 0]
            counts[Key(path: key.path)] = key.number + 1
            return (key, row)
        }
    }
}
