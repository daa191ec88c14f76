/// One model with its type erased. A class with a type check is far quicker than a cast to a protocol.
// Unchecked: neither this class nor its subclasses have mutable state, and models are `Sendable`.
class ItemBox: @unchecked Sendable {
    var id: ListID { ListID(type: Never.self, value: .integer(0)) }
    var title: String { "" }
    /// Whether its title is only its id, as the model has none.
    var isUntitled: Bool { false }
    var base: any Sendable { () }

    var branch: Branch? { nil }

    /// Whether the models are `Equatable` and equal.
    func hasEqualModel(to other: ItemBox) -> Bool { false }

    /// A box like this one around `model`, or `nil` if the model is of another type.
    func holding(_ model: any Sendable) -> ItemBox? { nil }

    /// Stands in for the item of the root and of free slots.
    static let vacant: ItemBox = ItemBox()

    /// The box to store in place of this one, or `nil` if the model is equal.
    final func replacement(by new: ItemBox) -> ItemBox? {
        guard !hasEqualModel(to: new) else { return nil }
        // A model that cannot be compared counts as changed, and a new box is how a diff can tell.
        return self === new ? new.holding(new.base) : new
    }

    func model<Wanted>(as type: Wanted.Type) -> Wanted? { nil }

    /// Calls `body` with the address of the model, if that is of exactly this type, and says whether it is.
    func lendModel(ofType type: Any.Type, to body: (UnsafeRawPointer) -> Void) -> Bool { false }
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
    override var isUntitled: Bool { traits.title == nil }
    override var base: any Sendable { traits.erased(model) }

    override func model<Wanted>(as type: Wanted.Type) -> Wanted? {
        // Safe: the two types were just seen to be the same.
        if Wanted.self == Model.self { return unsafeBitCast(model, to: Wanted.self) }
        return Wanted.self == AnyListItem.self ? AnyListItem(self) as? Wanted : model as? Wanted
    }

    override func lendModel(ofType type: Any.Type, to body: (UnsafeRawPointer) -> Void) -> Bool {
        guard type == Model.self else { return false }
        // Safe: the pointer is lent only for the call.
        withUnsafePointer(to: model) { body($0) }
        return true
    }

    override func hasEqualModel(to other: ItemBox) -> Bool {
        guard let equals = traits.equals else { return false }
        if type(of: other) == type(of: self) {
            // Safe: the two objects were just seen to be of one class.
            return equals(model, unsafeDowncast(other, to: ModelBox<Model>.self).model)
        }
        return hasEqualModel(toAnyOther: other)
    }

    // Apart, as a function that names `Model?` looks that type up on entry.
    @inline(never)
    private final func hasEqualModel(toAnyOther other: ItemBox) -> Bool {
        guard other.branch == branch else { return false }
        return (other.base as? Model).flatMap { traits.equals?(model, $0) } ?? false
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
        guard !AnyListItem.isHeld(by: Item.self) else { return heldBoxes(items) }
        let traits = ModelTraits<Item>.identifiable
        return items.withContiguousStorageIfAvailable(traits.boxes(in:)) ?? traits.boxes(Array(items))
    }

    @inline(never)
    private static func heldBoxes<Item: Identifiable & Sendable>(_ items: some Sequence<Item>) -> [ItemBox]
    where Item.ID: Sendable {
        // Safe: the two types were just seen to be the same.
        if Item.self == AnyListItem.self { return items.map { unsafeBitCast($0, to: AnyListItem.self).box } }
        return items.map { AnyListItem(item: $0).box }
    }
}

extension ModelTraits {
    func boxes(_ models: [Model]) -> [ItemBox] { models.withUnsafeBufferPointer(boxes(in:)) }

    fileprivate func boxes(in models: UnsafeBufferPointer<Model>) -> [ItemBox] {
        guard let first = models.baseAddress, models.count > 0 else { return [] }
        // Safe: each model is read, and each box written, once and within its buffer.
        return Array(unsafeUninitializedCapacity: models.count) { boxes, count in
            // The first is made outside the loop so that the box's class is looked up once, and not for each model.
            boxes.initializeElement(at: 0, to: ModelBox(first.pointee, self))
            for index in 1..<models.count { boxes.initializeElement(at: index, to: ModelBox(first[index], self)) }
            count = models.count
        }
    }
}
