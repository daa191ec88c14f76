/// One model with its type erased. A class with a type check is far quicker than a cast to a protocol.
// Unchecked: neither this class nor its subclasses have mutable state, and models are `Sendable`.
class ItemBox: @unchecked Sendable {
    var id: ListID { ListID(type: Never.self, value: .integer(0)) }
    var title: String { "" }
    var base: any Sendable { () }

    /// Whether the models are `Equatable` and equal.
    func hasEqualModel(to other: ItemBox) -> Bool { false }

    /// A box like this one around `model`, or `nil` if the model is of another type.
    func holding(_ model: any Sendable) -> ItemBox? { nil }

    /// Stands in for the item of the root and of free slots.
    static let vacant: ItemBox = ItemBox()

    final func model<Model>(as type: Model.Type) -> Model? {
        (self as? ModelBox<Model>)?.model ?? base as? Model
    }
}

// Unchecked: its properties are constants, and `ModelTraits` exist only for `Sendable` models.
class ModelBox<Model>: ItemBox, @unchecked Sendable {
    final let traits: ModelTraits<Model>
    final let model: Model

    init(_ model: Model, _ traits: ModelTraits<Model>) {
        self.traits = traits
        self.model = model
    }

    override var id: ListID { ListID(type: traits.identityType, value: traits.id(model)) }
    override var title: String { traits.title?(model) ?? id.value.text }
    override var base: any Sendable { traits.erased(model) }

    override func hasEqualModel(to other: ItemBox) -> Bool {
        guard let equals: @Sendable (Model, Model) -> Bool = traits.equals else { return false }
        if type(of: other) == type(of: self) {
            // Safe: the two objects were just seen to be of one class.
            return equals(model, unsafeDowncast(other, to: ModelBox<Model>.self).model)
        }
        return (other.base as? Model).map { equals(model, $0) } ?? false
    }

    override func holding(_ model: any Sendable) -> ItemBox? {
        (model as? Model).map { ModelBox($0, traits) }
    }
}

/// A value with no id of its own, which the list has numbered.
// Unchecked: its properties are `Sendable` constants.
final class NumberedBox<Model>: ModelBox<Model>, @unchecked Sendable {
    let number: Int

    init(_ model: Model, _ traits: ModelTraits<Model>, number: Int) {
        self.number = number
        super.init(model, traits)
    }

    override var id: ListID { ListID(type: traits.identityType, value: .integer(number)) }

    override func holding(_ model: any Sendable) -> ItemBox? {
        (model as? Model).map { NumberedBox($0, traits, number: number) }
    }
}

extension ItemBox {
    static func boxes<Item: Identifiable & Sendable>(_ items: some Sequence<Item>) -> [ItemBox]
    where Item.ID: Sendable {
        if Item.self == AnyListItem.self {
            // Safe: the two types were just seen to be the same.
            return items.map { unsafeBitCast($0, to: AnyListItem.self).box }
        }
        let traits: ModelTraits<Item> = .identifiable
        return items.map { ModelBox($0, traits) }
    }
}
