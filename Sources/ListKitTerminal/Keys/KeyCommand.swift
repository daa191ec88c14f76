/// What a key means, before it is known which row has the focus.
///
/// ``KeyBindings`` maps keys to commands, and a key controller turns commands into actions. Make a command of your own
/// to give a key a new job.
public struct KeyCommand: Hashable, Sendable, CustomStringConvertible {
    /// What help says of the command. It is also the command's identity.
    public let description: String
    /// The key whose own handler it is, which tells it from others of its name.
    var key: TerminalKey?

    /// Makes a command that help describes as `description`.
    public init(_ description: String) {
        self.description = description
    }

    /// Focuses the row above.
    public static let previous: KeyCommand = KeyCommand("previous row")
    /// Focuses the row below.
    public static let next: KeyCommand = KeyCommand("next row")
    /// Opens a closed row, or focuses the first child of an open one.
    public static let open: KeyCommand = KeyCommand("open, or go in")
    /// Closes an open row, or focuses the parent of any other.
    public static let close: KeyCommand = KeyCommand("close, or go out")
    /// Picks, when picking. Otherwise opens or closes a parent, and activates a leaf.
    public static let accept: KeyCommand = KeyCommand("choose")
    /// Focuses the first row.
    public static let first: KeyCommand = KeyCommand("first row")
    /// Focuses the last row.
    public static let last: KeyCommand = KeyCommand("last row")
    /// Moves the focus up by a screen.
    public static let pageUp: KeyCommand = KeyCommand("page up")
    /// Moves the focus down by a screen.
    public static let pageDown: KeyCommand = KeyCommand("page down")
    /// Opens the focused row and its siblings.
    public static let openSiblings: KeyCommand = KeyCommand("open this level")
    /// Closes every row.
    public static let closeAll: KeyCommand = KeyCommand("close all")
    /// Shows or hides the focused row's detail.
    public static let detail: KeyCommand = KeyCommand("show or hide detail")
    /// Selects or deselects the focused row.
    public static let select: KeyCommand = KeyCommand("select")
    /// Extends the selection to the row above.
    public static let selectPrevious: KeyCommand = KeyCommand("select upwards")
    /// Extends the selection to the row below.
    public static let selectNext: KeyCommand = KeyCommand("select downwards")
    /// Selects every visible row, or during a search the matches alone.
    public static let selectAll: KeyCommand = KeyCommand("select all")
    /// Shows only the focused row's children.
    public static let enter: KeyCommand = KeyCommand("drill in")
    /// Returns to the level above.
    public static let back: KeyCommand = KeyCommand("back")
    /// Undoes going back.
    public static let forward: KeyCommand = KeyCommand("forward")
    /// Starts typing a search.
    public static let search: KeyCommand = KeyCommand("search")
    /// Sorts a schema's table by its next column.
    public static let sort: KeyCommand = KeyCommand("sort by next column")
    /// Turns the order of a schema's table round.
    public static let reverseSort: KeyCommand = KeyCommand("reverse the sort")
    /// Shows the columns of a wide table that lie to the left.
    public static let scrollLeft: KeyCommand = KeyCommand("columns to the left")
    /// Shows those that lie to the right.
    public static let scrollRight: KeyCommand = KeyCommand("columns to the right")
    /// Scrolls the preview up by half its height.
    public static let previewUp: KeyCommand = KeyCommand("preview up")
    /// Scrolls the preview down by half its height.
    public static let previewDown: KeyCommand = KeyCommand("preview down")
    /// Loads the next page beneath the focused row, or of the level that it is in.
    public static let loadMore: KeyCommand = KeyCommand("load more")
    /// Retries what failed, or else refreshes.
    public static let refresh: KeyCommand = KeyCommand("retry or refresh")
    /// Shows or hides the list of keys.
    public static let help: KeyCommand = KeyCommand("help")
    /// Clears the search. With no search, it cancels a pick.
    public static let dismiss: KeyCommand = KeyCommand("clear the search")
    /// Ends the session.
    public static let quit: KeyCommand = KeyCommand("quit")
    /// Ends the session as cancelled.
    public static let cancel: KeyCommand = KeyCommand("cancel")
    /// Stops the program until the shell resumes it.
    public static let suspend: KeyCommand = KeyCommand("suspend")
    /// Draws the whole screen again.
    public static let redraw: KeyCommand = KeyCommand("redraw")
}
