#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// How far an id must be unique.
public struct ListIdentity: Hashable, Sendable {
    private let isGlobal: Bool

    /// A type and an id name one row in the whole list.
    public static let global: ListIdentity = ListIdentity(isGlobal: true)
    /// A type and an id name one row among its siblings, as a file's name does.
    public static let path: ListIdentity = ListIdentity(isGlobal: false)
}

/// How a service behaves. Options are fixed when it is made.
///
/// ```swift
/// let options = ListOptions(startsExpanded: true, selectionMode: .multiple)
/// let files = ListService(paths: ["src/main.c"], options: options)
/// files.selectAll()
/// print(files.snapshot.selectedCount)  // 2
/// ```
///
/// The closures run inside commits, on any thread. They may read a service, but must not edit one.
public struct ListOptions: Sendable {
    /// How far an id must be unique. `nil` means ``ListIdentity/path`` for recursive models and paths, and
    /// ``ListIdentity/global`` otherwise; a list with no rows takes that of a ``ListTree`` that it is given.
    public var identity: ListIdentity?
    /// Whether parents are open when they arrive. Parents whose children have yet to load never are.
    public var startsExpanded: Bool
    /// Whether opening a parent closes its siblings.
    public var isAccordion: Bool
    /// The selection mode at the start.
    public var selectionMode: ListSelectionMode
    /// What a search text matches.
    public var matcher: ListMatcher
    /// Which rows can be selected. `nil` means all but section headers.
    public var isSelectable: (@Sendable (AnyListItem) -> Bool)? { didSet { closures = Stamp() } }
    /// Which rows a delete action may remove. `nil` means those that have an ``onDelete(_:after:_:)``.
    public var canDelete: (@Sendable (AnyListItem) -> Bool)? { didSet { closures = Stamp() } }
    /// Which rows a move action may move. `nil` means those that have an `onMove`.
    public var canMove: (@Sendable (AnyListItem) -> Bool)? { didSet { closures = Stamp() } }
    /// How the source is asked for rows.
    public var loading: ListLoadPolicy
    /// The clock for debouncing, back-off, timeouts and the progress delay.
    public var clock: any Clock<Duration>
    /// Whether a row stays selected when a new query, a refresh or the row limit unloads it.
    ///
    /// Such a row is in ``ListSnapshot/selectedIDs`` but not in ``ListSnapshot/selectedRows``, until it loads again.
    public var selectionOutlivesRows: Bool
    /// Whether sorting by title takes digits as numbers, so that `part2` comes before `part10`.
    public var sortsTitlesNaturally: Bool
    /// The reader's zone, for a query that names none. `nil` means UTC.
    public var timeZone: TimeZone?

    var names: [ItemNames.Entry] = [] { didSet { closures = Stamp() } }
    var gestures: GestureHandlers = GestureHandlers() { didSet { closures = Stamp() } }
    /// Stands for the host's closures, if there are any.
    private(set) var closures: Stamp?

    /// Options with these values, and the defaults for the rest.
    public init(
        identity: ListIdentity? = nil, startsExpanded: Bool = false, isAccordion: Bool = false,
        selectionMode: ListSelectionMode = .single, matcher: ListMatcher = .standard,
        isSelectable: (@Sendable (AnyListItem) -> Bool)? = nil, canDelete: (@Sendable (AnyListItem) -> Bool)? = nil,
        canMove: (@Sendable (AnyListItem) -> Bool)? = nil, loading: ListLoadPolicy = ListLoadPolicy(),
        clock: any Clock<Duration> = ContinuousClock(), selectionOutlivesRows: Bool = false,
        sortsTitlesNaturally: Bool = false, timeZone: TimeZone? = nil
    ) {
        self.identity = identity
        self.startsExpanded = startsExpanded
        self.isAccordion = isAccordion
        self.selectionMode = selectionMode
        self.matcher = matcher
        self.isSelectable = isSelectable
        self.canDelete = canDelete
        self.canMove = canMove
        self.loading = loading
        self.clock = clock
        self.selectionOutlivesRows = selectionOutlivesRows
        self.sortsTitlesNaturally = sortsTitlesNaturally
        self.timeZone = timeZone
        if isSelectable != nil || canDelete != nil || canMove != nil { closures = Stamp() }
    }

    /// These options, with names for the rows of one model type.
    ///
    /// - Parameters:
    ///   - type: The model type.
    ///   - title: What a row is called, in place of its own title.
    ///   - kind: The first part of ``ListRow/key``, in place of the type's name. Give one before you store keys if
    ///     the type may be renamed.
    ///   - key: The second part, for an id that is not an integer, a string or a UUID.
    /// - Returns: The changed options.
    public func describing<Item: Sendable>(
        _ type: Item.Type, title: (@Sendable (Item) -> String)? = nil, kind: String? = nil,
        key: (@Sendable (Item) -> String)? = nil
    ) -> ListOptions {
        guard title != nil || kind != nil || key != nil else { return self }
        func erase(_ read: @escaping @Sendable (Item) -> String) -> @Sendable (ItemBox) -> String? {
            { $0.model(as: Item.self).map(read) }
        }
        var options = self
        options.names.append(
            ItemNames.Entry(
                type: ListID.identityType(of: type), title: title.map(erase), kind: kind, key: key.map(erase)))
        return options
    }
}

extension ListOptions {
    /// These options, with keys that `spell` makes from the text of the id's field, so that it can be read back.
    package func keyingByID(of schema: Schema, spell: @escaping @Sendable (String) -> String) -> ListOptions {
        var options = self
        options.identity = .global
        let type = ListID.identityType(of: schema.itemType)
        options.names.append(
            ItemNames.Entry(type: type, title: nil, kind: nil) { box in
                schema.id?.read(AnyListItem(box)).map { spell($0.text) }
            })
        return options
    }

    /// The title that a row of a schema has in a list, which is never a hidden id.
    package func title(of item: AnyListItem, in schema: Schema) -> String {
        let named = AnyListItem(item.box, names: ItemNames(names))
        let showsHiddenID = schema.hidesID && named.isTitledByID(of: ListID.identityType(of: schema.itemType))
        return showsHiddenID ? kind(of: schema.itemType) : named.title
    }

    /// What the keys of a model's rows start with.
    package func kind(of model: Any.Type) -> String {
        let type = ListID.identityType(of: model)
        return ItemNames(names).kind(of: type) ?? ListID.name(of: type)
    }
}
