/// One field of a collection's rows, as a small number for each distinct value. A facet is counted from those numbers,
/// and the rows with one value are found without a look at the others.
struct ValueColumn: Sendable {
    /// The rows that have one value.
    struct Group: Sendable {
        var value: FieldValue?
        var count: Int = 0
        fileprivate var first: Int32 = -1
    }

    let field: Field
    /// By number. One with no rows is free for another value.
    private(set) var groups: [Group] = []
    /// For each slot, the number of its row's value, or -1.
    private(set) var numbers: [Int32] = []
    /// For each slot, its neighbours in its group, or -1.
    private var links: [(previous: Int32, next: Int32)] = []
    private var numbersByValue: [FieldValue?: Int32] = [:]
    private var freeNumbers: [Int32] = []

    /// O(n).
    init(_ field: Field, of boxes: [ItemBox?]) {
        self.field = field
        for (slot, box) in boxes.enumerated() { set(slot, to: box) }
    }

    func count(of values: [FieldValue?]) -> Int { groups(of: values).reduce(0) { $0 + $1.count } }

    func slots(of values: [FieldValue?]) -> [Int] {
        var slots: [Int] = []
        for group in groups(of: values) {
            var slot = Int(group.first)
            while slot >= 0 {
                slots.append(slot)
                slot = Int(links[slot].next)
            }
        }
        return slots
    }

    private func groups(of values: [FieldValue?]) -> [Group] {
        values.compactMap { numbersByValue[$0] }.map { groups[Int($0)] }
    }

    /// O(1). The slot may be a new one.
    mutating func set(_ slot: Int, to box: ItemBox?) {
        while numbers.count <= slot {
            numbers.append(-1)
            links.append((-1, -1))
        }
        guard let box else { return unlink(slot) }
        let value = field.read(AnyListItem(box))
        if numbers[slot] >= 0, groups[Int(numbers[slot])].value == value { return }
        unlink(slot)
        let number = Int(numbersByValue[value] ?? addGroup(for: value))
        let next = exchange(&groups[number].first, with: Int32(slot))
        if next >= 0 { links[Int(next)].previous = Int32(slot) }
        links[slot] = (-1, next)
        numbers[slot] = Int32(number)
        groups[number].count += 1
    }

    private mutating func addGroup(for value: FieldValue?) -> Int32 {
        if freeNumbers.isEmpty {
            freeNumbers.append(Int32(groups.count))
            groups.append(Group())
        }
        let number = freeNumbers.removeLast()
        groups[Int(number)].value = value
        numbersByValue[value] = number
        return number
    }

    private mutating func unlink(_ slot: Int) {
        let number = Int(exchange(&numbers[slot], with: -1))
        guard number >= 0 else { return }
        let (previous, next) = links[slot]
        if previous >= 0 { links[Int(previous)].next = next } else { groups[number].first = next }
        if next >= 0 { links[Int(next)].previous = previous }
        groups[number].count -= 1
        guard groups[number].count == 0 else { return }
        numbersByValue[groups[number].value.take()] = nil
        freeNumbers.append(Int32(number))
    }
}
