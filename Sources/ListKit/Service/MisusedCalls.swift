// Calls that are mistakes. Without these, the compiler would take one, or speak of `ListTree` or `AnyListItem`.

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

extension ListID {
    /// Refuses an id that is not of the model's own `ID` type.
    ///
    /// It ties with the initializer for models that have none, so that no such call compiles. The compiler would pass
    /// over one that is unavailable.
    @_disfavoredOverload
    public init<Item: Identifiable>(_ type: Item.Type, _ idThatIsNotOfTheModelsIDType: some Sendable) {
        preconditionFailure("The id of \(type) is a \(Item.ID.self).")
    }
}
