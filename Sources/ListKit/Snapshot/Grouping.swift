/// What a list with no source keeps while its rows are in groups, which are sections that it makes itself.
struct Grouping: Sendable {
    private struct Ordinal: PageElement {
        static var blank: Ordinal { Ordinal() }
        static var pageBits: Int { 6 }

        var serial: UInt32 = 0
        var number: Int = 0
    }

    /// Where each row lay before it was grouped. Those that have come since follow.
    private var ordinals: PagedArray<Ordinal> = PagedArray()
    /// Those of the rows that have gone while edits are pending, and may come back.
    private var absent: SharingDictionary<ListID, Int> = SharingDictionary()
    private var lastNumber: Int = 0

    func ordinal(of slot: Slot) -> Int { ordinals[slot].number }

    /// Gives a row the next ordinal, unless it has one.
    mutating func number(_ slot: Slot, in forest: Forest) {
        guard ordinals[slot].serial != forest.nodes[slot].serial else { return }
        lastNumber += 1
        let number = absent[forest.items[slot].id] ?? lastNumber
        ordinals[slot] = Ordinal(serial: forest.nodes[slot].serial, number: number)
    }

    /// Has every row numbered again, but those that are absent.
    mutating func startAfresh() { ordinals = PagedArray() }

    /// Notes those of some slots whose nodes are no longer in the forest.
    mutating func remember(_ slots: [Slot], leaving before: Forest, for forest: Forest) {
        for slot in slots where slot > .root && before.isLive(slot) && !forest.holdsSameNode(at: slot, as: before) {
            guard ordinals[slot].serial == before.nodes[slot].serial else { continue }
            absent[before.items[slot].id] = ordinals[slot].number
        }
    }

    mutating func forgetAbsentRows() { absent = SharingDictionary() }
}

extension ListContents {
    /// The group of a node, if that is one which the list has made itself.
    func ownGroup(at slot: Slot) -> ListGroup? {
        items.forest.flags(of: slot).contains(.section) ? items.forest.items[slot].group : nil
    }

    /// The rows of a group or of the top level, through any groups within it, and those groups, outermost first.
    func members(of top: Slot) -> (rows: [Slot], groups: [Slot]) {
        var rows: [Slot] = []
        var parents = [top]
        var next = 0
        while next < parents.count {
            for child in projection.source.children(of: parents[next]) {
                if ownGroup(at: child) == nil { rows.append(child) } else { parents.append(child) }
            }
            next += 1
        }
        return (rows, Array(parents.dropFirst()))
    }

    /// Why a list with no source cannot have a question's groups, if it cannot.
    func fault(inGroupsOf question: Question) -> ListError? {
        guard question.isGrouped, !settings.hasSource else { return nil }
        if settings.shape?.addsHeaders == true {
            return ListError(.invalidQuery, "A list that has sections and no source cannot be grouped")
        }
        if items.forest.identity == .path {
            return ListError(.invalidQuery, "A list with path identity and no source cannot be grouped")
        }
        return question.terms?.groupFault
    }
}
