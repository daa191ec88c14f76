/// What every state of one list shares. Two snapshots with the same settings also share their slots.
final class ListSettings: Sendable {
    let options: ListOptions
    let names: ItemNames?
    /// How new models are arranged, if the list was made from a tree.
    let shape: TreeShape?
    /// Which rows get their children from the source.
    let isLazy: (@Sendable (AnyListItem) -> Bool)?
    let hasSource: Bool
    /// Whether the source gives sums and groups, and whether its rows have the sums of those beneath them.
    let hasTotals: Bool
    let hasBranches: Bool
    let followings: [Following]
    /// Whether it may be spared the changes that do not concern its present rows.
    let mayMissChanges: Bool
    let schema: Schema?
    /// Those of the other sources that give children.
    let childSchemas: [Schema]
    /// Whether the source leaves some of a question to the list. It is `nil` if it never does.
    let leavesPart: (@Sendable (Question) -> Bool)?
    /// How many rows a page has, if the list can load from any row: its source can seek, and gives it only flat rows.
    let seekablePageSize: Int?
    let keyIndex: KeyIndex = KeyIndex()
    let sharedWork: SharedWork = SharedWork()

    init(_ options: ListOptions, shape: TreeShape? = nil, source: ListSource? = nil) {
        self.options = options
        self.names = options.names.isEmpty ? nil : ItemNames(options.names)
        self.shape = shape
        self.isLazy = source?.hasChildren
        self.hasSource = source != nil
        self.hasTotals = source?.queries?.hasTotals == true
        self.hasBranches = source?.hasBranches == true
        self.followings = source?.followings ?? []
        self.mayMissChanges = source?.identity != nil || followings.contains { $0.ownScopes != nil }
        self.schema = source?.queries?.schema
        self.leavesPart = source.flatMap { source in
            guard source.queries == nil else { return nil }
            return { !Remainder(of: $0, beyond: source.answeredParts(of: $0), beneath: [], options: options).isEmpty }
        }
        self.seekablePageSize = shape == nil && isLazy == nil ? source?.seekablePageSize : nil
        self.childSchemas = source?.childSchemas ?? []
    }

    /// Whether the source may give an item for a question. Only a live list with no lazy rows ever says no.
    func admits(_ item: ItemBox, under question: Question) -> Bool {
        isLazy != nil || followings.allSatisfy { !$0.isAbout(item.id) || $0.test(for: question)(item) }
    }
}

/// The whole state of a list, as plain values. A copy is O(1).
struct ListContents: Sendable {
    var settings: ListSettings
    var items: Items
    var projection: Projection = Projection()
    var selection: Selection
    /// As in the options, unless a session that shows a table has turned it on.
    var selectionOutlivesRows: Bool
    var navigation: Navigation = Navigation()
    var loads: LoadTable = LoadTable()
    /// `.loading` or `.error`, while the host has set one.
    @OutOfLine var hostState: ListState?
    /// Goes up each time the host sets a state, so that a refresh can tell whether it began later.
    var hostStateVersion: Int = 0
    /// What the source was last asked for.
    var query: Question
    /// The query that the rows answer. It follows `query` once the source has replied.
    var answeredQuery: Question
    /// How many new rows are held back.
    var newRowCount: Int = 0
    /// What pending edits add to the counts of the top level.
    @OutOfLine var pendingCounts: CountChanges?
    /// The text of a search that is still running in the background.
    var pendingSearchText: String?
    var marks: Marks = Marks()
    /// One for each type of top-level row whose order a live list knows.
    var rowOrders: [RowOrder] = []
    /// The rows that name a parent which is not there, by the hash of its id. Some may have gone since.
    var orphans: SlotTable = SlotTable()
    /// The id for the next value that has none.
    var nextValueNumber: Int = 0
    /// The model types seen so far, for noticing two with one name.
    var knownTypes: [Any.Type] = []
    /// Goes up when anything that a search depends on changes.
    var revision: Int = 0
    /// Goes up with each change of a filter, or of the text of a query that is answered in place.
    var testsVersion: Int = 0
    /// The schema of a table that shows the rows. A search looks in its searched fields.
    var tableSchema: Schema?
    /// Tells each update that is published from those of all lists. A later one is greater.
    var stamp: Int = 0
    /// That of the last update that may have changed the view state.
    var viewStamp: Int = 0
    /// The rows that a live view shows. They count from the first row of the query, whatever comes and goes.
    @OutOfLine var window: Range<Int>?
    @OutOfLine var grouping: Grouping?
    /// The index of keys, if these are the contents of a batch that has not ended.
    var batchKeyIndex: KeyIndex?

