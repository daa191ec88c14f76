/// How to read the id and title of one type of model and compare two of them, found out once for the type.
final class ModelTraits<Model>: Sendable {
    let identityType: Any.Type
    let id: @Sendable (Model) -> IDValue
    let title: (@Sendable (Model) -> String)?
    let equals: (@Sendable (Model, Model) -> Bool)?
    let erased: @Sendable (Model) -> any Sendable

    init(comparesModels: Bool = true, id: @escaping @Sendable (Model) -> IDValue) where Model: Sendable {
        self.identityType = ListID.identityType(of: Model.self)
        self.id = id
        self.title = Self.titleReader()
        self.equals = comparesModels ? Self.comparer() : nil
        self.erased = { $0 }
    }

    private static func titleReader() -> (@Sendable (Model) -> String)? {
        let reader: AnyObject? =
            if let type = Model.self as? any ListItem.Type {
                readTitle(of: type)
            } else if let type = Model.self as? any Describable.Type {
                readDescription(of: type)
            } else {
                nil
            }
        return (reader as? Witness<Model, String>)?.read
    }

    private static func comparer() -> (@Sendable (Model, Model) -> Bool)? {
        guard let type = Model.self as? any Matchable.Type else { return nil }
        guard let equals = (compare(type) as? Comparer<Model>)?.equals else {
            return nil
        }
        guard Model.self is AnyClass else { return equals }
        // An object that is handed over again may have been changed in place, so it is never equal to itself here.
        return { $0 as AnyObject !== $1 as AnyObject && equals($0, $1) }
    }
}

extension ModelTraits where Model: Identifiable & Sendable, Model.ID: Sendable {
    static var identifiable: ModelTraits<Model> {
        cached(for: Model.self) { ModelTraits { IDValue($0.id) } }
    }
}

extension ModelTraits where Model: Sendable {
    convenience init<ID: Hashable & Sendable>(id: any KeyPath<Model, ID> & Sendable) {
        self.init { IDValue($0[keyPath: id]) }
    }

    /// A box whose model is read by these traits, whichever it came with. One of another type stays as it is.
    @Sendable
    func reboxing(_ box: ItemBox) -> ItemBox {
        box.model(as: Model.self).map { ModelBox($0, self) } ?? box
    }

    /// The traits of values whose boxes hold their ids.
    static var numbered: ModelTraits<Model> {
        cached(for: NumberedBox<Model>.self) { ModelTraits { _ in .integer(0) } }
    }

    private static func cached(for type: Any.Type, make: () -> ModelTraits<Model>) -> ModelTraits<Model> {
        if let known = knownTraits.withLock({ $0[ObjectIdentifier(type)] }) {
            // Safe: both kinds of key name `Model`, and only traits of `Model` are stored under them.
            return unsafeDowncast(known, to: ModelTraits<Model>.self)
        }
        let traits = make()
        knownTraits.withLock { $0[ObjectIdentifier(type)] = traits }
        return traits
    }
}

private let knownTraits: Locked<[ObjectIdentifier: any AnyObject & Sendable]> = Locked([:])

// A function travels from an opened conformance back to `Model` inside a class, because casting the function
// itself would wrap it in conversions that every call then pays for.

private final class Witness<Model, Value> {
    let read: @Sendable (Model) -> Value

    init(_ read: @escaping @Sendable (Model) -> Value) { self.read = read }
}

private final class Comparer<Model> {
    let equals: @Sendable (Model, Model) -> Bool

    init(_ equals: @escaping @Sendable (Model, Model) -> Bool) { self.equals = equals }
}

private func readTitle<Model: ListItem>(of type: Model.Type) -> AnyObject {
    Witness<Model, String> { $0.title }
}

private func readDescription<Model: CustomStringConvertible & SendableMetatype>(of type: Model.Type) -> AnyObject {
    Witness<Model, String> { $0.description }
}

private func compare<Model: Equatable & SendableMetatype>(_ type: Model.Type) -> AnyObject {
    Comparer<Model> { $0 == $1 }
}

private typealias Describable = CustomStringConvertible & SendableMetatype
private typealias Matchable = Equatable & SendableMetatype
