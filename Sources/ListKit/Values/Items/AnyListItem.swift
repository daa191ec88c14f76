/// A row's model with its type erased, so that one list holds several types.
public struct AnyListItem: Identifiable, Sendable, Equatable, CustomStringConvertible {
    let box: ItemBox
    /// The title closures of the service that this item came from.
    let names: ItemNames?

    init(_ box: ItemBox, names: ItemNames? = nil) {
        self.box = box
        self.names = names
    }

    /// Wraps a model. Wrapping an `AnyListItem` gives it back unchanged, and a ``ListRow`` gives its item.
    public init<Item: Identifiable & Sendable>(item: Item) where Item.ID: Sendable {
        self = Self.held(by: item) ?? AnyListItem(ModelBox(item, .identifiable))
    }

    /// Wraps a model that is not `Identifiable`, and names it by one of its properties.
    public init<Item: Sendable, ID: Hashable & Sendable>(item: Item, id: any KeyPath<Item, ID> & Sendable) {
        self.init(ModelBox(item, ModelTraits(id: id)))
    }

    /// The model's type and id.
    public var id: ListID { box.id }

    /// The model.
    public var base: any Sendable { box.base }

    /// The model, if it is an `Item`.
    public func `as`<Item>(_ type: Item.Type) -> Item? {
        Item.self == AnyListItem.self ? self as? Item : box.model(as: type)
    }

    /// The text that search and the default presenters use.
    ///
    /// It comes from the first of these that exists: a closure given to the service, ``ListItem``,
    /// `CustomStringConvertible`, the id. It never comes from reflection, which would show private fields.
    public var title: String { names?.title(of: box) ?? box.title }

    /// Whether its title is only its id, which is one of this type's.
    func isTitledByID(of type: Any.Type) -> Bool {
        box.id.type == type && box.isUntitled && names?.title(of: box) == nil
    }

    /// The title.
    public var description: String { title }

    /// Tells the items that hold the very same value, for as long as they are alive. An update makes a new one.
    package var stamp: ObjectIdentifier { ObjectIdentifier(box) }

    /// Whether both wrap the very same value, or `Equatable` models that have one id and are equal.
    public static func == (left: AnyListItem, right: AnyListItem) -> Bool {
        guard left.box !== right.box else { return true }
        let isOneObject = type(of: left.base) is AnyClass && left.base as AnyObject === right.base as AnyObject
        return left.id == right.id && (isOneObject || left.box.hasEqualModel(to: right.box))
    }
}

/// A value that stands for an item and is no model itself: an ``AnyListItem``, or a row.
protocol ItemHolder: Identifiable where ID == ListID {
    var heldItem: AnyListItem { get }
}

extension AnyListItem: ItemHolder {
    var heldItem: AnyListItem { self }

    /// Whether values of `type` stand for items. Comparing the type of the id first spares models a slow cast.
    static func isHeld<Item: Identifiable>(by type: Item.Type) -> Bool {
        Item.ID.self == ListID.self && type is any ItemHolder.Type
    }

    private static func held<Item: Identifiable>(by value: Item) -> AnyListItem? {
        isHeld(by: Item.self) ? (value as? any ItemHolder)?.heldItem : nil
    }
}
