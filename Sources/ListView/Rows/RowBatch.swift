/// The rows read since the last batch was taken: in input order, except that a parent comes before its children.
///
/// Their names lie end to end in one array, so a row allocates nothing of its own.
struct RowBatch: Sendable {
    private struct Record {
        let id: Int32
        let parent: Int32
        let nameEnd: UInt32
        var isFolder: Bool
    }

    private var names: [UInt8] = []
    private var records: [Record] = []
    /// By the id of the link.
    private(set) var linkTargets: [Int: String] = [:]
    /// Rows that were called folders only after they had been added, perhaps to an earlier batch.
    private(set) var lateFolders: [Int] = []

    var indices: Range<Int> { records.indices }
    var hasChildren: Bool { records.contains { $0.parent != .noIndex } }
    var hasFolders: Bool { records.contains(where: \.isFolder) }
    var isEmpty: Bool { records.isEmpty && lateFolders.isEmpty }

    mutating func add(id: Int, parent: Int?, name: Bytes, isFolder: Bool = false, linkTarget: String? = nil) {
        names.append(contentsOf: name)
        records.append(
            Record(id: Int32(id), parent: Int32(index: parent), nameEnd: UInt32(names.count), isFolder: isFolder))
        if let linkTarget { linkTargets[id] = linkTarget }
    }

    mutating func add(rowAt index: Int, of other: RowBatch) {
        add(rowAt: index, of: other, id: other.id(at: index), parent: other.parent(at: index))
    }

    mutating func add(rowAt index: Int, of other: RowBatch, id: Int, parent: Int?) {
        let target = other.linkTargets[other.id(at: index)]
        other.withName(at: index) {
            add(id: id, parent: parent, name: $0, isFolder: other.isFolder(at: index), linkTarget: target)
        }
    }

    mutating func markFolder(_ id: Int) {
        guard records.last?.id == Int32(id) else { return lateFolders.append(id) }
        records[records.count - 1].isFolder = true
    }

    func id(at index: Int) -> Int { Int(records[index].id) }
    func parent(at index: Int) -> Int? { records[index].parent.index }
    func isFolder(at index: Int) -> Bool { records[index].isFolder }

    func withName<Result>(at index: Int, _ body: (Bytes) -> Result) -> Result {
        let start = index == 0 ? 0 : Int(records[index - 1].nameEnd)
        return names.withBytes { body($0.part(start..<Int(records[index].nameEnd))) }
    }

    /// The lines whose text passes a test.
    func lines(where isKept: (String) -> Bool) -> RowBatch {
        var kept = RowBatch()
        for index in indices where isKept(withName(at: index) { $0.text }) { kept.add(rowAt: index, of: self) }
        return kept
    }
}

/// An optional index in four bytes, for arrays with an element for each row.
extension Int32 {
    static var noIndex: Int32 { -1 }

    init(index: Int?) { self = index.map { Int32($0) } ?? .noIndex }

    var index: Int? { self == .noIndex ? nil : Int(self) }
}
