import ListKit

/// Makes the screens of one window. It reads a model's title and fields once, for as long as it is in the window.
struct ScreenMaker {
    /// The rows of the last screen.
    private var rows: [ListScreen.Row] = []
    /// Their items, which are held so that no others can get their stamps.
    private var items: [AnyListItem] = []
    private var schemas: [Schema] = []

    mutating func screen(of snapshot: ListSnapshot, window: Range<Int>?, fields: ListScreen.Fields?) -> ListScreen {
        let oldSchemas = exchange(&schemas, with: snapshot.schemas)
        if !oldSchemas.elementsEqual(schemas, by: ===) || snapshot.listState != .items {
            rows = []
            items = []
        }
        return ListScreen(snapshot, window: window) { shown in
            update(to: shown, fields: fields, summing: snapshot.question.terms?.schema)
            return rows
        }
    }

    /// Most rows are where they were, and are changed in place.
    private mutating func update(to shown: ListRows, fields: ListScreen.Fields?, summing schema: Schema?) {
        let oldRows = rows
        let oldItems = exchange(&items, with: [])
        // A path's key depends on its ancestors too.
        let keys = shown.hasPathKeys ? shown.keys : nil
        lazy var origins = Dictionary(zip(oldItems.lazy.map(\.stamp), 0...)) { $1 }
        var hasMissed = false
        items.reserveCapacity(shown.count)
        rows.removeLast(max(rows.count - shown.count, 0))
        for (index, row) in shown.enumerated() {
            items.append(row.item)
            let stamp = items[index].stamp
            var origin: Int? = index
            if index >= oldItems.count || oldItems[index].stamp != stamp {
                // One update is not worth a table.
                origin = hasMissed ? origins[stamp] : oldItems.indices.first { oldItems[$0].stamp == stamp }
                hasMissed = true
            }
            if let keys, let known = origin, oldRows[known].key != keys[index] { origin = nil }
            if origin != index {
                let plain =
                    origin.map { oldRows[$0] }
                    ?? ListScreen.Row(row, key: keys?[index] ?? row.key, fields: fields, schemas: schemas)
                if index < rows.count { rows[index] = plain } else { rows.append(plain) }
            }
            rows[index].show(row, summing: schema)
        }
    }
}
