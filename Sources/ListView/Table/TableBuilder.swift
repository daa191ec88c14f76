/// Takes the cells of records, learns what their columns hold, and passes them on as rows.
struct TableBuilder {
    private let settings: InputSettings
    private var roles: [Roles] = []
    private var ids: NameTable = NameTable()
    private var linker: RowLinker = RowLinker()
    private var wholeLength: Int = 0
    private var count: Int = 0
    private(set) var columns: [Column] = []
    /// The line on which the present record starts.
    var line: Int = 0
    var record: Record = Record()
    /// Whether records are titled by their fields, and placed under those that they name. In CSV that is rare.
    var isLinking: Bool = true
    var likelyMark: Notation.DecimalMark = .point

    init(_ settings: InputSettings) {
        self.settings = settings
    }

    /// The columns, each with what the others say of the decimal mark.
    var settledColumns: [Column] {
        let marks = Set(columns.compactMap(\.provenMark))
        var settled = columns
        for index in settled.indices where marks.count == 1 { settled[index].tablesMark = marks.first }
        return settled
    }

    var hasTreeColumns: Bool { roles.contains(where: \.isParent) && roles.contains(where: \.isID) }

    mutating func addColumn(_ heading: String, isNested: Bool = false) throws {
        guard isNested || columns.count(where: { !$0.isNested }) < settings.limits.columns else {
            throw settings.limits.columnsExceeded.at("line \(line)")
        }
        columns.append(
            Column(heading, isNested: isNested, notation: settings.notation, likelyMark: likelyMark))
        roles.append(Roles(of: heading, given: settings.keys))
    }

    mutating func startRecord(_ whole: Bytes) {
        record.title.removeAll(keepingCapacity: true)
        record.cells.removeAll(keepingCapacity: true)
        record.bytes.removeAll(keepingCapacity: true)
        record.bytes += whole
        wholeLength = whole.count
    }

    mutating func addCell(at range: Range<Int>, in column: Int, form: Cell.Form = .text) {
        record.cells.append(Cell(range, in: column, form: form))
        guard form != .null, !range.isEmpty else { return }
        record.bytes.withBytes { columns[column].note($0.part(range), on: line) }
    }

    /// For a value that is not in the record as it stands.
    mutating func addCell(_ value: [UInt8], in column: Int) {
        record.bytes += value
        addCell(at: record.bytes.count - value.count..<record.bytes.count, in: column)
    }

    /// Returns the row's id. `container` is that of the record in whose children it is written.
    @discardableResult
    mutating func endRecord(inside container: Int? = nil, into rows: inout RowCollector) throws -> Int {
        guard count < settings.limits.rows else { throw settings.limits.rowsExceeded.at("line \(line)") }
        record.bytes.withBytes { rows.findings.checkEncoding(of: $0, at: "line \(line)") }
        let id = scalar(where: \.isID)
        let parent = isLinking && container == nil ? scalar(where: \.isParent) : nil
        if isLinking, record.title.isEmpty { record.title += record.bytes[(title ?? id ?? firstText)?.range ?? 0..<0] }
        if let id { record.cells.append(Cell(id.range, in: Cell.id)) }
        record.cells.append(Cell(0..<wholeLength, in: Cell.whole))
        defer { count += 1 }
        guard isLinking, !settings.isGrouped else {
            rows.batch.add(record, id: count, parent: nil)
            return count
        }
        // Records that have no id name each other by title.
        let key = (id ?? (roles.contains(where: \.isID) ? nil : title)).map { number(of: $0) }
        let row = RowLinker.Row(
            id: count, parent: container, key: key, parentKey: parent.map { number(of: $0) }, line: line, record: record
        )
        linker.add(row, into: &rows)
        return count
    }

    mutating func finish(into rows: inout RowCollector) {
        linker.finish(ids: ids, into: &rows)
        let keys = settings.keys
        for (key, option) in [(keys.title, "--title-key"), (keys.id, "--id-key"), (keys.parent, "--parent-key")] {
            guard let key, count > 0, !columns.contains(where: { $0.heading == key }) else { continue }
            rows.findings.warn("no record has the field \"\(key)\", which \(option) names")
        }
    }

    private func isScalar(_ cell: Cell) -> Bool {
        guard cell.column >= 0, cell.form != .null, !cell.range.isEmpty else { return false }
        return cell.form == .text || !"[{".utf8.contains(record.bytes[cell.range.lowerBound])
    }

    private func scalar(where hasRole: (Roles) -> Bool) -> Cell? {
        record.cells.first { $0.column >= 0 && hasRole(roles[Int($0.column)]) && isScalar($0) }
    }

    private var title: Cell? {
        (0..<3).lazy.compactMap { rank in scalar { $0.titleRank == rank } }.first
    }

    private var firstText: Cell? { record.cells.first { $0.form == .text && isScalar($0) } }

    /// Data frames export a column of ids that has gaps as `1.0`, `2.0`.
    private mutating func number(of cell: Cell) -> Int {
        record.bytes.withBytes { bytes in
            let id = bytes.part(cell.range)
            let isWhole = id.reversed().starts(with: [.zero, .dot]) && id.dropLast(2).allSatisfy(\.isDigit)
            return ids.number(of: id.part(0..<id.count - (isWhole ? 2 : 0)))
        }
    }
}
