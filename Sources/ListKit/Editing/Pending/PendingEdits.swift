/// A change of the host's that has yet to join the results.
struct PendingEdit: Sendable {
    /// Finds an edit among the others.
    struct Key: Sendable {
        let row: ListID
        let number: Int
    }

    var change: RowChange
    /// A later edit has a higher number.
    var number: Int = 0
    /// The same, or else the number of the edit for whose sake it was added.
    var order: Int = 0
    /// The optimistic call that made it. A plain edit has none.
    var call: Int?
    /// The loader's time when it was made. The server may have done it at any time since.
    var madeAt: Int
    /// The loader's time when it was confirmed. It is still here if it waits for another edit.
    var confirmedAt: Int?
    /// Whether a later edit of its row has ended first, and the source has spoken of the row since.
    var isOvertaken: Bool = false
    /// What the list was asking for when it was made.
    let question: Question

    var key: Key { Key(row: change.row.id, number: number) }

    var isOfConfirmedCall: Bool { call != nil && confirmedAt != nil }
    var awaitsConfirmation: Bool { call != nil && confirmedAt == nil }
    var isPlainUpdate: Bool { call == nil && change.isUpdate }

    /// An edit of the same call and time.
    func making(_ change: RowChange) -> PendingEdit {
        var edit = self
        edit.change = change
        return edit
    }

    /// An insert is for the queries that its row answers, and any other edit for all.
    func isFor(_ query: Question) -> Bool {
        guard change.isInsert, let item = change.item else { return true }
        return change.isFor?(query) ?? query.admits(AnyListItem(item), madeUnder: question)
    }
}

/// The pending edits of a list, in a queue for each row. Nothing here costs more for the edits of other rows.
struct PendingEdits: Sendable {
    /// By the id that the edits name.
    private var queues: [ListID: [PendingEdit]] = [:]
    /// Under path identity, those ids by their models, and by `RowName.spot`.
    private var rowsByModel: [ListID: Set<ListID>] = [:]
    private var rowsBySpot: [Int: Set<ListID>] = [:]
    private(set) var lastNumber: Int = 0
    /// The edits of each optimistic call that has not ended, in order.
    var calls: [Int: [PendingEdit.Key]] = [:]

    var isEmpty: Bool { queues.isEmpty && calls.isEmpty }
    var rowCount: Int { queues.count }

    /// O(p), in no order.
    var all: some Sequence<PendingEdit> { queues.values.joined() }

    /// Whether any edit is of a row with this one's model.
    func has(_ id: ListID) -> Bool { queues[id.ofModel] != nil || rowsByModel[id.ofModel] != nil }

    func queue(of id: ListID) -> [PendingEdit] { queues[id] ?? [] }

    func all(ofModel id: ListID) -> [PendingEdit] { ([id] + (rowsByModel[id] ?? [])).flatMap(queue(of:)) }

    /// Under path identity, the other ids by which edits may name a node: its model's, and those of rows that stood there.
    func aliases(of id: ListID, in forest: Forest) -> [ListID] {
        guard id.serial != 0, let slot = forest.slot(of: id) else { return [] }
        let hasTwins = rowsByModel[id.ofModel]?.contains { $0 != id } == true
        let former = hasTwins ? RowName(slot, in: forest).spot.flatMap { rowsBySpot[$0] } : nil
        return ([id.ofModel] + (former ?? [])).filter { $0 != id && queues[$0] != nil }
    }

    subscript(key: PendingEdit.Key) -> PendingEdit? { queues[key.row]?.first { $0.number == key.number } }

    /// An edit with the next number, which is also its order.
    mutating func numbered(_ edit: PendingEdit) -> PendingEdit {
        var edit = edit
        lastNumber += 1
        (edit.number, edit.order) = (lastNumber, lastNumber)
        return edit
    }

    /// Numbers an edit that has its order, and puts it before its row's later ones.
    mutating func insertInOrder(_ new: PendingEdit) {
        var edit = numbered(new)
        edit.order = new.order
        change(queueOf: edit.key.row) { $0.insert(edit, at: $0.firstIndex { $0.order > edit.order } ?? $0.count) }
        if let call = edit.call { calls[call]?.append(edit.key) }
    }

    /// Numbers some edits, and puts them behind the others of their rows and their call, or else before them.
    mutating func add(_ new: [PendingEdit], atFront: Bool = false) -> [PendingEdit.Key] {
        let keys = new.map { new in
            var edit = numbered(new)
            if atFront { edit.order = new.order }
            change(queueOf: edit.key.row) { $0.insert(edit, at: atFront ? 0 : $0.count) }
            return edit.key
        }
        if let call = new.first?.call, let count = calls[call]?.count {
            calls[call]?.insert(contentsOf: keys, at: atFront ? 0 : count)
        }
        return keys
    }

    mutating func change(_ key: PendingEdit.Key, _ body: (inout PendingEdit) -> Void) {
        change(queueOf: key.row) { queue in
            if let index = queue.firstIndex(where: { $0.number == key.number }) { body(&queue[index]) }
        }
    }

    mutating func change(queueOf id: ListID, _ body: (inout [PendingEdit]) -> Void) {
        var queue = queues.removeValue(forKey: id) ?? []
        func spots() -> [Int] { id.serial == 0 ? [] : queue.compactMap(\.change.row.spot) }
        for spot in spots() { rowsBySpot.remove(id, at: spot) }
        body(&queue)
        for spot in spots() { rowsBySpot[spot, default: []].insert(id) }
        guard !queue.isEmpty else { return rowsByModel.remove(id, at: id.ofModel) }
        queues[id] = queue
        if id.serial != 0 { rowsByModel[id.ofModel, default: []].insert(id) }
    }
}
