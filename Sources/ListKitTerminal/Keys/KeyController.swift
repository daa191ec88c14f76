import ListKit

/// Turns keys into list actions. It is a plain value and touches no terminal, so a test can drive it.
///
/// Send the actions of each response to the service before pressing the next key.
public struct KeyController: Hashable, Sendable {
    /// What a key means for the list as it is.
    public struct Response: Hashable, Sendable {
        /// What to send to the service, in order.
        public var actions: [ListAction] = []
        /// The command that the key gave; nil if it is unbound, or went to the search text. Commands that are not about
        /// the list, such as ``KeyCommand/quit``, have no actions and are the host's to carry out.
        public var command: KeyCommand?
    }

    /// Which key gives which command.
    public var bindings: KeyBindings
    /// Whether opening a parent shows only its children, and closing goes back.
    public var drills: Bool = false
    /// How many rows are to be picked. When any are, ``KeyCommand/accept`` on a selectable row is left to the host.
    public var picking: ListSelectionMode = .none
    /// Whether a search is always being typed, so that no key has to start it and none ends it.
    public var searchesAtOnce: Bool = false
    /// How many rows the page keys move by.
    public var pageSize: Int = 20
    /// The search text while it is being typed. Keys that edit a line go to it, and others work as usual.
    var typedSearch: String? { editor?.text }

    private(set) var editor: LineEditor?
    /// All that was typed, if the list's own search has only its words.
    var wholeSearch: String?
    /// Whether a failure is on screen, which may be far from the focus.
    var seesFailure: Bool = false

    /// Makes a controller that is not typing a search.
    public init(bindings: KeyBindings = .standard) {
        self.bindings = bindings
    }

    /// What `key` does to the list in `snapshot`.
    public mutating func press(_ key: TerminalKey, in snapshot: ListSnapshot) -> Response {
        resumeTyping(in: snapshot)
        if let old = editor, let new = edit(old, with: key, in: snapshot) {
            let leavesBox = key == .backspace && old.text.isEmpty && !searchesAtOnce
            editor = leavesBox ? nil : new
            return Response(actions: new.text == old.text ? [] : [.search(new.text)])
        }
        // Terminal.app sends Alt-B and Alt-F for Option with an arrow.
        let arrow: TerminalKey? = key == .alt("b") ? .left : key == .alt("f") ? .right : nil
        guard let command = bindings[key] ?? arrow.flatMap({ bindings[.alt($0)] }) else { return Response() }
        let search = search(in: snapshot)
        switch command {
        case .search:
            editor = editor ?? LineEditor(search)
            return Response(command: command)
        case .dismiss where !searchesAtOnce && (typedSearch != nil || !search.isEmpty):
            editor = nil
            return Response(actions: [.search("")])
        // With one row to pick, typing and then Enter is the whole job.
        case .accept where typedSearch != nil && picking != .single && !searchesAtOnce:
            editor = nil
            return Response()
        default:
            return Response(actions: actions(for: command, in: snapshot), command: command)
        }
    }

    /// Adds pasted text to the search that is being typed. At any other time it does nothing, so it never acts as keys.
    mutating func paste(_ text: String) -> [ListAction] {
        editor?.paste(text)
        return typedSearch.map { [.search($0)] } ?? []
    }

    /// What a click anywhere on `row` does: it takes the focus, and a parent opens or closes. Where several rows can be
    /// selected, a leaf is selected or deselected.
    public func click(on row: ListRow, in snapshot: ListSnapshot) -> [ListAction] {
        guard row.expansion == .leaf else { return [.focus(row.id), drills ? .enter(row.id) : .toggle(row.id)] }
        return [.focus(row.id)] + (snapshot.selectionMode == .multiple ? [.toggleSelection(row.id)] : [])
    }

    /// Starts typing from the list's own search, if typing is always on.
    mutating func resumeTyping(in snapshot: ListSnapshot) {
        if searchesAtOnce, editor == nil { editor = LineEditor(search(in: snapshot)) }
    }

    func search(in snapshot: ListSnapshot) -> String { typedSearch ?? wholeSearch ?? snapshot.currentSearch }

    /// The line after `key`, or `nil` if the key is for the list.
    private func edit(_ line: LineEditor, with key: TerminalKey, in snapshot: ListSnapshot) -> LineEditor? {
        var edited = line
        guard edited.press(key) else { return nil }
        let isAlwaysText = key.typed != nil || [.backspace, .control("u"), .control("w")].contains(key)
        guard !isAlwaysText, let command = bindings[key] else { return edited }
        // A key that has both jobs moves the caret as far as that can go, and then the rows.
        let movesCaret =
            switch command {
            case .close: !snapshot.hasParents || !line.isAtEnd
            case .selectAll: snapshot.selectionMode != .multiple
            default: [.open, .first, .last, .pageUp, .pageDown].contains(command)
            }
        return movesCaret && edited != line ? edited : nil
    }
}

extension ListSnapshot {
    /// The newest search text, whether the loaded rows or the source answer it.
    var currentSearch: String { pendingSearchText ?? (searchText.isEmpty ? query : searchText) }
}
