extension ListService {
    /// The rows of one model type, to read and edit without casts.
    public func of<Model>(_ type: Model.Type) -> ListLens<Model, ListService> { ListLens(target: .editable(self)) }
}

extension ListLens where Base == ListService {
    /// Shows a change to one model now, and keeps it if `confirm` returns.
    ///
    /// `change` runs again whenever the model under it changes, so a failure takes back just what it did, and a refresh
    /// meanwhile shows in the other fields. The source may already count the change by then, so set values
    /// (`$0.isLiked = true`), and add to them only where that tells (`if !$0.isLiked { $0.likes += 1 }`).
    ///
    /// If `confirm` returns the saved model, the row becomes that.
    ///
    /// - Returns: What `confirm` returns.
    /// - Throws: What `confirm` throws.
    @discardableResult
    public func update<Result>(
        _ id: Model.ID, _ change: @escaping @Sendable (inout Model) -> Void,
        isolation: isolated (any Actor)? = #isolation, confirm: () async throws -> Result
    ) async throws -> Result {
        try await service.withPendingEdits(
            { _ = $0.patch(ListID(Model.self, id), by: change) }, confirm: confirm,
            saved: { ($0 as? Model).map { AnyListItem(item: $0).box } })
    }

    /// Shows a change to every model that passes a test now, also to those that load meanwhile, and keeps it if
    /// `confirm` returns. A list with a source then loads again in the background. O(n).
    ///
    /// - Returns: What `confirm` returns.
    /// - Throws: What `confirm` throws.
    @discardableResult
    public func update<Result>(
        where isWanted: @escaping @Sendable (Model) -> Bool, _ change: @escaping @Sendable (inout Model) -> Void,
        isolation: isolated (any Actor)? = #isolation, confirm: () async throws -> Result
    ) async throws -> Result {
        try await service.withPendingEdits({ _ = $0.patch(where: isWanted, by: change) }, confirm: confirm)
    }

    /// Hides a row now, and removes it for good if `confirm` returns.
    ///
    /// - Returns: What `confirm` returns.
    /// - Throws: What `confirm` throws.
    @discardableResult
    public func remove<Result>(
        _ id: Model.ID, isolation: isolated (any Actor)? = #isolation, confirm: () async throws -> Result
    ) async throws -> Result {
        try await service.withPendingEdits({ _ = $0.remove(ids: [ListID(Model.self, id)]) }, confirm: confirm)
    }

    /// Shows a draft now, at a top-level index or at the end. The model that `confirm` returns then takes its place,
    /// with its selection and focus, and may have another id.
    ///
    /// - Returns: The saved model.
    /// - Throws: What `confirm` throws.
    @discardableResult
    public func insert(
        _ draft: Model, at index: Int? = nil, isolation: isolated (any Actor)? = #isolation,
        confirm: () async throws -> Model
    ) async throws -> Model {
        try await service.withPendingEdits(
            { $0.insert(draft, at: index) }, isDraft: true, confirm: confirm, saved: { AnyListItem(item: $0).box })
    }

    private var service: ListService {
        guard let service = lender as? ListService else { preconditionFailure("Only a service makes this lens.") }
        return service
    }
}
