/// Turns the changes between two flat lists of rows into those of their sections.
///
/// The rows that changes name are cut into *pieces*, each of which lies in one old section and one new. The fate of
/// each section follows from that of its top row, and then each piece says what becomes of its rows.
struct TableDiff {
    private typealias Extent = ListSections.Extent

    /// Rows that only one list has.
    private typealias LonePiece = (rows: Range<Int>, section: Extent)

    private struct KeptPiece {
        let run: KeptRun
        let old: Extent
        let new: Extent

        var hasOldTop: Bool { old.top != nil && run.old == old.start }
        var hasNewTop: Bool { new.top != nil && run.new == new.start }
    }

    private let old: ListSections
    private let new: ListSections
    private var removed: [LonePiece] = []
    private var inserted: [LonePiece] = []
    private var kept: [KeptPiece] = []
    private var deletedSections: Set<Int> = []
    private var insertedSections: Set<Int> = []
    /// The new index of each section that moves, by its old one.
    private var movedSections: [Int: Int] = [:]

    init(from old: ListSections, to new: ListSections, by changes: [ListChange]) {
        self.old = old
        self.new = new
        guard old.isGrouped == new.isGrouped else {
            deletedSections = Set(old.indices)
            insertedSections = Set(new.indices)
            return
        }
        for change in changes {
            if case .remove(let rows) = change { removed += Self.pieces(of: rows, in: old) }
            if case .insert(let rows) = change { inserted += Self.pieces(of: rows, in: new) }
        }
        for run in KeptRun.all(in: changes, newCount: new.frame.countWithPlaceholders) { cut(run) }
        guard old.isGrouped else { return }
        deletedSections = Set(removed.filter { $0.rows.lowerBound == $0.section.start }.map(\.section.index))
        insertedSections = Set(inserted.filter { $0.rows.lowerBound == $0.section.start }.map(\.section.index))
        for piece in kept where piece.hasOldTop != piece.hasNewTop {
            if piece.hasOldTop { deletedSections.insert(piece.old.index) }
            if piece.hasNewTop { insertedSections.insert(piece.new.index) }
        }
        findMovedSections()
        replaceMovedSectionsWithChanges()
    }

    // MARK: Pieces

    private static func pieces(of rows: Range<Int>, in sections: ListSections) -> [LonePiece] {
        var pieces: [LonePiece] = []
        var start = rows.lowerBound
        while start < rows.upperBound {
            let section = sections.extent(holding: start)
            let end = min(section.rows.upperBound, rows.upperBound)
            pieces.append((start..<end, section))
            start = end
        }
        return pieces
    }

    private mutating func cut(_ run: KeptRun) {
        // A run that stays as it is takes its later sections with it. Only its first rows can be in another one now.
        let isUntouched = !run.isMoved && !run.isUpdated
        guard old.isGrouped || !isUntouched else { return }
        var rest = run
        repeat {
            let from = old.extent(holding: rest.old)
            let to = new.extent(holding: rest.new)
            let count = min(from.rows.upperBound - rest.old, to.rows.upperBound - rest.new)
            kept.append(KeptPiece(run: rest.takeFirst(count), old: from, new: to))
        } while rest.count > 0 && !isUntouched
    }

    private func staysInSection(_ piece: KeptPiece) -> Bool {
        piece.old.top.map(old.frame.forest.rowID(of:)) == piece.new.top.map(new.frame.forest.rowID(of:))
    }

    // MARK: Sections

    /// The fewest flat moves may move a header past a row, where it is the row that changed sections. So a section
    /// moves only if its order among the others has changed.
    private mutating func findMovedSections() {
        let suspects = kept.filter { $0.run.isMoved && $0.hasOldTop && $0.hasNewTop }
        guard !suspects.isEmpty else { return }
        let oldOthers = (deletedSections + suspects.map(\.old.index)).sorted()
        let newOthers = (insertedSections + suspects.map(\.new.index)).sorted()
        /// How many of the sections that surely stay come before this one.
        func rank(_ index: Int, without others: [Int]) -> Int {
            index - others.indices.firstFailing { others[$0] < index }
        }
        var lastToStay: Int?
        for (from, to) in suspects.map({ ($0.old.index, $0.new.index) }) {
            if rank(from, without: oldOthers) == rank(to, without: newOthers), lastToStay.map({ $0 < from }) ?? true {
                lastToStay = from
            } else {
                movedSections[from] = to
            }
        }
    }

    private mutating func replaceMovedSectionsWithChanges() {
        guard !movedSections.isEmpty else { return }
        let shifted = kept.filter { !staysInSection($0) || $0.run.old - $0.old.start != $0.run.new - $0.new.start }
        let oldChanged = Set(removed.map(\.section.index) + shifted.map(\.old.index))
        let newChanged = Set(inserted.map(\.section.index) + shifted.map(\.new.index))
        for (from, to) in movedSections where oldChanged.contains(from) || newChanged.contains(to) {
            movedSections[from] = nil
            deletedSections.insert(from)
            insertedSections.insert(to)
        }
    }

    // MARK: Rows

    var changes: ListTableChanges {
        var changes = ListTableChanges(
            deletedSections: deletedSections.sorted(), insertedSections: insertedSections.sorted(),
            movedSections: movedSections.sorted { $0.value < $1.value }.map { ($0.key, $0.value) })
        for (rows, section) in removed where !deletedSections.contains(section.index) {
            changes.deletedRows += section.paths(of: rows)
        }
        for (rows, section) in inserted where !insertedSections.contains(section.index) {
            changes.insertedRows += section.paths(of: rows)
        }
        for piece in kept { add(piece, to: &changes) }
        changes.deletedRows.sort()
        changes.insertedRows.sort()
        if changes.movedRows.isEmpty, movedSections.isEmpty {
            changes.redrawnRows = []
        } else {
            changes.reloadedRows = []
        }
        return changes
    }

    private func add(_ piece: KeptPiece, to changes: inout ListTableChanges) {
        let run = piece.run
        switch (deletedSections.contains(piece.old.index), insertedSections.contains(piece.new.index)) {
        case (true, true): break
        case (true, false): changes.insertedRows += piece.new.paths(of: run.newRows)
        case (false, true): changes.deletedRows += piece.old.paths(of: run.oldRows)
        case (false, false):
            if movedSections[piece.old.index] == nil, run.isMoved || !staysInSection(piece) {
                changes.movedRows += zip(piece.old.paths(of: run.oldRows), piece.new.paths(of: run.newRows)).map {
                    (from: $0, to: $1)
                }
            }
            guard run.isUpdated else { return }
            if run.new < piece.new.rows.lowerBound { changes.redrawnHeaders.append(piece.new.index) }
            changes.reloadedRows += piece.old.paths(of: run.oldRows)
            changes.redrawnRows += piece.new.paths(of: run.newRows)
        }
    }
}
