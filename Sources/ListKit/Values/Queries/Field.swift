/// One field of a schema, with the types of its model and its value erased. Fields are told apart by name.
package final class Field: Sendable, Hashable {
    /// What a number in a database's column stands for, which no database can tell.
    package enum Storage: Hashable, Sendable {
        case usual, seconds, milliseconds
        case scaled(places: Int)
    }

    /// What a number counts.
    package enum Unit: Sendable {
        case money(code: String, places: Int)
        case bytes, percent
    }

    /// What the options said.
    package struct Traits: Sendable {
        var isSearched: Bool = false
        var isFaceted: Bool = false
        package var isSummed: Bool = false
        var isFiltered: Bool = true
        var isSorted: Bool = true
        var isRevealed: Bool = true
        var isID: Bool = false
        package var isListed: Bool = true
        package var isDay: Bool = false
        package var unit: Unit?
        package var storage: Storage = .usual
        package var collation: String?
        package var precedes: (@Sendable (String, String) -> Bool)?
    }

    package let name: String
    package let title: String
    /// The host's SQL for the value, in place of the column of this name.
    package let sql: String?
    package let traits: Traits
    package let kind: FieldKind
    package let isOptional: Bool
    package let choices: [FieldValue]?
    /// The place of each of an enum's cases, if it is ordered by them and they are not in the order of their numbers.
    package let ranks: [FieldValue: Int]?
    /// `nil` for a field that a closure reads.
    private let path: (any AnyKeyPath & Sendable)?
    package let read: @Sendable (AnyListItem) -> FieldValue?
    package let encode: @Sendable (Any) -> FieldValue?
    /// The host's own value, or `nil` if its type cannot hold this one.
    package let decode: @Sendable (FieldValue?) -> (any Sendable)?
    /// The host's text for a value, if it gave a closure.
    package let format: @Sendable (FieldValue?) -> String?
    /// A row's value as its source wrote it, if the host gave a closure.
    package let spell: (@Sendable (AnyListItem) -> String?)?
    /// The usual spelling of a value that was typed as its source would write it, if the host gave a closure.
    let respell: (@Sendable (String) -> String?)?
    fileprivate let write: (@Sendable (_ model: Any, FieldValue?) -> Any?)?

    convenience init<Item, Value>(
        _ name: String, _ keyPath: any KeyPath<Item, Value> & Sendable, _ coding: FieldCoding<Value>,
        options: [ListFieldOption], title: String?, sql: String?, text: (@Sendable (Value) -> String)?
    ) where Item: SendableMetatype {
        self.init(
            name, coding, options: options, title: title, read: coding.reader(of: Property(keyPath)), keyPath: keyPath,
            write: Self.writer(of: keyPath, coding), sql: sql, text: text)
    }

    init<Value>(
        _ name: String, _ coding: FieldCoding<Value>, options: [ListFieldOption], title: String?,
        read: @escaping @Sendable (AnyListItem) -> FieldValue?, spell: (@Sendable (AnyListItem) -> String?)? = nil,
        respell: (@Sendable (String) -> String?)? = nil, keyPath: (any AnyKeyPath & Sendable)? = nil,
        write: (@Sendable (Any, FieldValue?) -> Any?)? = nil,
        sql: String? = nil, text: (@Sendable (Value) -> String)? = nil
    ) {
        self.name = name
        self.title = title ?? Self.title(for: name)
        self.sql = sql
        path = keyPath
        traits = options.reduce(into: Traits()) { $1.apply(&$0) }
        kind = coding.kind
        isOptional = coding.isOptional
        choices = coding.choices
        let isByValue = kind != .text && choices == choices?.sorted()
        let hasOwnOrder = traits.collation != nil || traits.precedes != nil
        let ordered = isByValue || hasOwnOrder ? nil : choices
        ranks = ordered.map { Dictionary(zip($0, 0...)) { first, _ in first } }
        self.read = read
        self.spell = spell
        self.respell = respell
        encode = { ($0 as? Value).flatMap(coding.encode) }
        decode = { coding.decode($0).map { $0 } }
        format = { value in text.flatMap { text in coding.decode(value).map(text) } }
        self.write = write
        checkDeclaration()
    }

    private static func writer<Item, Value>(
        of keyPath: any KeyPath<Item, Value> & Sendable, _ coding: FieldCoding<Value>
    )
        -> (@Sendable (Any, FieldValue?) -> Any?)?
    where Item: SendableMetatype {
        guard keyPath is WritableKeyPath<Item, Value>, !(keyPath is ReferenceWritableKeyPath<Item, Value>) else {
            return nil
        }
        return { model, value in
            guard var model = model as? Item, let own = coding.decode(value),
                let writable = keyPath as? WritableKeyPath<Item, Value>
            else { return nil }
            model[keyPath: writable] = own
            return model
        }
    }

    private static func title(for name: String) -> String {
        let words = name.map { $0 == "_" ? " " : $0.isUppercase ? " " + $0.lowercased() : String($0) }.joined()
        return name == "id" ? "ID" : words.prefix(1).uppercased() + words.dropFirst()
    }

    private func checkDeclaration() {
        precondition(
            !name.isEmpty && !name.hasPrefix("-") && !name.contains(where: "[],\0".contains),
            "The field name “\(name)” is empty, starts with a minus, or holds a bracket or a comma.")
        precondition(
            !traits.isSearched || kind == .text || kind == .integer || spell != nil,
            "“\(name)” is a \(kind), and cannot be searched.")
        precondition(
            !traits.isFaceted || kind == .text || kind == .integer || kind == .boolean,
            "“\(name)” is a \(kind), and cannot be faceted.")
        precondition(!traits.isSummed || isNumeric, "“\(name)” is no number, and cannot be summed.")
        precondition(traits.unit == nil || isNumeric, "“\(name)” is no number, and cannot be shown as one.")
        precondition(!traits.isDay || kind == .date, "“\(name)” is a \(kind), and cannot be a day.")
        let stored: FieldKind =
            switch traits.storage {
            case .usual: kind
            case .seconds, .milliseconds: .date
            case .scaled: .decimal
            }
        precondition(stored == kind, "“\(name)” is a \(kind), and cannot be stored as a \(stored) is.")
    }

    var keyPath: AnyKeyPath? { path }

    /// Whether it is in people's order, which is not that of its bytes or its raw values.
    var hasPeoplesOrder: Bool { ranks != nil || (kind == .text && traits.precedes == nil) }

    /// Whether a client may filter by it.
    package var isFilterable: Bool { traits.isRevealed && traits.isFiltered }

    /// Whether a client may sort by it.
    package var isSortable: Bool { traits.isRevealed && traits.isSorted }

    /// Whether a client may group by it, which shows its values in order, and the rows that have each.
    package var isGroupable: Bool { isFilterable && isSortable }

    /// Whether its values are amounts, as those of an enum are not.
    package var isNumeric: Bool { [.integer, .number, .decimal].contains(kind) && choices == nil }

    /// The tests that make sense for its values.
    package var tests: [Condition.Test] {
        Condition.Test.allCases.filter { $0 == .contains ? kind == .text : $0 != .null || isOptional }
    }

    /// Reads a client's text as one of its values.
    package func value(spelled text: String) -> FieldValue? {
        FieldValue(text, as: kind).flatMap { decode($0) == nil ? nil : $0 }
    }

    /// The order of its values, for sorting and for filters alike. One that is none of an enum's cases follows them.
    func precedes(_ first: FieldValue, _ second: FieldValue) -> Bool {
        if let ranks, ranks[first] != ranks[second] {
            return ranks[first, default: .max] < ranks[second, default: .max]
        }
        guard case .text(let left) = first, case .text(let right) = second else { return first < second }
        return (traits.precedes ?? Folding.precedes)(left, right)
    }

    /// A field of another schema may have this one's name, and other values.
    func readsSame(as other: Field) -> Bool { self == other && readsProperty(of: other) }

    /// Whether both read one property, by whichever name. Closures cannot be compared.
    func readsProperty(of other: Field) -> Bool {
        guard let keyPath else { return self === other }
        return keyPath == other.keyPath
    }

    package static func == (left: Field, right: Field) -> Bool { left.name == right.name }

    package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}

