/// One field of an order. `nil` comes last in both directions.
package struct SortKey: Hashable, Sendable {
    package let field: Field
    package let isDescending: Bool
    /// Whether text goes by its bytes, and an enum by its raw value, as in a walk that 0.2.0 began.
    package var isByValue: Bool = false

    package init(_ field: Field, isDescending: Bool) {
        self.field = field
        self.isDescending = isDescending
    }

    /// The field's name, after a minus if it is descending.
    package var text: String { (isDescending ? "-" : "") + field.name }

    func precedes(_ first: FieldValue, _ second: FieldValue) -> Bool {
        isByValue ? first < second : field.precedes(first, second)
    }
}

extension [SortKey] {
    func values(of item: AnyListItem) -> [FieldValue?] { map { $0.field.read(item) } }

    /// Compares two rows by their `values(of:)`.
    func precedes(_ first: [FieldValue?], _ second: [FieldValue?]) -> Bool {
        precedes { (first[$0], second[$0]) }
    }

    /// Compares two rows, reading no more of their fields than it needs.
    func precedes(_ first: ItemBox, _ second: ItemBox) -> Bool {
        precedes { (self[$0].field.read(AnyListItem(first)), self[$0].field.read(AnyListItem(second))) }
    }

    /// Whether the row with these values comes before another.
    func precedes(_ first: [FieldValue?], _ second: ItemBox) -> Bool {
        precedes { (first[$0], self[$0].field.read(AnyListItem(second))) }
    }

    /// Compares two rows, given both their values for the key at each index.
    func precedes(values: (Int) -> (FieldValue?, FieldValue?)) -> Bool {
        for (index, key) in enumerated() {
            switch values(index) {
            case (nil, nil): continue
            case (nil, _): return false
            case (_, nil): return true
            case (let left?, let right?):
                if key.precedes(left, right) { return !key.isDescending }
                if key.precedes(right, left) { return key.isDescending }
            }
        }
        return false
    }
}

// Sorting many rows at once. Numbers, dates and texts are sorted by radix.
extension [SortKey] {
    /// The indices of `items` in this order, with ties in theirs.
    func ranking(_ items: [AnyListItem]) -> [Int] {
        ranking(count: items.count) { items.map($0.read) }
    }

    /// The same for some number of rows, given all their values of each field.
    package func ranking(count: Int, values: (Field) -> [FieldValue?]) -> [Int] {
        // Each pass is stable, so the key that is sorted last counts most.
        reversed().reduce([Int](0..<count)) { order, key in key.sort(order, by: values(key.field)) }
    }
}

extension SortKey {
    /// Sorts indices of `values`, and keeps the order of ties.
    fileprivate func sort(_ indices: [Int], by values: [FieldValue?]) -> [Int] {
        var present: [Int] = []
        var keys: [FieldValue] = []
        var absent: [Int] = []
        for index in indices {
            if let value = values[index] {
                present.append(index)
                keys.append(value)
            } else {
                absent.append(index)
            }
        }
        return ranking(keys).map { present[$0] } + absent
    }

    private func ranking(_ values: [FieldValue]) -> [Int] {
        let ranks = isByValue ? nil : field.ranks
        if field.kind == .text, field.traits.precedes == nil, ranks == nil, !isByValue { return ranking(texts: values) }
        let flip: UInt64 = isDescending ? .max : 0
        var words = zip(values, Int32(0)...).compactMap { value, index in
            let word = if let ranks { ranks[value].map(UInt64.init) } else { value.sortWord }
            return word.map { SortWord(word: $0 ^ flip, index: index) }
        }
        guard words.count == values.count else {
            return values.indices.sorted {
                isDescending ? precedes(values[$1], values[$0]) : precedes(values[$0], values[$1])
            }
        }
        words.sortByWord(in: words.indices)
        return words.map { Int($0.index) }
    }

    private func ranking(texts values: [FieldValue]) -> [Int] {
        var texts = SortTexts()
        for value in values { texts.append(folding: value.text) }
        let order = texts.sorted(descending: isDescending) { order, run in
            // Texts that fold alike are nearly always the same.
            let first = values[Int(order[run.lowerBound].index)]
            guard order[run].dropFirst().contains(where: { values[Int($0.index)] != first }) else { return }
            let tied = Array(order[run])
            var spelled = SortTexts()
            for entry in tied { spelled.append(values[Int(entry.index)].text) }
            order.replaceSubrange(run, with: spelled.sorted(descending: isDescending).map { tied[Int($0.index)] })
        }
        return order.map { Int($0.index) }
    }
}

extension FieldValue {
    /// A number that is in the same order as the values of its kind, if there is one.
    var sortWord: UInt64? {
        switch self {
        case .integer(let whole): whole.sortWord
        case .number(let number): number.sortWord
        case .boolean(let flag): flag ? 1 : 0
        case .date(let instant): instant.microseconds.sortWord
        case .unsigned, .decimal, .text, .uuid: nil
        }
    }
}
