/// Where one value lies among the bytes of its record.
struct Cell: Sendable {
    enum Form: UInt8, Sendable {
        case text
        /// Any JSON but a string or `null`, as it was written.
        case json
        case null
    }

    /// Stand for the record as it was read, and for its id.
    static let whole: Int = -1
    static let id: Int = -2

    let column: Int16
    let form: Form
    private let start: UInt32
    private let end: UInt32

    init(_ range: Range<Int>, in column: Int, form: Form = .text) {
        (self.column, self.form) = (Int16(column), form)
        (start, end) = (UInt32(range.lowerBound), UInt32(range.upperBound))
    }

    var range: Range<Int> { Int(start)..<Int(end) }
}

/// One row of a table, on its way into a batch.
struct Record {
    /// If it is empty, the whole record is the title.
    var title: [UInt8] = []
    /// The record as it was read, and then any values that had to be unescaped.
    var bytes: [UInt8] = []
    var cells: [Cell] = []
    var isFolder: Bool = false
}

/// The records of a batch, end to end, so that none allocates anything of its own.
struct RecordStore: Sendable {
    private var bytes: [UInt8] = []
    private var cells: [Cell] = []
    private var ends: [(byte: UInt32, cell: UInt32)] = []

    var isEmpty: Bool { ends.isEmpty }

    mutating func add(bytes more: some Sequence<UInt8>, cells others: some Sequence<Cell>) {
        bytes += more
        cells += others
        ends.append((UInt32(bytes.count), UInt32(cells.count)))
    }

    mutating func add(recordAt index: Int, of other: RecordStore) {
        let (bytes, cells) = other.ranges(at: index)
        add(bytes: other.bytes[bytes], cells: other.cells[cells])
    }

    /// Gives `nil` if the record has no such cell.
    func withCell<Result>(_ column: Int, at index: Int, _ body: (Bytes, Cell.Form) -> Result?) -> Result? {
        guard !isEmpty else { return nil }
        let (ownBytes, ownCells) = ranges(at: index)
        let usual = column < 0 ? ownCells.upperBound - 1 : ownCells.lowerBound + column
        let isUsual = ownCells.contains(usual) && cells[usual].column == column
        guard let found = isUsual ? usual : ownCells.last(where: { cells[$0].column == column }) else { return nil }
        return bytes.withBytes { body($0.part(ownBytes).part(cells[found].range), cells[found].form) }
    }

    private func ranges(at index: Int) -> (bytes: Range<Int>, cells: Range<Int>) {
        let start = index == 0 ? (byte: 0, cell: 0) : ends[index - 1]
        return (Int(start.byte)..<Int(ends[index].byte), Int(start.cell)..<Int(ends[index].cell))
    }
}
