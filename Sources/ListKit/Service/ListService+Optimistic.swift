extension ListService {
    /// Shows edits now, runs `confirm`, and keeps the edits if it returns. If it throws, the list is what it would have
    /// been had they never been made.
    ///
    /// Until `confirm` ends, the edits show through every page, refresh and stream value. Whatever else changes
    /// meanwhile stays, and a later plain edit of the same row wins. A removed row returns with its subtree, expansion
    /// and selection. Only edits of rows are dropped, not of the state, the selection or the search.
    ///
    /// An update by a closure is kept as that closure, so a failure takes back just what it did. `updateItems` holds
    /// whole models.
    ///
    /// - Returns: What `confirm` returns.
    /// - Throws: What `edits` throws, in which case nothing changes and `confirm` is not run, or what `confirm` throws.
    @discardableResult
    public func optimistically<Result>(
        _ edits: (borrowing ListBatch) throws -> Void, isolation: isolated (any Actor)? = #isolation,
        confirm: () async throws -> Result
    ) async throws -> Result {
        try await withPendingEdits({ try ListBatch.lend(&$0, to: edits) }, confirm: confirm)
    }

    /// Lays `edits` over the results until `confirm` ends. `saved` gives the item that the server has for their row.
    func withPendingEdits<Result>(
        _ edits: (inout ListDraft) throws -> Void, isDraft: Bool = false, isolation: isolated (any Actor)? = #isolation,
        confirm: () async throws -> Result, saved: (Result) -> ItemBox? = { _ in nil }
    ) async throws -> Result {
        let call = try beginCall(isDraft: isDraft, edits)
        do {
            let result = try await confirm()
            confirmCall(call, saved: saved(result))
            await delivered()
            return result
        } catch {
            failCall(call)
            await delivered()
            throw error
        }
    }

    /// Shows `edits` as pending, and returns the number by which their call is ended.
    func beginCall(isDraft: Bool = false, _ edits: (inout ListDraft) throws -> Void) rethrows -> Int {
        try commit { draft, state in
            draft.record.author = .optimistic
            try edits(&draft)
            let call = state.nextID()
            draft.holdEdits(for: call, isDraft: isDraft)
            return call
        }
    }

    func confirmCall(_ call: Int, saved: ItemBox? = nil) {
        commit { draft, state in
            // What the feeds have sent so far came while the call was pending.
            state.readFeeds(into: &draft)
            draft.record.time = state.loader.time
            draft.confirmEdits(of: call, saved: saved.map { [(nil, $0)] } ?? [])
        }
    }

    func failCall(_ call: Int) {
        withDraft { $0.dropEdits(of: call) }
    }
}
