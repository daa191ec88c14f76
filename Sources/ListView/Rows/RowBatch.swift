/// The rows read since the last batch was taken: in input order, except that a parent comes before its children.
///
/// Their names lie end to end in one array, so a row allocates nothing of its own.
struct RowBatch: Sendable {
    private struct Row {
        let id: Int32
        let parent: Int32
        let end: UInt32
        /// How many of the last bytes are the value, which is shown after the name and is no part of a path.
        let valueLength: UInt32
        var isFolder: Bool
        /// Whether its line began with `./`.
        var isDotted: Bool = false
    }

    /// What few rows have.
    struct Extra: Sendable, Equatable {
        /// Where a symbolic link points.
        var linkTarget: String?
        /// The name with the colour sequences that it came with.
        var colored: String?
        /// The whole path as it was read, if joining its parts would give another.
        var spelling: ArraySlice<UInt8>?
    }

    private var names: [UInt8] = []
    private var rows: [Row] = []
    /// By the id of the row.
    private(set) var extras: [Int: Extra] = [:]
    /// The cells of each row, if they are the rows of a table.
    private(set) var records: RecordStore = RecordStore()
    /// That table's columns, as far as they are known.
    var columns: [Column] = []
    var isFromJSON: Bool = false
    /// Rows that were called folders only after they had been added, perhaps to an earlier batch.
    private(set) var lateFolders: [Int] = []

    var indices: Range<Int> { rows.indices }
    var hasChildren: Bool { rows.contains { $0.parent != .noIndex } }
    var hasFolders: Bool { rows.contains(where: \.isFolder) }
    var isEmpty: Bool { rows.isEmpty && lateFolders.isEmpty }
    /// Whether each row is drawn as its title alone.
    var isPlain: Bool { extras.isEmpty && names.withBytes { $0.offset(of: .tab) == $0.count } }

    /// - Parameter title: The name, and then `valueLength` bytes of value.
    mutating func add(
        id: Int, parent: Int?, title: Bytes, valueLength: Int = 0, isFolder: Bool = false, extra: Extra? = nil
    ) {
        names.append(contentsOf: title)
        rows.append(
            Row(
                id: Int32(id), parent: Int32(index: parent), end: UInt32(names.count), valueLength: UInt32(valueLength),
                isFolder: isFolder))
        if let extra { extras[id] = extra }
    }

    mutating func add(_ record: Record, id: Int, parent: Int?) {
        record.title.withBytes { add(id: id, parent: parent, title: $0, isFolder: record.isFolder) }
        records.add(bytes: record.bytes, cells: record.cells)
    }

    mutating func add(rowAt index: Int, of other: RowBatch) {
        add(rowAt: index, of: other, id: other.id(at: index), parent: other.parent(at: index))
    }

    /// With a `path`, the row is no folder, and has that in front of its name.
    mutating func add(rowAt index: Int, of other: RowBatch, id: Int, parent: Int?, path: [UInt8]? = nil) {
        var extra = other.extras.isEmpty ? nil : other.extras[other.id(at: index)]
        if let path, let colored = extra?.colored { extra?.colored = path.text + colored }
        names += path ?? []
        other.withTitle(at: index) {
            add(
                id: id, parent: parent, title: $0, valueLength: other.valueLength(at: index),
                isFolder: other.isFolder(at: index) && path == nil, extra: extra)
        }
        if other.isDotted(at: index) { markDotted() }
        if !other.records.isEmpty { records.add(recordAt: index, of: other.records) }
    }

    mutating func markDotted() { rows[rows.count - 1].isDotted = true }

    mutating func markFolder(_ id: Int) {
        guard rows.last?.id == Int32(id) else { return lateFolders.append(id) }
        rows[rows.count - 1].isFolder = true
    }

    func id(at index: Int) -> Int { Int(rows[index].id) }
    func parent(at index: Int) -> Int? { rows[index].parent.index }
    func isFolder(at index: Int) -> Bool { rows[index].isFolder }
    func isDotted(at index: Int) -> Bool { rows[index].isDotted }
    func valueLength(at index: Int) -> Int { Int(rows[index].valueLength) }

    func withTitle<Result>(at index: Int, _ body: (Bytes) throws -> Result) rethrows -> Result {
        let start = index == 0 ? 0 : Int(rows[index - 1].end)
        guard start == rows[index].end, let whole = records.withCell(Cell.whole, at: index, { cell, _ in Array(cell) })
        else {
            return try names.withBytes { try body($0.part(start..<Int(rows[index].end))) }
        }
        return try whole.withBytes(body)
    }

    /// Lends the name exactly as it was read.
    func withName<Result>(at index: Int, _ body: (Bytes) throws -> Result) rethrows -> Result {
        try withTitle(at: index) { try body($0.part(0..<$0.count - valueLength(at: index))) }
    }
}

/// An optional index in four bytes, for arrays with an element for each row.
extension Int32 {
    static var noIndex: Int32 { -1 }

    init(index: Int?) { self = index.map { Int32($0) } ?? .noIndex }

    var index: Int? { self == .noIndex ? nil : Int(self) }
}
