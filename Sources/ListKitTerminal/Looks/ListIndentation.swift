/// How far each level of a tree is set in from its parent.
///
/// Indentation stops at ``deepestLevel``, or sooner where it would take more than half the width. A row deeper than
/// that shows its depth as a number, such as `[57]`.
public struct ListIndentation: Hashable, Sendable {
    private let step: Int
    private let decays: Bool

    /// The last level that is drawn by indenting.
    public var deepestLevel: Int = 32

    /// The same number of cells, from 1 to 16, for every level.
    public static func fixed(_ cells: Int) -> ListIndentation {
        ListIndentation(step: min(max(cells, 1), 16), decays: false)
    }

    /// `cells` at first, and one fewer every second level down to one, so that deep rows keep room for their titles.
    public static func decaying(from cells: Int) -> ListIndentation {
        ListIndentation(step: fixed(cells).step, decays: true)
    }

    /// The cells that each drawn level adds, starting with the children of top rows. There is always one.
    func steps(within width: Int?) -> [Int] {
        var steps: [Int] = []
        var room = (width ?? .max) / 2
        for level in 0..<min(max(deepestLevel, 1), 1024) {
            let cells = decays ? max(1, step - level / 2) : step
            room -= cells
            if room < 0, level > 0 { break }
            steps.append(cells)
        }
        return steps
    }
}
