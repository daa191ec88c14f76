/// The text to the left of each row, kept up to date as a walk goes down and up a tree.
///
/// Siblings share their prefixes, so a row costs one look-up whatever its depth.
struct GuideLines {
    /// The prefixes of the children of one parent.
    private struct Level {
        /// What passes all of these children on their left.
        let stem: StyledText
        let middle: StyledText
        let last: StyledText
    }

    /// The pieces that one level adds.
    private struct Pieces {
        let trunk: StyledText
        let gap: StyledText
        let branch: StyledText
        let lastBranch: StyledText
    }

    private let style: TerminalStyle
    private let pieces: [Pieces]
    /// One for each open ancestor of the current row, as far as levels are drawn.
    private var levels: [Level] = []
    private var depth: Int = 0

    /// One cell that leads from a branch to a leaf.
    let arm: StyledText
    /// One cell that leads from an open row, past its other lines, to its children.
    let trunk: StyledText

    init(look: ListLook, width: Int?) {
        style = look.secondaryStyle
        arm = look.guides.map { StyledText(String($0.arm), style: look.secondaryStyle) } ?? " "
        trunk = look.guides.map { StyledText(String($0.trunk), style: look.secondaryStyle) } ?? " "
        pieces = look.indentation.steps(within: width).map { cells in
            let gap = StyledText.spaces(cells)
            guard let guides = look.guides else { return Pieces(trunk: gap, gap: gap, branch: gap, lastBranch: gap) }
            func piece(_ first: Character, _ rest: Character) -> StyledText {
                StyledText(String(first) + String(repeating: rest, count: cells - 1), style: look.secondaryStyle)
            }
            return Pieces(
                trunk: piece(guides.trunk, " "), gap: gap, branch: piece(guides.branch, guides.arm),
                lastBranch: piece(guides.lastBranch, guides.arm))
        }
    }

    /// Moves to the children of a row at the current depth.
    mutating func descend(fromLast isLast: Bool) {
        if depth < pieces.count {
            let stem = continuation(isLast: isLast)
            levels.append(Level(stem: stem, middle: stem + pieces[depth].branch, last: stem + pieces[depth].lastBranch))
        }
        depth += 1
    }

    mutating func ascend() {
        depth -= 1
        if depth < levels.count { levels.removeLast() }
    }

    /// What starts the first line of a row at the current depth.
    func branch(isLast: Bool) -> StyledText {
        guard let level = levels.last else { return StyledText() }
        let prefix = isLast ? level.last : level.middle
        return depth > levels.count ? prefix + StyledText("[\(depth)]", style: style) : prefix
    }

    /// What starts the row's other lines.
    func continuation(isLast: Bool) -> StyledText {
        guard let level = levels.last else { return StyledText() }
        let prefix = level.stem + (isLast ? pieces[levels.count - 1].gap : pieces[levels.count - 1].trunk)
        return depth > levels.count ? prefix + .spaces(String(depth).count + 2) : prefix
    }

    /// The cells that the prefix of any row at `depth` takes.
    func width(atDepth depth: Int) -> Int {
        pieces.prefix(depth).reduce(0) { $0 + $1.gap.width } + (depth > pieces.count ? String(depth).count + 2 : 0)
    }
}
