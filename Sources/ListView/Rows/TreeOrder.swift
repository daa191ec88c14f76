/// Puts rows in the order in which they will be printed: each followed by its descendants, siblings as they came.
///
/// The store takes rows in any order, but rows that lie in memory in the order of their use are stored and drawn
/// three times as fast. Input that is in this order already, as most is, passes straight through.
struct TreeOrder {
    private static let batchSize: Int = 2048

    /// The last row that passed, and its ancestors.
    private var trail: [Int] = []
    /// One more than the highest id so far.
    private var idLimit: Int = 0
    /// Every row from the first batch that was out of order.
    private var held: RowBatch = RowBatch()

    /// Returns the batch if it can be stored now.
    mutating func pass(_ batch: RowBatch) -> RowBatch? {
        for index in batch.indices { idLimit = max(idLimit, batch.id(at: index) + 1) }
        if held.isEmpty, continuesInOrder(batch) { return batch }
        for index in batch.indices { held.add(rowAt: index, of: batch) }
        for id in batch.lateFolders { held.markFolder(id) }
        return nil
    }

    /// Gives up the rows that were held back, with new ids that ascend, so that the store indexes them in order too.
    func finish(emit: (RowBatch) -> Void) {
        guard !held.isEmpty else { return }
        // Lists of siblings, as indices into `held`. The list of parent `p` starts at `firstChild[p + 1]`.
        var firstChild = [Int32](repeating: .noIndex, count: idLimit + 1)
        var nextSibling = [Int32](repeating: .noIndex, count: held.indices.count)
        func list(of parent: Int?) -> Int { parent.map { $0 + 1 } ?? 0 }
        for index in held.indices.reversed() {
            nextSibling[index] = exchange(&firstChild[list(of: held.parent(at: index))], with: Int32(index))
        }
        var batch = RowBatch()
        var stack: [Int32] = []
        var newIDs = Array(0..<Int32(idLimit))
        var nextID = idLimit
        // Parents came before their children, so a list that has not been taken by now belongs to a stored row.
        for start in held.indices {
            stack.append(exchange(&firstChild[list(of: held.parent(at: start))], with: .noIndex))
            while let next = stack.popLast() {
                guard let index = next.index else { continue }
                batch.add(rowAt: index, of: held, id: nextID, parent: held.parent(at: index).map { Int(newIDs[$0]) })
                newIDs[held.id(at: index)] = Int32(nextID)
                nextID += 1
                stack.append(nextSibling[index])
                stack.append(exchange(&firstChild[list(of: held.id(at: index))], with: .noIndex))
                if batch.indices.count == Self.batchSize { emit(exchange(&batch, with: RowBatch())) }
            }
        }
        for id in held.lateFolders { batch.markFolder(Int(newIDs[id])) }
        emit(batch)
    }

    private mutating func continuesInOrder(_ batch: RowBatch) -> Bool {
        for index in batch.indices {
            let parent = batch.parent(at: index)
            while !trail.isEmpty, trail.last != parent { trail.removeLast() }
            guard trail.last == parent else { return false }
            trail.append(batch.id(at: index))
        }
        return true
    }
}
