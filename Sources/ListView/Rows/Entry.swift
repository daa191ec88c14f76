import ListKit

/// One row: a line, a part of a path, a record, a JSON value or a file.
///
/// Ids are numbers that the readers hand out, so names that `String` calls equal (two normal forms, or two names
/// that are not UTF-8) stay separate rows. The name stays in the batch that it was read with, so a row is 16 bytes.
struct Entry: ListItem {
    fileprivate final class Storage: Sendable {
        let batch: RowBatch

        init(_ batch: RowBatch) {
            self.batch = batch
        }
    }

    fileprivate let storage: Storage
    fileprivate let index: Int32
    fileprivate let number: Int32

    var id: Int { Int(number) }
    var parent: Int? { storage.batch.parent(at: Int(index)) }
    /// Whether it can be opened even if it has no children, or none have been read.
    var isFolder: Bool { storage.batch.isFolder(at: Int(index)) }
    var extra: RowBatch.Extra? { storage.batch.extras[id] }
    /// The name as it is shown and searched, with the value that it has in JSON data.
    var title: String { storage.batch.withTitle(at: Int(index)) { $0.text } }

    var isDotted: Bool { storage.batch.isDotted(at: Int(index)) }
    var isRecord: Bool { !storage.batch.records.isEmpty }

    /// What tells it from its siblings when the input is read again.
    var identity: [UInt8] { bytes(in: Cell.id) ?? bytes(in: Cell.whole) ?? withName { Array($0) } }

    func withCell<Result>(_ column: Int, _ body: (Bytes, Cell.Form) -> Result?) -> Result? {
        storage.batch.records.withCell(column, at: Int(index), body)
    }

    func bytes(in column: Int) -> [UInt8]? { withCell(column) { $1 == .null ? nil : Array($0) } }

    func text(in column: Int) -> String? { withCell(column) { $1 == .null ? nil : $0.text } }

    func withName<Result>(_ body: (Bytes) -> Result) -> Result { storage.batch.withName(at: Int(index), body) }
}

extension RowBatch {
    var entries: [Entry] {
        let storage = Entry.Storage(self)
        return indices.map { Entry(storage: storage, index: Int32($0), number: Int32(id(at: $0))) }
    }
}
