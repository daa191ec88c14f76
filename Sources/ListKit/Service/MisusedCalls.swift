// Without these, the compiler answers a model that has no id with an error about `ListTree` or `AnyListItem`.

extension ListService {
    /// Refuses models that have no id.
    @available(*, unavailable, message: "Make the model Identifiable and Sendable, or call ListService(values:).")
    public convenience init<Item>(
        _ items: [Item], title: ((Item) -> String)? = nil, options: ListOptions = ListOptions()
    ) {
        fatalError()
    }
}

extension ListEditing where Self: ~Copyable {
    /// Refuses models that have no id.
    @available(*, unavailable, message: "Make the model Identifiable and Sendable, or call setValues.")
    public func setItems<Item>(_ items: [Item]) {}

    /// Refuses models that have no id.
    @available(*, unavailable, message: "Make the model Identifiable and Sendable, or call appendValues.")
    public func appendItems<Item>(_ items: [Item]) {}
}
