/// The list inside ``ListService/batch(_:)``. Its edits are seen by no one else until the batch ends.
public struct ListBatch: ListEditing, ~Copyable {
    /// The part of a batch that a lens can share.
    final class Holder: DraftLender {
        /// `nil` while an edit has it, and once the batch has ended.
        fileprivate var draft: ListDraft?
        private let base: Frame
        private lazy var keyIndex: KeyIndex = KeyIndex()

        fileprivate init(base: Frame) { self.base = base }

        var snapshot: ListSnapshot {
            draft?.settle()
            var contents = draft?.contents
            contents?.batchKeyIndex = keyIndex
            return ListSnapshot(contents.map({ Frame($0) }) ?? base)
        }

        func lendDraft<Result>(to edit: (inout ListDraft) throws -> Result) rethrows -> Result {
            guard var lent = draft.take() else {
                fatalError(
                    """
                    A list was edited from inside the closure of another edit. Such a closure may only read. \
                    Or the lens of a batch was used after the batch had ended.
                    """)
            }
            defer { draft = lent }
            return try edit(&lent)
        }
    }

    let holder: Holder

    /// Runs `body` with a batch that edits `draft`.
    static func lend<Result>(_ draft: inout ListDraft, to body: (borrowing ListBatch) throws -> Result) rethrows
        -> Result
    {
        let overlay = draft.$overlay
        let batch = ListBatch(holder: Holder(base: draft.base))
        // Swapped and not copied, so that the draft's pages stay unshared and are edited in place.
        var parked = ListDraft(draft.base)
        swap(&parked, &draft)
        batch.holder.draft = consume parked
        defer { if let edited = batch.holder.draft.take() { draft = edited } }
        do {
            return try body(batch)
        } catch {
            // The rest of a draft is a copy that is thrown away, but the overlay is only lent to it.
            batch.holder.draft?.$overlay = overlay
            throw error
        }
    }

    /// The list with the batch's edits so far. Inside an edit's own closure, it is the list before the batch.
    public var snapshot: ListSnapshot { holder.snapshot }
}
