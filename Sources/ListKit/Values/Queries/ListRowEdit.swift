/// What a reader has changed in one row, for the host to check and save. A table's or a collection's `save` does that.
public struct ListRowEdit<Item: Identifiable & Sendable>: Sendable where Item.ID: Sendable {
    /// The row as its source has just given it.
    public let old: Item
    /// The row with the reader's values.
    public let new: Item
    /// Finds the row only while the changed fields have their old values, and it is within its scope and the reader's
    /// filters. A store of your own should write by it, and throw ``ListRowEdit/conflict`` if it finds nothing.
    public let query: ListQuery<Item>

    package let values: FieldValues

    /// The names of the fields that have changed.
    public var fields: [String] { values.map(\.field.name) }

    /// The error for an edit whose row has changed meanwhile.
    public var conflict: ListError { ListError(.conflict, "The row has changed since it was read") }

    /// `seen` finds just this row.
    package init(of old: Item, setting values: FieldValues, among seen: ListQuery<Item>) {
        var unchanged = Terms(seen.terms.schema)
        for (field, _) in values { unchanged.set(Condition(field, .in, [field.value(in: old)])) }
        var query = seen
        query.terms.scopes.append(QueryScope(unchanged))
        self.old = old
        self.query = query
        self.values = values
        new = model(old, setting: values)
    }
}
