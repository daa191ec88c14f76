extension ListDraft {
    /// Boxes for values that have no ids, each with a number of its own.
    mutating func number<Value: Sendable>(_ values: some Sequence<Value>, reusing known: (Value) -> Int? = { _ in nil })
        -> [ItemBox]
    {
        let traits = ModelTraits<Value>.numbered
        return values.map { value in
            if let number = known(value) { return NumberedBox(value, traits, number: number) }
            contents.nextValueNumber += 1
            return NumberedBox(value, traits, number: contents.nextValueNumber - 1)
        }
    }

    /// Replaces the rows. The n-th copy of a value takes over the row of the n-th copy from before.
    mutating func setValues<Value: Hashable & Sendable>(_ values: some Sequence<Value>) {
        var numbers: [Value: [Int]] = [:]
        for slot in contents.projection.source.children(of: .root).reversed() {
            guard let box = forest.items[slot] as? NumberedBox<Value> else { continue }
            numbers[box.model, default: []].append(box.number)
        }
        setItems(ListTree(flat: number(values) { numbers[$0]?.popLast() }))
    }
}
