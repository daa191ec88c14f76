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
///
/// A model of a tree is read with all its `children`, which costs as much more as there are rows beneath it.
public struct ListLens<Model: Identifiable & Sendable, Base: ~Copyable> where Model.ID: Sendable {
    enum Target {
        case snapshot(ListSnapshot)
        case editable(any DraftLender)
    }

    private let target: Target
    private var didRead: (@Sendable () -> Void)?

    init(target: Target) { self.target = target }

    var lender: any DraftLender {
        guard case .editable(let lender) = target else { preconditionFailure("The lens of a snapshot has no edits.") }
        return lender
    }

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
        case .editable(let lender): lender.snapshot
        }
    }

    private func models(at slots: (ListSnapshot) -> [Slot]) -> [Model] {
        let snapshot = snapshot
        return snapshot.frame.contents.models(at: slots(snapshot), as: Model.self)
    }

    /// The models of the visible rows, as they are shown: sorted, searched and open. O(visible rows).
    public var visible: [Model] { models { $0.loadedRows.map(\.slot) } }

    /// Every loaded model, visible or not, in source order. O(n).
    public var all: [Model] { snapshot.items(of: Model.self) }

    /// The models of the selected rows that are loaded, in their order on screen.
    public var selected: [Model] { models { $0.selectedRows.map(\.slot) } }

    /// The model of the focused row, if that is of this type.
    public var focused: Model? { models { $0.focusedRow.map { [$0.slot] } ?? [] }.first }

    /// The model with this id, visible or not, or `nil` if the id names no row or several. O(1), and its `children`.
    public subscript(id: Model.ID) -> Model? { models { $0[ListID(Model.self, id)].map { [$0.slot] } ?? [] }.first }

    /// Whether the row with this id is selected. O(1).
    public func isSelected(_ id: Model.ID) -> Bool { snapshot.isSelected(ListID(Model.self, id)) }
}

// Unchecked: only the lens of a batch holds anything that is not `Sendable`, and a batch is not.
extension ListLens: @unchecked Sendable where Base: Sendable & ~Copyable {}

extension ListLens where Base: Sendable {
    /// Every loaded model as the source and confirmed edits have it, in source order. Keep these as a cache. O(n).
    ///
    /// No pending edit shows in them. They include the new rows that wait behind a count.
    public var confirmed: [Model] { snapshot.confirmed.items(of: Model.self) }
}

extension ListLens where Base: ListEditing & ~Copyable {
    /// Changes one model in place, as ``ListEditing/updateItem(_:as:_:)`` does.
    @discardableResult
    public func update(_ id: Model.ID, _ change: @escaping @Sendable (inout Model) throws -> Void) rethrows -> Bool {
        try lender.updateItem(ListID(Model.self, id), as: Model.self, change)
    }

    /// Changes every loaded model that passes a test, visible or not. O(n).
    ///
    /// - Returns: How many models it changed.
    @discardableResult
    public func update(
        where isWanted: @escaping @Sendable (Model) -> Bool, _ change: @escaping @Sendable (inout Model) -> Void
    ) -> Int {
        lender.lendDraft { $0.patch(where: isWanted, by: change) }
    }

    /// Removes a row with its subtree. Returns whether it was there; if not, that is reported.
    @discardableResult
    public func remove(_ id: Model.ID) -> Bool {
        lender.removeItems(ids: [ListID(Model.self, id)]) == 1
    }

    /// Removes every loaded model that passes a test, visible or not, with its subtree. O(n).
    ///
    /// - Returns: How many models passed.
    @discardableResult
    public func remove(where shouldRemove: (Model) throws -> Bool) rethrows -> Int {
        try lender.removeItems { try $0.as(Model.self).map(shouldRemove) ?? false }
    }

    /// Adds a top-level row at an index in source order, or at the end.
    public func insert(_ model: Model, at index: Int? = nil) {
        lender.lendDraft { $0.insert(model, at: index) }
    }

    /// The same for many rows, in one commit.
    public func insert(contentsOf models: some Sequence<Model>, at index: Int? = nil) {
        if let index { lender.insertItems(models, at: index) } else { lender.appendItems(models) }
    }

    /// Moves a row to just before another, as ``ListEditing/moveItem(_:before:)`` does.
    public func move(_ id: Model.ID, before anchor: Model.ID) throws {
        try lender.moveItem(ListID(Model.self, id), before: ListID(Model.self, anchor))
    }

    /// Moves a row to just after another.
    public func move(_ id: Model.ID, after anchor: Model.ID) throws {
        try lender.moveItem(ListID(Model.self, id), after: ListID(Model.self, anchor))
    }

    /// Selects a row, as ``ListEditing/select(_:withDescendants:)`` does.
    @discardableResult
    public func select(_ id: Model.ID) -> Bool { lender.select(ListID(Model.self, id)) }

    /// Takes a row out of the selection.
    @discardableResult
    public func deselect(_ id: Model.ID) -> Bool { lender.deselect(ListID(Model.self, id)) }

    /// Hides the loaded models that fail a test, as ``ListEditing/filter(_:_:)`` does.
    public func filter(_ passes: @escaping @Sendable (Model) -> Bool) { lender.filter(Model.self, passes) }

    /// Sorts the loaded models by a property, as ``ListEditing/sort(by:descending:)`` does.
    public func sort<Key: Comparable & Sendable>(by key: any KeyPath<Model, Key> & Sendable, descending: Bool = false) {
        lender.sort(by: key, descending: descending)
    }

    /// Gives a row a model with another id, as ``ListEditing/replaceItem(_:with:)`` does.
    @discardableResult
    public func replace(_ id: Model.ID, with model: Model) -> Bool {
        lender.replaceItem(ListID(Model.self, id), with: model)
    }
}

extension ListDraft {
    mutating func insert<Model: Identifiable & Sendable>(_ model: Model, at index: Int?)
    where Model.ID: Sendable {
        let boxes = [AnyListItem(item: model).box]
        if let index { insert(boxes, at: index) } else { add(arrange(boxes), under: .root, at: .last) }
    }
}

extension ListBatch {
    /// The rows of one model type, to read and edit without casts until the batch ends.
    public func of<Model>(_ type: Model.Type) -> ListLens<Model, ListBatch> { ListLens(target: .editable(holder)) }
}

extension ListBatch.Holder {
    func of<Model>(_ type: Model.Type) -> ListLens<Model, ListBatch.Holder> { ListLens(target: .editable(self)) }
}

extension ListSnapshot {
    /// The rows of one model type, to read without casts.
    public func of<Model>(_ type: Model.Type) -> ListLens<Model, ListSnapshot> { ListLens(target: .snapshot(self)) }
}