extension Field {
    /// The text of a row's value in which a search looks.
    func searchedText(of item: AnyListItem) -> String? {
        if let spell { return spell(item) }
        return read(item)?.text
    }

    /// A row's value as a program is given it.
    package func exported(from item: AnyListItem) -> FieldValue? {
        let value = read(item)
        guard traits.isDay, case .date(let instant) = value else { return value }
        return .text(LocalTime(dayInUTCOf: instant).text)
    }

    /// Its value in a model that need not be a row.
    package func value<Model>(in model: Model) -> FieldValue? {
        (keyPath as? PartialKeyPath<Model>).flatMap { encode(model[keyPath: $0]) }
    }

    /// Whether a form can set it. An object is shared with its list, so it must not change.
    package var isWritable: Bool { write != nil }
}

/// Values for some fields, as a form gives them.
package typealias FieldValues = [(field: Field, value: FieldValue?)]

/// A model with other values. Each must be one that its field can hold, and each field writable.
package func model<Model>(_ model: Model, setting values: FieldValues) -> Model {
    values.reduce(model) { $1.field.write?($0, $1.value) as? Model ?? $0 }
}

extension [Field] {
    /// The field that someone has named by its name or its title, in any capitals.
    package func first(typed name: some StringProtocol) -> Field? {
        if let exact = first(where: { $0.name == name }) { return exact }
        let folded = Folding.fold(String(name))
        return first { Folding.fold($0.name) == folded } ?? first { Folding.fold($0.title) == folded }
    }
}
