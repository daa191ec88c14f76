/// A way to move the focus among the visible rows. It stops at the ends.
public struct ListFocusMove: Hashable, Sendable {
    enum Step: Hashable {
        case rows(Int)
        case parent
    }

    let step: Step

    /// The row below; the first, if none has the focus.
    public static let next: ListFocusMove = .by(1)
    /// The row above; the last, if none has the focus.
    public static let previous: ListFocusMove = .by(-1)
    /// The first row.
    public static let first: ListFocusMove = .by(.min)
    /// The last row.
    public static let last: ListFocusMove = .by(.max)
    /// The parent of the focused row.
    public static let parent: ListFocusMove = ListFocusMove(step: .parent)

    /// This many rows down, or up if negative. A page move is the height of the window.
    public static func by(_ rows: Int) -> ListFocusMove { ListFocusMove(step: .rows(rows)) }
}

extension ListEditing where Self: ~Copyable {
    /// The row that keys act on. Assigning reveals it. It has nothing to do with the selection.
    ///
    /// When the row goes, the focus moves to its collapsed ancestor, else its next sibling, the previous one, or its
    /// parent.
    public var focusedID: ListID? {
        get { snapshot.focusedRow?.id }
        nonmutating set {
            guard let id = newValue else {
                return withDraft { draft in
                    draft.forgetRestoredPlace()
                    draft.setFocus(.nowhere)
                }
            }
            _ = withRow(id) { $0.focus($1) }
        }
    }

    /// Moves the focus.
    public func moveFocus(_ move: ListFocusMove) {
        withDraft { $0.moveFocus(move) }
    }

    /// The focused row of a drill-down. Assigning brings its parent's level on screen; `nil` goes to the top.
    public var activeID: ListID? {
        get { focusedID }
        nonmutating set {
            withDraft { draft in
                guard let id = newValue else { return draft.setActive(nil) }
                if let slot = draft.resolve([id]).first { draft.setActive(slot) }
            }
        }
    }

    /// Drills in: shows the children of a parent in place of the list, and focuses the first.
    ///
    /// - Returns: `false` for a leaf or an unknown id.
    @discardableResult
    public func enter(_ id: ListID) -> Bool {
        withRow(id) { $0.enter($1) }
    }

    /// Goes up one level, and focuses the row just left. Returns `false` at the top.
    @discardableResult
    public func goBack() -> Bool {
        withDraft { $0.goBack() }
    }

    /// Enters the row that going back last left. Entering any other row discards the way forward.
    @discardableResult
    public func goForward() -> Bool {
        withDraft { $0.goForward() }
    }
}
