extension ListService {
    /// Makes edits now, runs `confirm`, and undoes just those edits if it throws.
    ///
    /// Whatever else changed meanwhile stays. A removed row returns with its subtree, expansion and selection; an
    /// updated one returns to its old model unless it was updated again. Until `confirm` ends, no page or refresh
    /// overrides the edits. Only edits of rows are undone, not of the state, the selection or the search.
    ///
    /// - Returns: What `confirm` returns.
    /// - Throws: What `edits` throws, in which case nothing changes and `confirm` is not run, or what `confirm` throws.
    @discardableResult
    public func optimistically<Result>(
        _ edits: (borrowing ListBatch) throws -> Void, isolation: isolated (any Actor)? = #isolation,
        confirm: () async throws -> Result
    ) async throws -> Result {
        let id = try commit { draft, state in
            draft.recordsEdits = true
            draft.isUndoable = true
            try ListBatch.lend(&draft, to: edits)
            let id = state.nextID()
            state.loader.beginOptimisticEdit(id, in: &draft)
            return id
        }
        do {
            let result = try await confirm()
            commit { _, state in state.loader.confirmOptimisticEdit(id) }
            await delivered()
            return result
        } catch {
            commit { draft, state in
                draft.recordsEdits = false
                state.loader.undoOptimisticEdit(id, in: &draft)
            }
            await delivered()
            throw error
        }
    }
}
