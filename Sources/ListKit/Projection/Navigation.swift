/// Where the reader is.
struct Navigation: Sendable {
    /// The node whose children are on screen.
    var level: Slot = .root
    /// The levels that going back has left, the nearest last.
    var forward: [ListID] = []
    var focus: Slot = .nowhere
    /// In place of that, the index of a placeholder.
    var focusedGap: Int?
}
