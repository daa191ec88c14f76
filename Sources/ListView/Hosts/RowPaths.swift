import ListKit

/// Builds the full paths of rows, each from the one before it.
struct RowPaths: Sendable {
    private let prefix: [UInt8]
    private let separator: [UInt8]
    private(set) var current: [UInt8]
    /// Where the name at each depth ends in `current`.
    private var ends: [Int] = []

    init(listing: any Listing, options: Options) {
        prefix = listing.pathPrefix
        current = prefix
        separator = prefix.isEmpty ? options.input.separator : [.slash]
    }

    /// The path of any row, as its line had it.
    func path(of row: ListRow) -> [UInt8] {
        let entry = row.item.as(Entry.self)
        if let spelling = entry?.extra?.spelling { return Array(spelling) }
        var paths = self
        for (depth, part) in (row.ancestors.reversed() + [row]).enumerated() { paths.step(to: part, at: depth) }
        let endsWithSeparator =
            prefix.isEmpty && entry?.isFolder == true && entry?.isRecord == false && paths.current != separator
        return (entry?.isDotted == true ? [.dot] + separator : []) + paths.current
            + (endsWithSeparator ? separator : [])
    }

    /// Moves to a row whose parent is on the current path.
    mutating func step(to row: ListRow, at depth: Int) {
        ends.removeLast(ends.count - depth)
        current.removeLast(current.count - (ends.last ?? prefix.count))
        // The root of absolute paths, and a PATH such as `src/`, end with a separator already.
        let isJoined = current.withBytes { $0.suffix(separator.count).elementsEqual(separator) }
        if depth > 0 || !prefix.isEmpty, !isJoined { current += separator }
        if row.item.as(Entry.self)?.withName({ current += $0 }) == nil { current += row.title.utf8 }
        ends.append(current.count)
    }
}
