extension ListSnapshot {
    /// The sum of a field over all the rows that match, loaded or not. O(1) for a ``ListFieldOption/summed`` one.
    ///
    /// It is never the sum of only some rows. It is `nil` until they have been counted, for a field that the list's
    /// schema lacks, and if a `Value` cannot hold it; ``ListSummary/decimalSum`` then has it. See
    /// <doc:Trees#Groups-and-totals>.
    public func sum<Item, Value>(of keyPath: KeyPath<Item, Value>) -> Value? { frame.sum(of: keyPath, at: frame.level) }

    /// The same for an optional field.
    public func sum<Item, Value>(of keyPath: KeyPath<Item, Value?>) -> Value? {
        frame.sum(of: keyPath, at: frame.level)
    }

    /// The sum, the least, the greatest and the mean of the same rows. O(n), unless the source has counted them.
    public func summary<Item, Value>(of keyPath: KeyPath<Item, Value>) -> ListSummary<Value>? {
        frame.summary(of: keyPath, at: frame.level)
    }

    /// The same for an optional field.
    public func summary<Item, Value>(of keyPath: KeyPath<Item, Value?>) -> ListSummary<Value>? {
        frame.summary(of: keyPath, at: frame.level)
    }

    /// The summary of the selected rows, each with its own value, or `nil` if one that it needs is not loaded.
    ///
    /// After ``ListEditing/selectAllMatching()`` it needs only the rows that were deselected. If one of those has the
    /// least or the greatest value, that is then `nil`.
    public func selectionSummary<Item, Value>(of keyPath: KeyPath<Item, Value>) -> ListSummary<Value>? {
        frame.selectionSummary(of: keyPath)
    }

    /// The same for an optional field.
    public func selectionSummary<Item, Value>(of keyPath: KeyPath<Item, Value?>) -> ListSummary<Value>? {
        frame.selectionSummary(of: keyPath)
    }

    package func sum(of field: Field, in schema: Schema) -> Sum? {
        frame.contents.sum(of: field, in: schema, at: frame.level)
    }

    /// What the source has counted of the level on screen.
    package var sourcesTotals: Totals? { frame.contents.sourcesTotals(at: frame.level) }
}

extension ListRow {
    /// The sum of a field over a group's rows or, in a tree, over this row and all beneath it.
    ///
    /// It is `nil` in the same cases as that of a snapshot, as when a lazy parent's children have not all loaded and its
    /// source does not sum them.
    public func sum<Item, Value>(of keyPath: KeyPath<Item, Value>) -> Value? { frame.sum(of: keyPath, at: slot) }

    /// The same for an optional field.
    public func sum<Item, Value>(of keyPath: KeyPath<Item, Value?>) -> Value? { frame.sum(of: keyPath, at: slot) }

    /// The sum, the least, the greatest and the mean of the same rows. O(their number), unless the source has counted
    /// them.
    public func summary<Item, Value>(of keyPath: KeyPath<Item, Value>) -> ListSummary<Value>? {
        frame.summary(of: keyPath, at: slot)
    }

    /// The same for an optional field.
    public func summary<Item, Value>(of keyPath: KeyPath<Item, Value?>) -> ListSummary<Value>? {
        frame.summary(of: keyPath, at: slot)
    }

    package func sum(of field: Field, in schema: Schema) -> Sum? { frame.contents.sum(of: field, in: schema, at: slot) }

    /// What the source has counted of it and the rows beneath it.
    package var sourcesTotals: Totals? { frame.contents.sourcesTotals(at: slot) }

    /// Its model, if it is a group.
    package var group: ListGroup? { item.group }
}

extension Frame {
    fileprivate func sum<Value>(of keyPath: AnyKeyPath, at slot: Slot) -> Value? {
        guard let (field, schema) = contents.numericField(at: keyPath) else { return nil }
        return field.typed(contents.sum(of: field, in: schema, at: slot)?.value(as: field.kind))
    }

    fileprivate func summary<Value>(of keyPath: AnyKeyPath, at slot: Slot) -> ListSummary<Value>? {
        contents.numericField(at: keyPath).flatMap { contents.summary(of: $0, in: $1, at: slot) }.map(ListSummary.init)
    }

    fileprivate func selectionSummary<Value>(of keyPath: AnyKeyPath) -> ListSummary<Value>? {
        contents.numericField(at: keyPath).flatMap(contents.selectionSummary).map(ListSummary.init)
    }
}
