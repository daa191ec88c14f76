#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// One section of a snapshot: a header, and the visible rows under it.
public struct ListSection: Identifiable, Sendable {
    /// The top-level row that it is made of, or `nil` for the one section of a list that has no sections.
    let top: ListRow?

    /// The visible rows, without the header. Like any slice they keep their indices in ``ListSnapshot/rows``.
    public let rows: ListRows

    /// The id of its top-level row, or `nil` for the one section of a list that has no sections.
    public var id: ListID? { top?.id }

    /// The header's row, if it has one.
    public var header: ListRow? { top.flatMap { $0.isSectionHeader ? $0 : nil } }

    /// The header's title.
    public var title: String? { header?.title }
}

/// The visible rows of a snapshot as a table view wants them. No section exists until it is asked for.
///
/// A list that is not sectioned, or is drilled into, is one section with no header. In one that is, a top-level row
/// that belongs to no section is a section of its own, with no header. Reaching a section or a row costs O(log n).
public struct ListSections: RandomAccessCollection, Sendable {
    let frame: Frame
    /// Whether each top-level row makes a section.
    let isGrouped: Bool

    init(_ frame: Frame) {
        self.frame = frame
        isGrouped =
            frame.level == .root
            && (frame.contents.settings.shape?.addsHeaders == true
                || frame.outline.firstChild(of: .root, by: .shown).map(frame.forest.flags)?.contains(.section) == true)
    }

    /// Zero.
    public var startIndex: Int { 0 }

    /// The number of sections.
    public var endIndex: Int { isGrouped ? frame.outline.tally(under: .root)[.shown] : 1 }

    /// The section at `index`, which must be one of the indices.
    public subscript(index: Int) -> ListSection {
        precondition(indices.contains(index), "Section \(index) is outside \(indices).")
        let top = isGrouped ? frame.outline.child(of: .root, at: index, by: .shown)?.slot : nil
        return ListSection(
            top: top.map { ListRow(frame: frame, slot: $0, knownDepth: 0) },
            rows: ListRows(frame: frame, indices: extent(of: top).rows))
    }

    /// The row at a section and an offset in it, or `nil` if there is none.
    public subscript(path: IndexPath) -> ListRow? {
        guard path.count == 2, indices.contains(path[0]) else { return nil }
        return self[path[0]].rows.row(atOffset: path[1])
    }

    /// Where a row is, or `nil` if it is a header or is not visible.
    public func indexPath(of id: ListID) -> IndexPath? {
        guard let row = ListSnapshot(frame).index(of: id) else { return nil }
        return extent(holding: row).paths(of: row..<row + 1).first
    }
}

extension ListSections {
    /// Where one section lies among the visible rows.
    struct Extent {
        let index: Int
        let top: Slot?
        /// The index of its first row, which may be its header.
        let start: Int
        /// Without the header.
        let rows: Range<Int>

        /// The paths of some of its rows. The header has none.
        func paths(of range: Range<Int>) -> [IndexPath] {
            range.clamped(to: rows).map { IndexPath(indexes: [index, $0 - rows.lowerBound]) }
        }
    }

    /// The section that has the visible row with this index.
    func extent(holding row: Int) -> Extent {
        extent(of: isGrouped ? frame.outline.child(of: .root, at: row, by: .rows)?.slot : nil)
    }

    private func extent(of top: Slot?) -> Extent {
        guard let top else { return Extent(index: 0, top: nil, start: 0, rows: 0..<frame.countWithPlaceholders) }
        let start = frame.outline.offset(of: top, by: .rows)
        let first = start + (frame.forest.flags(of: top).contains(.section) ? 1 : 0)
        return Extent(
            index: frame.outline.offset(of: top, by: .shown), top: top, start: start,
            rows: first..<start + frame.outline.tally(of: top)[.rows])
    }
}

extension ListSnapshot {
    /// The visible rows, in sections. O(log n).
    public var sections: ListSections { ListSections(frame) }
}
