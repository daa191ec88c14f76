/// A collection's rows by slot, with a column for each field that is faceted or has been filtered by value.
///
/// A query is worked out from a copy, outside the lock.
struct CollectionRows: Sendable {
    /// A slot is `nil` while it is free.
    private(set) var boxes: [ItemBox?]
    private(set) var columns: [ValueColumn] = []

    init(_ boxes: [ItemBox?]) {
        self.boxes = boxes
    }

    /// The slot may be the one after the last.
    mutating func set(_ slot: Int, to box: ItemBox?) {
        if slot == boxes.count { boxes.append(box) } else { boxes[slot] = box }
        for index in columns.indices { columns[index].set(slot, to: box) }
    }

    /// O(n) the first time.
    @discardableResult
    mutating func column(of field: Field) -> ValueColumn {
        if let known = columns.first(where: { $0.field === field }) { return known }
        columns.append(ValueColumn(field, of: boxes))
        return columns[columns.count - 1]
    }

    /// Takes the columns of a schema's fields that a copy has made, given the slots that have been written since.
    mutating func takeColumns(of schema: Schema, from copy: CollectionRows, written: [Int]) {
        for var column in copy.columns.dropFirst(columns.count) {
            guard schema.fields.contains(where: { $0 === column.field }) else { continue }
            for slot in written { column.set(slot, to: boxes[slot]) }
            columns.append(column)
        }
    }

    /// The slots of the rows that pass a query's common terms.
    mutating func slots(passingCommonTermsOf test: QueryTest) -> [Int] {
        let named = test.equalities.map { (column: column(of: $0.field), values: $0.values) }
        let narrowest = named.min { $0.column.count(of: $0.values) < $1.column.count(of: $1.values) }
        let slots = narrowest.map { $0.column.slots(of: $0.values) } ?? Array(boxes.indices)
        StepCounter.add(slots.count)
        if test.common.conditions.isEmpty, test.common.scopes.isEmpty, test.text.isEmpty {
            return slots.filter { boxes[$0] != nil }
        }
        return slots.filter { boxes[$0].map { test.passesCommon(AnyListItem($0)) } ?? false }
    }
}
