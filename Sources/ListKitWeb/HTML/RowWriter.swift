import ListKit

/// Writes rows as markup in one pass, keeping the open parents on a stack.
struct RowWriter {
    /// Rows deeper than this are indented no further, and show their level as a number.
    static let indentLimit: Int = 16
    /// Parents deeper than this get no `<details>` of their own: browsers stop nesting elements at about 512.
    private static let nestingLimit: Int = 64

    private struct Parent {
        let row: ListRow
        let depth: Int
        var hasDetails: Bool = false
    }

    private let renderer: HTMLRenderer
    private let context: RenderContext
    private let isAriaTree: Bool
    private var parents: [Parent] = []
    /// The one row that the Tab key reaches: the focused one if it is in the window, else the first.
    private var tabStop: ListID?
    private(set) var output: HTMLFragment = ""

    init(renderer: HTMLRenderer, context: RenderContext) {
        self.renderer = renderer
        self.context = context
        self.isAriaTree = context.snapshot.hasParents && !renderer.layout.isStatic
    }

    mutating func write(_ rows: ListRows) {
        let snapshot = context.snapshot
        output += snapshot.hasParents ? #"<ul class="lk-tree""# : "<ul"
        output += #" role="\#(isAriaTree ? "tree" : "list")" aria-label="\#(renderer.label)""#
        output += isAriaTree && snapshot.selectionMode == .multiple ? " aria-multiselectable=\"true\">\n" : ">\n"

        // A window can start inside parents whose status lines fall within it.
        if let first = rows.first {
            parents = first.ancestors.prefix(first.depth).reversed().enumerated().map { Parent(row: $1, depth: $0) }
            let isFocusInWindow = snapshot.focusedRow?.index.map(rows.indices.contains) ?? false
            tabStop = isFocusInWindow ? snapshot.focusedRow?.id : first.id
        }
        if renderer.layout.isStatic {
            for row in rows {
                write(row, depth: row.depth)
                if row.expansion == .closed { writeDescendants(of: row) }
            }
        } else {
            for (row, key) in zip(rows, rows.keys) { write(row, depth: row.depth, key: key) }
        }
        closeParents(downTo: 0, withStatusFrom: snapshot.rows[rows.endIndex..<Int.max].first?.depth ?? 0)
        output += "</ul>"
        if let note = note(snapshot.loading, parent: nil, depth: 0) { output += note }
    }

    private mutating func writeDescendants(of top: ListRow) {
        var pending: [(row: ListRow, depth: Int)] = []
        func push(childrenOf row: ListRow, depth: Int) {
            // What a search or a filter hides stays out of the page.
            let showsAll = row.visibleChildCount == row.childCount
            for child in row.children.reversed() where showsAll || child.isMatch || child.visibleChildCount > 0 {
                pending.append((child, depth + 1))
            }
        }
        push(childrenOf: top, depth: top.depth)
        while let (row, depth) = pending.popLast() {
            write(row, depth: depth)
            if row.expansion != .leaf { push(childrenOf: row, depth: depth) }
        }
    }

    private mutating func write(_ row: ListRow, depth: Int, key: String? = nil) {
        closeParents(downTo: depth, withStatusFrom: depth)
        let isStatic = renderer.layout.isStatic
        let hasDetails = isStatic && row.expansion != .leaf && depth < Self.nestingLimit
        output += "<li"
        if let key { writeAttributes(of: row, depth: depth, key: key) }
        if hasDetails { output += row.expansion == .open ? "><details open><summary" : "><details><summary" }
        output += row.isSelected ? #" class="lk-row lk-selected""# : #" class="lk-row""#
        output += Self.indent(depth)
        output += ">"
        if depth > Self.indentLimit { output += #"<span class="lk-level">[\#(depth)]</span> "# }
        output += row.isPlaceholder ? #"<span aria-busy="true">…</span>"# : renderer.row(row, context)
        // Only the items of a tree can be `aria-selected`.
        if row.isSelected, !isAriaTree { output += #"<span class="lk-aside" role="img" aria-label="Selected"></span>"# }
        output += hasDetails ? "</summary><ul role=\"list\">\n" : "</li>\n"
        if row.expansion == .open || (isStatic && row.expansion == .closed) {
            parents.append(Parent(row: row, depth: depth, hasDetails: hasDetails))
        }
    }

    /// The rows are siblings in the markup and may be only a window, so each states its own place.
    private mutating func writeAttributes(of row: ListRow, depth: Int, key: String) {
        let loading = depth == 0 ? context.snapshot.loading : parents[parents.count - 1].row.loading
        let hasPlaceholders = depth == 0 && context.snapshot.rows.count > context.snapshot.loadedRows.count
        let setSize = (loading.hasMore || loading.hasPrevious) && !hasPlaceholders ? -1 : row.siblingCount
        output += #" data-key="\#(HTMLFragment(exactly: key))""#
        output += #" aria-posinset="\#(row.position + 1)" aria-setsize="\#(setSize)""#
        guard isAriaTree else { return }
        output += #" role="treeitem" aria-level="\#(depth + 1)" tabindex="\#(row.id == tabStop ? 0 : -1)""#
        if row.expansion != .leaf { output += #" aria-expanded="\#(row.expansion == .open)""# }
        if row.isSelectable, context.snapshot.selectionMode != .none {
            output += #" aria-selected="\#(row.isSelected)""#
        }
    }

    /// It is no style attribute, which a Content-Security-Policy may forbid.
    static func indent(_ depth: Int) -> HTMLFragment {
        depth == 0 ? "" : #" data-depth="\#(min(depth, indentLimit))""#
    }

    /// Ends the parents at `depth` and below. Those above `statusDepth` have more children past the window.
    private mutating func closeParents(downTo depth: Int, withStatusFrom statusDepth: Int) {
        while let parent = parents.last, parent.depth >= depth {
            parents.removeLast()
            if parent.depth >= statusDepth,
                let note = note(parent.row.loading, parent: parent.row, depth: parent.depth + 1)
            {
                // A tree may hold nothing but tree items.
                let role: HTMLFragment = #" role="treeitem" aria-level="\#(parent.depth + 2)" aria-disabled="true""#
                output += "<li\(isAriaTree ? role : "")>\(note)</li>\n"
            }
            if parent.hasDetails { output += "</ul></details></li>\n" }
        }
    }

    private func note(_ loading: ListLoading, parent: ListRow?, depth: Int) -> HTMLFragment? {
        let hasFailed = loading.failure != nil && !loading.isLoading
        let kind: HTMLFragment =
            hasFailed ? #"class="lk-note lk-error" role="alert""# : #"class="lk-note" role="status""#
        return renderer.status(loading, parent).map { "<div \(kind)\(Self.indent(depth))>\($0)</div>" }
    }
}