    init(_ settings: ListSettings, identity: ListIdentity = .global) {
        self.settings = settings
        self.items = Items(forest: Forest(identity: settings.options.identity ?? identity), names: settings.names)
        self.selection = Selection(mode: settings.options.selectionMode)
        self.selectionOutlivesRows = settings.options.selectionOutlivesRows
        self.query = Question(terms: settings.schema.map(Terms.init))
        self.query.terms?.readersZone = settings.options.timeZone
        self.answeredQuery = query
        if settings.hasSource { loads.setUnloaded(.root) }
    }

    /// Whether the list keeps track of where its rows lie in the query, and goes straight to those that are wanted.
    var countsFromTop: Bool {
        guard settings.options.loading.showsPlaceholders || !$window.isAbsent else { return false }
        return canSeek
    }

    /// Whether any row of the query is a few requests away.
    var canSeek: Bool { settings.seekablePageSize != nil && !answeredQuery.isGrouped }

    /// Whether some rows may get their children from the source.
    var hasLazyRows: Bool { settings.isLazy != nil || (settings.hasSource && answeredQuery.isGrouped) }

    /// Whether rows show what the source has counted beneath them, which any change may put out of date.
    var showsTotalsInRows: Bool { settings.hasBranches || answeredQuery.isGrouped || query.isGrouped }

    /// Whether a selected row stays so when it is only unloaded.
    var keepsUnloadedSelection: Bool { selectionOutlivesRows || countsFromTop }

    /// Whether the marks or the selection have something for rows that are yet to arrive.
    var isWaitingForRows: Bool { !marks.isEmpty || selection.exceptions != nil || !selection.unloaded.isEmpty }

    /// Whether a parent with these flags is open when it arrives.
    func startsOpen(_ flags: NodeFlags) -> Bool {
        // The sections of a grouped list with no source are its groups.
        if flags.contains(.section), settings.hasSource || !query.isGrouped { return true }
        return settings.options.startsExpanded && flags.intersection([.parent, .lazy]) == .parent
    }
}

extension ListContents {
    /// The children of `parent`, with the rows of each section in place of its header. O(n).
    func pagedRows(under parent: Slot) -> [Slot] {
        projection.source.children(of: parent).flatMap {
            items.forest.flags(of: $0).contains(.section) ? projection.source.children(of: $0) : [$0]
        }
    }

    /// The list's question with another query, or with other parameters.
    func question(asking value: some Hashable & Sendable) -> Question {
        query.asking(value, in: settings.options.timeZone)
    }

    var criteria: Criteria {
        projection.search?.criteria
            ?? Criteria(filters: projection.sieve?.tests ?? Sieve.Tests(), filterVersion: testsVersion)
    }

    /// The query's schema, if its models have no title for a search to look at.
    private var schemaOfUntitledRows: Schema? {
        guard let schema = query.terms?.schema else { return nil }
        let hasOwnTitle = schema.itemType is any ListItem.Type || schema.itemType is any CustomStringConvertible.Type
        let isGivenTitle = settings.names?.hasTitle(for: schema.itemType) == true
        return hasOwnTitle || isGivenTitle ? nil : schema
    }

    /// The present criteria with another search text.
    func criteria(searching text: String) -> Criteria {
        var criteria = criteria
        criteria.text = text
        let schema = tableSchema ?? schemaOfUntitledRows
        criteria.pattern = text.isEmpty ? nil : settings.options.matcher.pattern(for: text, inFieldsOf: schema)
        criteria.pattern?.typesWithHiddenIDs = typesWithHiddenIDs
        return criteria
    }

    func scan(for criteria: Criteria, isCancelled: () -> Bool = { false }) -> SearchScan? {
        SearchScan(criteria, in: items, arrangedAs: projection, isCancelled: isCancelled)
    }

    func projection(for scan: SearchScan) -> SearchProjection {
        SearchProjection(
            scan.criteria, matches: scan.matches, over: projection.unsearched, of: items.forest, scope: navigation.level
        )
    }
}

extension ListContents {
    /// The node that going forward would enter.
    var forwardLevel: Slot? {
        navigation.forward.last.flatMap(items.forest.slot(of:)).flatMap { slot in
            items.forest.parent(of: slot) == navigation.level && items.forest.flags(of: slot).contains(.parent)
                ? slot : nil
        }
    }
}
