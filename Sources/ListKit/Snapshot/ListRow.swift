/// One row of one snapshot, with all that a renderer needs to draw it.
///
/// ```swift
/// let files = ListService(paths: ["src/main.c"], options: ListOptions(startsExpanded: true))
/// let row = files.snapshot.rows[1]
/// print(row.title, row.depth, row.isSelected)  // main.c 1 false
/// ```
///
/// A row is a light view on its snapshot, which it keeps alive. Each property is O(1) unless it says otherwise.
public struct ListRow: Identifiable, Sendable, CustomStringConvertible {
    /// Whether a row has children to show, and shows them.
    public enum Expansion: Sendable {
        /// It cannot be opened.
        case leaf
        /// A parent whose children are hidden.
        case closed
        /// A parent whose children, if it has any, are shown.
        case open
    }

    struct Placeholder: Sendable {
        let index: Int32
        let siblingCount: Int32
        let isFocused: Bool
    }

    let frame: Frame
    let slot: Slot
    /// The depth, where the walk that found the row knew it.
    var knownDepth: Int32?
    var placeholder: Placeholder?

    /// Whether it stands for a row that has not loaded, under ``ListLoadPolicy/showsPlaceholders``. It then has no
    /// model of yours and an empty title, and its id is only that of its index.
    public var isPlaceholder: Bool { placeholder != nil }

    /// Names exactly this row, in every snapshot, wherever it moves.
    public var id: ListID { isPlaceholder ? item.id : frame.forest.rowID(of: slot) }

    /// The model.
    public var item: AnyListItem {
        guard let placeholder else { return frame.contents.items[slot] }
        return AnyListItem(item: ListPlaceholder(id: Int(placeholder.index)))
    }

    /// The item's title. Where that would be an id that the list's schema hides, it is the row's kind.
    public var title: String { frame.contents.showsHiddenID(asTitleOf: slot) ? kind : item.title }

    /// Its value for a field, as the list's reader reads it.
    package func display(of field: Field) -> String? {
        if let spell = field.spell { return spell(item) }
        return field.display(field.read(item), in: field.kind == .date ? ListSnapshot(frame).readersZone : nil)
    }

    /// The title.
    public var description: String { title }

    /// Names this row in a way that is the same in every process, for wires and saved state.
    ///
    /// It is the kind and the id, such as `Contact:7`. Under ``ListIdentity/path`` it is 32 hexadecimal digits that
    /// digest the row's ancestors too, costs O(depth), and changes when the row moves to another parent.
    public var key: String { placeholder.map { "\(kind):\($0.index)" } ?? frame.contents.key(of: slot) }

    /// The name of the model's type, or the kind that the host gave it.
    public var kind: String { frame.contents.kind(of: item.id.type) }

    /// Where the row is in ``ListSnapshot/rows``, or `nil` if it is not visible. O(depth × log n).
    public var index: Int? {
        if let placeholder { return Int(placeholder.index) }
        return frame.rowIndex(of: slot).map { $0 + frame.gaps.before }
    }

    /// How far to indent the row: 0 at the top of the screen, also when drilled in. O(depth) for a row that was
    /// looked up by id.
    public var depth: Int { knownDepth.map(Int.init) ?? frame.forest.depth(of: slot, below: frame.level) }

    /// Whether it is a leaf, closed or open.
    public var expansion: Expansion {
        guard frame.forest.flags(of: slot).contains(.parent), !isPlaceholder else { return .leaf }
        return frame.outline.places[slot].isOpen ? .open : .closed
    }

    /// Whether it is the header of a section.
    public var isSectionHeader: Bool { frame.forest.flags(of: slot).contains(.section) }

    /// Whether its own detail is unfolded. That has nothing to do with its children.
    public var showsDetail: Bool { frame.forest.flags(of: slot).contains(.showsDetail) }

    /// Whether it shows an edit that the server has yet to confirm: an optimistic one, or one in a ``ListOutbox``.
    public var isPending: Bool { frame.forest.flags(of: slot).contains(.pending) }

    /// How its children stand with their source.
    public var loading: ListLoading { frame.contents.loads[slot] }

    /// Whether its children come from the source.
    package var isLazy: Bool { frame.forest.flags(of: slot).contains(.lazy) }

    /// Whether it can be selected, in a list that allows selection.
    public var isSelectable: Bool { frame.forest.flags(of: slot).contains(.selectable) }

    /// Whether it is selected.
    public var isSelected: Bool { frame.contents.selection.contains(slot) }

    /// How many of its descendants are selected.
    public var descendantSelection: ListSelectionCoverage { frame.contents.selection.coverage(below: slot) }

    /// Whether it has the focus.
    public var isFocused: Bool { placeholder?.isFocused ?? (frame.contents.navigation.focus == slot) }

    /// Whether it matches the search and the filter itself, and is not just shown for its relatives.
    public var isMatch: Bool { frame.isMatch(slot) }

    /// The parts of ``title`` that the search matched. O(length of the title).
    public var matchedRanges: [Range<String.Index>] { frame.matchedRanges(of: slot) }
}

extension ListRow: ItemHolder {
    var heldItem: AnyListItem { item }
}
