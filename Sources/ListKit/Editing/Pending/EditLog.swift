/// The edits that lie over the truth, in the order made, with an index of the rows that each one mentions.
///
/// The index is what lets one edit end in time that does not depend on how many others there are.
struct EditLog: Sendable {
    struct Entry: Sendable {
        var edit: Edit
        /// The optimistic call that it belongs to, or `nil` once it is confirmed.
        var call: Int?
        /// The loader's time when an optimistic call made it.
        var madeAt: Int?
    }

    /// How an edit mentions a row.
    enum Mention: Hashable {
        /// It is about the row.
        case row(ListID)
        /// It gave the row a new place.
        case placed(ListID)
        /// It puts a row beside this one.
        case anchor(ListID)
        /// It puts a row under this one.
        case parent(ListID)
        /// It puts a row at this position under this parent.
        case position(Position<ListID>, under: ListID)
    }

    /// By number. A later edit has a higher one.
    private var entries: [Int: Entry] = [:]
    private var numbersByMention: [Mention: Set<Int>] = [:]
    private var numbersByCall: [Int?: Set<Int>] = [:]
    private var lastNumber: Int = 0
    private(set) var clearCount: Int = 0
    private(set) var moveCount: Int = 0

    var isEmpty: Bool { entries.isEmpty }
    var count: Int { entries.count }
    var hasEchoes: Bool { numbersByCall[nil] != nil }

    /// The loader's time when the oldest pending edit was made. O(p).
    var oldest: Int? { entries.values.compactMap(\.madeAt).min() }

    /// All the edits, in order.
    var edits: [Edit] { numbers.compactMap { entries[$0]?.edit } }

    /// The numbers of all the edits, in order. O(p log p).
    var numbers: [Int] { entries.keys.sorted() }

    /// The numbers of one call's edits, or for `nil` of the confirmed ones, in order.
    func numbers(of call: Int?) -> [Int] { numbersByCall[call]?.sorted() ?? [] }

    /// The optimistic calls that insert such an item, in order. O(p).
    func calls(inserting isWanted: (ItemBox) -> Bool) -> [Int] {
        let calls = entries.values.compactMap { entry in
            if case .insert(let box, _) = entry.edit.kind, isWanted(box) { entry.call } else { nil }
        }
        return Set(calls).sorted()
    }

    /// The edits before `limit` that mention a row in this way, in order.
    func edits(_ mention: Mention, before limit: Int = .max) -> [(number: Int, edit: Edit)] {
        (numbersByMention[mention] ?? []).filter { $0 < limit }.sorted().compactMap { number in
            entries[number].map { (number, $0.edit) }
        }
    }

    func hasEdits(before limit: Int) -> Bool { entries.keys.contains { $0 < limit } }

    func mentions(_ id: ListID) -> Bool {
        numbersByMention[.row(id)] != nil || numbersByMention[.parent(id)] != nil || placesRows(beside: id)
    }

    func inserts(_ id: ListID) -> Bool { edits(.row(id)).contains { $0.edit.isInsert } }

    func placesRows(under id: ListID) -> Bool { numbersByMention[.parent(id)] != nil }

    func placesRows(beside id: ListID) -> Bool {
        numbersByMention[.anchor(id)] != nil || numbersByMention[.placed(id)] != nil
    }

    mutating func append(_ entry: Entry) -> Int {
        lastNumber += 1
        self[lastNumber] = entry
        return lastNumber
    }

    subscript(number: Int) -> Entry? {
        get { entries[number] }
        set {
            if let old = entries.removeValue(forKey: number) {
                for mention in old.edit.mentions { numbersByMention.remove(number, from: mention) }
                numbersByCall.remove(number, from: old.call)
                if old.edit.isClear { clearCount -= 1 }
                if old.edit.isMove { moveCount -= 1 }
            }
            guard let newValue else { return }
            entries[number] = newValue
            for mention in newValue.edit.mentions { numbersByMention[mention, default: []].insert(number) }
            numbersByCall[newValue.call, default: []].insert(number)
            if newValue.edit.isClear { clearCount += 1 }
            if newValue.edit.isMove { moveCount += 1 }
        }
    }

    /// The truth that a move carries, if one has this row. O(p) while a move is pending.
    func carried(_ id: ListID) -> ListContents? {
        guard moveCount > 0 else { return nil }
        return edits.compactMap(\.carried).last { $0.items.forest.slot(of: id) != nil }
    }

    /// Lets the moves carry their rows, where `changes` have taken those from the truth that was there `before`.
    mutating func carryRows(
        lostIn changes: some Sequence<RowChange>, from before: ListContents, releasing: inout [any Sendable]
    ) {
        for change in changes where moveCount > 0 {
            guard case .forgotten = change.kind, before.items.forest.slot(of: change.id) != nil else { continue }
            for (number, edit) in edits(.row(change.id)) where edit.isMove {
                releasing.append(edit)
                self[number]?.edit.carried = before
            }
        }
    }

    /// Makes the edits follow a row that has become `box`, and returns what they were. An update that holds a whole
    /// model has the old id in it, and is taken out.
    mutating func replace(_ old: ListID, with box: ItemBox, as new: ListID, before limit: Int = .max) -> [Edit] {
        let own = edits(.row(old), before: limit)
        for (number, edit) in own {
            if case .update = edit.kind { self[number] = nil }
            if case .insert(_, let flags) = edit.kind { self[number]?.edit.kind = .insert(box, flags) }
        }
        rename(old, to: new, in: 0..<limit, box: box)
        return own.map(\.edit)
    }

    /// Makes the edits with numbers in `range` name a row by its new id.
    mutating func rename(_ old: ListID, to new: ListID, in range: Range<Int>, box: ItemBox? = nil) {
        let numbers = [Mention.row(old), .anchor(old), .parent(old)].flatMap { numbersByMention[$0] ?? [] }
        for number in Set(numbers) where range.contains(number) {
            guard var edit = entries[number]?.edit else { continue }
            if edit.row.id == old { edit.row.id = new }
            if edit.place?.parent.id == old { edit.place?.parent.id = new }
            let positions = edit.place?.positions.compactMap { $0.map { $0 == old ? new : $0 } }
            edit.place?.positions = positions ?? []
            if let slot = edit.carried?.items.forest.slot(of: old),
                let box = box ?? edit.carried?.items.forest.items[slot]
            {
                edit.carried?.items.forest.rename(slot, to: box, serial: new.serial)
            }
            self[number]?.edit = edit
        }
    }
}

extension Edit {
    fileprivate var mentions: [EditLog.Mention] {
        var mentions = ids.map(EditLog.Mention.row)
        if let place {
            mentions += [.placed(row.id), .parent(place.parent.id)]
            mentions.append(.position(place.used, under: place.parent.id))
            mentions += place.positions.compactMap(\.anchor).map(EditLog.Mention.anchor)
        }
        // An update can move its row too, and any edit can make a section for its row.
        for change in changes where change.placesRow {
            mentions.append(.placed(change.id))
            guard let parent = change.parent else { continue }
            mentions.append(.parent(parent))
            if place == nil || change.id == place?.parent.id { mentions.append(.position(.last, under: parent)) }
        }
        return mentions
    }
}

extension Dictionary where Value == Set<Int> {
    fileprivate mutating func remove(_ number: Int, from key: Key) {
        guard let index = index(forKey: key) else { return }
        values[index].remove(number)
        if values[index].isEmpty { remove(at: index) }
    }
}
