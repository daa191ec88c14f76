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
        let (id, edit): (Int, OptimisticEdit) = try commit { draft, state in
            (draft.recordsEdits, draft.isUndoable) = (true, true)
            try ListBatch.lend(&draft, to: edits)
            let edit: OptimisticEdit = OptimisticEdit(
                before: draft.base.contents, after: draft.contents, edits: draft.effects.edits)
            let id: Int = state.nextID()
            state.loader.journal.pending[id] = edit.edits
            draft.effects.edits = []
            return (id, edit)
        }
        do {
            let result: Result = try await confirm()
            await end(id) { draft, _ in draft.effects.edits = edit.edits }
            return result
        } catch {
            await end(id) { draft, state in draft.undo(edit, revoked: &state.revoked) }
            throw error
        }
    }

    private func end(_ id: Int, _ body: @Sendable (inout ListDraft, inout ServiceState) -> Void) async {
        commit { draft, state in
            draft.recordsEdits = false
            body(&draft, &state)
            state.loader.journal.pending[id] = nil
            if state.loader.journal.pending.isEmpty { state.revoked = RevokedItems() }
        }
        await delivered()
    }
}
