/// The identity of a row: the type of its model together with the model's id.
///
/// A contact with id 1 and an ad with id 1 are different rows. Under ``ListIdentity/path``, where ids may repeat
/// in different parents, ``ListRow/id`` also says which of those rows it is, and so differs from `row.item.id`.
public struct ListID: Hashable, Sendable, CustomStringConvertible {
    let type: Any.Type
    let value: IDValue
    /// The one node that this id names, or 0 for any node with this type and value.
    var serial: UInt32 = 0
    /// Where that node was last seen. It speeds a look-up and is no part of the identity.
    var slotHint: Slot = .nowhere

    init(type: Any.Type, value: IDValue) {
        self.type = type
        self.value = value
    }

    /// The identity of the model of `type` whose id is `id`.
    public init<Item: Identifiable>(_ type: Item.Type, _ id: Item.ID) where Item.ID: Sendable {
        self.init(type: Self.identityType(of: type), value: IDValue(id))
    }

    /// The identity of a model that is not `Identifiable`: one with an `id:` key path, or a value by its number.
    @_disfavoredOverload
    public init<Item>(_ type: Item.Type, _ id: some Hashable & Sendable) {
        self.init(type: Self.identityType(of: type), value: IDValue(id))
    }

    /// The identity of any model that was added with an `id:` key path, as in `ListID(\User.name, "ada")`.
    public init<Item, ID: Hashable & Sendable>(_ keyPath: KeyPath<Item, ID>, _ id: ID) {
        self.init(Item.self, id)
    }

    /// The identity of `item`.
    public init<Item: Identifiable>(_ item: Item) where Item.ID: Sendable {
        if AnyListItem.isHeld(by: Item.self), let id = item.id as? ListID {
            self = id
        } else {
            self.init(Item.self, item.id)
        }
    }

    /// The model's own id, if it is an `ID`.
    public func `as`<ID: Hashable>(_ type: ID.Type) -> ID? {
        if case .integer(let integer) = value, let narrow = type as? any BinaryInteger.Type {
            return narrow.init(exactly: integer) as? ID
        }
        return value.base as? ID
    }

    /// The type's name and the id, such as `Contact:7`.
    public var description: String { "\(Self.name(of: type)):\(value.text)" }

    /// Whether two ids name the same row.
    public static func == (left: ListID, right: ListID) -> Bool {
        left.serial == right.serial && left.hasSameModel(as: right)
    }

    /// Hashes the type and the id.
    public func hash(into hasher: inout Hasher) {
        hasher.combine(tableHash)
        hasher.combine(serial)
    }

    /// Names the root, where a parent is wanted.
    static var root: ListID { ItemBox.vacant.id }

    /// The id as a page gives it, which does not say which row is meant.
    var ofModel: ListID { ListID(type: type, value: value) }

    func hasSameModel(as other: ListID) -> Bool {
        ObjectIdentifier(type) == ObjectIdentifier(other.type) && value == other.value
    }

    var tableHash: UInt32 {
        value.tableHash(salt: UInt64(UInt(bitPattern: ObjectIdentifier(type))))
    }

    /// For a class, its topmost `Identifiable` superclass, so that an object's static type does not matter.
    static func identityType(of type: Any.Type) -> Any.Type {
        guard var current = type as? AnyClass else { return type }
        while let parent = Underscored.superclass(of: current), parent is any Identifiable.Type {
            current = parent
        }
        return current
    }

    /// The type's name without its module, as Swift prints it. Stored row keys start with it.
    static func name(of type: Any.Type) -> String { "\(type)" }
}
