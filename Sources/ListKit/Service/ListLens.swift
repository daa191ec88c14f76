/// The rows of one model type, read and edited without casts. Ids are the model's own, so a wrong type does not
/// compile.
///
/// ```swift
/// struct Mail: Identifiable { let id: Int; var isRead = false }
///
/// let mail = ListService([Mail(id: 7), Mail(id: 8)]).of(Mail.self)
/// mail.update(7) { $0.isRead = true }
/// mail.remove(8)
/// print(mail.visible.map(\.isRead))  // [true]
/// ```
///
/// Get one from `of(_:)` on a service, an ``ObservableList``, a batch or a snapshot. That of a snapshot only reads. It
/// holds no rows, so make one wherever it is needed.
public struct ListLens<Model: Identifiable & Sendable, Base: ~Copyable> where Model.ID: Sendable {
    fileprivate enum Target {
        case snapshot(ListSnapshot)
        case service(ListService)
        case batch(ListBatch.Holder)
    }

    fileprivate let target: Target
    private var didRead: (@Sendable () -> Void)?

    fileprivate init(target: Target) { self.target = target }

    /// This lens, calling `didRead` for each read.
    func noting(_ didRead: @escaping @Sendable () -> Void) -> ListLens {
        var lens = self
        lens.didRead = didRead
        return lens
    }

    private var snapshot: ListSnapshot {
        didRead?()
        return switch target {
        case .snapshot(let snapshot): snapshot
        case .service(let service): service.snapshot
        case .batch(let batch): batch.snapshot
        }
    }

    /// The models of the visible rows, as they are shown: sorted, searched and open. O(visible rows).
    public var visible: [Model] { snapshot.rows.compactMap { $0.item.as(Model.self) } }

    /// Every loaded model, visible or not, in source order. O(n).
    public var all: [Model] { snapshot.items(of: Model.self) }

    /// The models of the selected rows that are loaded, in their order on screen.
    public var selected: [Model] { snapshot.selectedRows.compactMap { $0.item.as(Model.self) } }

    /// The model with this id, visible or not, or `nil` if the id names no row or several. O(1).
    public subscript(id: Model.ID) -> Model? { snapshot[ListID(Model.self, id)]?.item.as(Model.self) }

    /// Whether the row with this id is selected. O(1).
    public func isSelected(_ id: Model.ID) -> Bool { snapshot.isSelected(ListID(Model.self, id)) }
}

// Unchecked: only the lens of a batch holds anything that is not `Sendable`, and a batch is not.
extension ListLens: @unchecked Sendable where Base: Sendable & ~Copyable {}

extension ListLens where Base: ListEditing & ~Copyable {
    /// Changes one model in place, as ``ListEditing/updateItem(_:as:_:)`` does.
    @discardableResult
    public func update(_ id: Model.ID, _ change: (inout Model) throws -> Void) rethrows -> Bool {
        try Editor(target).updateItem(ListID(Model.self, id), as: Model.self, change)
    }

    /// Removes a row with its subtree. Returns whether it was there; if not, that is reported.
    @discardableResult
    public func remove(_ id: Model.ID) -> Bool {
        Editor(target).removeItems(ids: [ListID(Model.self, id)]) == 1
    }

    /// Adds a top-level row at an index in source order, or at the end.
    public func insert(_ model: Model, at index: Int? = nil) {
        Editor(target).withDraft { $0.insert(model, at: index) }
    }

    /// Gives a row a model with another id, as ``ListEditing/replaceItem(_:with:)`` does.
    @discardableResult
    public func replace(_ id: Model.ID, with model: Model) -> Bool {
        Editor(target).replaceItem(ListID(Model.self, id), with: model)
    }
}

extension ListLens where Base == ListService {
    /// Shows a change to one model now, and keeps it if `confirm` returns.
    ///
    /// `change` runs again whenever the model under it changes, so a failure takes back just what it did, and a refresh
    /// meanwhile shows in the other fields. The source may already count the change by then, so set values
    /// (`$0.isLiked = true`), and add to them only where that tells (`if !$0.isLiked { $0.likes += 1 }`).
    ///
    /// - Returns: What `confirm` returns.
    /// - Throws: What `confirm` throws.
    @discardableResult
    public func update<Result>(
        _ id: Model.ID, _ change: @escaping @Sendable (inout Model) -> Void,
        isolation: isolated (any Actor)? = #isolation, confirm: () async throws -> Result
    ) async throws -> Result {
        @Sendable func changed(_ box: ItemBox) -> ItemBox {
            guard var model = box.model(as: Model.self) else { return box }
            change(&model)
            return box.holding(model) ?? box
        }
        return try await service.withPendingEdits(
            { draft in
                if let slot = draft.resolve([ListID(Model.self, id)]).first { draft.change(slot, by: changed) }
            }, confirm: confirm)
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
            { $0.insert(draft, at: index) }, confirm: confirm, saved: { AnyListItem(item: $0).box })
    }

    private var service: ListService {
        guard case .service(let service) = target else { preconditionFailure("Only a service makes this lens.") }
        return service
    }
}

extension ListLens where Base: ~Copyable {
    /// Forwards to the service or the batch, so that each edit is written once.
    fileprivate struct Editor: ListEditing {
        private let target: Target

        init(_ target: Target) { self.target = target }

        var snapshot: ListSnapshot { ListLens(target: target).snapshot }

        func withDraft<Result>(_ edit: (inout ListDraft) throws -> Result) rethrows -> Result {
            switch target {
            case .service(let service): try service.withDraft(edit)
            case .batch(let batch): try batch.withDraft(edit)
            case .snapshot: preconditionFailure("The lens of a snapshot has no edits.")
            }
        }
    }
}

extension ListDraft {
    fileprivate mutating func insert<Model: Identifiable & Sendable>(_ model: Model, at index: Int?)
    where Model.ID: Sendable {
        let boxes = [AnyListItem(item: model).box]
        if let index { insert(boxes, at: index) } else { add(arrange(boxes), under: .root, at: .last) }
    }
}

extension ListService {
    /// The rows of one model type, to read and edit without casts.
    public func of<Model>(_ type: Model.Type) -> ListLens<Model, ListService> { ListLens(target: .service(self)) }
}

extension ListBatch {
    /// The rows of one model type, to read and edit without casts until the batch ends.
    public func of<Model>(_ type: Model.Type) -> ListLens<Model, ListBatch> { ListLens(target: .batch(holder)) }
}

extension ListSnapshot {
    /// The rows of one model type, to read without casts.
    public func of<Model>(_ type: Model.Type) -> ListLens<Model, ListSnapshot> { ListLens(target: .snapshot(self)) }
}
