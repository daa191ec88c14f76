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
        let named = test.equalities.map { (column: column(of: $0.field), condition: $0) }
        let narrowest = named.min {
            $0.column.count(of: $0.condition.values) < $1.column.count(of: $1.condition.values)
        }
        var slots =
            narrowest.map { $0.column.slots(of: $0.condition.values) } ?? boxes.indices.filter { boxes[$0] != nil }
        StepCounter.add(slots.count)
        func keep(where passes: (AnyListItem) -> Bool) {
            slots = slots.filter { boxes[$0].map { passes(AnyListItem($0)) } ?? false }
        }
        // One condition at a time, as its loop is then a short one.
        for condition in test.common.allConditions where condition != narrowest?.condition {
            let (read, holds) = (condition.field.read, condition.quickTest)
            keep { holds(read($0)) }
        }
        if !test.text.isEmpty || test.common.scopes.haveTexts { keep(where: test.passesCommon) }
        return slots
    }
}

extension Condition {
    /// The same as `holds`, and quicker for a range of numbers or dates.
    fileprivate var quickTest: (FieldValue?) -> Bool {
        guard test.isRange, groups == nil, let bound = values[0]?.sortWord else { return holds }
        let (passesBelow, passesAt) = ([.lt, .lte].contains(test), [.lte, .gte].contains(test))
        return { value in
            guard let word = value?.sortWord else { return holds(value) }
            return word == bound ? passesAt : (word < bound) == passesBelow
        }
    }
}

extension [QueryScope] {
    fileprivate var haveTexts: Bool { contains { !$0.text.isEmpty || $0.terms?.scopes.haveTexts == true } }
}
