#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// The file of an outbox: a line for each edit, with a checksum and then JSON.
///
/// Each line stands alone, so damage to one loses no other. An edit ends by having its checksum struck out where it
/// stands, which needs no room on the disk, and which no later damage can take back.
struct OutboxFile: Sendable {
    struct Line: Sendable {
        let key: UUID
        let json: [UInt8]

        /// It has a line break at each end, so that one damaged byte never joins it to its neighbour.
        fileprivate var bytes: [UInt8] { [.newline] + OutboxFile.checksum(of: json) + [.space] + json + [.newline] }
    }

    private static let struckOut: [UInt8] = Array("--------".utf8)
    private static let newSuffix: String = ".new"
    /// How many lines may be struck out before the file is written anew, if they are also most of it.
    private static var struckLimit: Int { 1_000 }

    private let url: URL
    /// A file of its own, as the other is replaced from time to time.
    private let lock: PrivateFile
    private var file: PrivateFile
    /// Where each waiting edit's checksum starts.
    private var offsets: [UUID: Int] = [:]
    private var struckCount: Int = 0

    private var asidePath: String { url.path + ".damaged" }
    private var newPath: String { url.path + Self.newSuffix }

    /// Opens a file, or makes it and its folder.
    init(_ given: URL) throws {
        guard given.isFileURL else { throw ListError(.refused, "An outbox needs the URL of a file, and not \(given)") }
        try FileManager.default.createDirectory(
            at: given.deletingLastPathComponent(), withIntermediateDirectories: true)
        url = given.resolvingSymlinksInPath()
        lock = try PrivateFile(url.path + ".lock")
        guard try lock.lock() else { throw ListError(.inUse, "Another outbox has the file \(url.path) open") }
        file = try PrivateFile(url.path)
        syncFolder()
    }

    /// Gives the JSON of each waiting edit to `take`, which returns its key. A line that is damaged, or for which `take`
    /// throws, is moved to another file; but a later version leaves the file as it is.
    ///
    /// - Returns: An error for each of those.
    mutating func read(_ take: ([UInt8]) throws -> UUID) throws -> [ListError] {
        let contents = Array(try Data(contentsOf: url))
        var (lines, aside, errors) = ([Line](), [UInt8](), [ListError]())
        var number = 1
        let texts = contents.split(omittingEmptySubsequences: false) { $0 == .newline || $0 == .carriageReturn }
        for text in texts {
            defer { number += contents[text.endIndex...].first == .newline ? 1 : 0 }
            let line = text.dropLast(text.reversed().prefix { $0 == .space }.count)
            if line.starts(with: Self.struckOut) { struckCount += 1 }
            guard !line.isEmpty, !line.starts(with: Self.struckOut) else { continue }
            let json = Array(line.dropFirst(Self.struckOut.count + 1))
            var cause = "It is cut or damaged"
            do {
                if line.starts(with: Self.checksum(of: json)) {
                    lines.append(Line(key: try take(json), json: json))
                    offsets[lines[lines.count - 1].key] = line.startIndex
                    continue
                }
            } catch let error where (error as? ListError)?.kind != .unknownVersion {
                cause = String(ListFailure(error).message.reversed().drop { $0 == "." }.reversed())
            }
            aside += line + [.newline]
            errors.append(ListError(.damagedData, "Line \(number) of \(url.path) was moved to \(asidePath). \(cause)"))
        }
        guard !errors.isEmpty else { return [] }
        try PrivateFile(asidePath).append(aside)
        try replace(with: lines)
        return errors
    }

    mutating func append(_ line: Line) throws(ListFailure) {
        offsets[line.key] = try file.append(line.bytes) + 1
    }

    /// Ends an edit. `others` gives the lines that go on waiting.
    mutating func remove(_ key: UUID, leaving others: () -> [Line]) throws(ListFailure) {
        guard let offset = offsets[key] else { return }
        if offsets.count == 1 { return try empty() }
        try file.write(Self.struckOut, at: offset)
        offsets[key] = nil
        struckCount += 1
        // The file is right without this, so a full disk only puts it off.
        if struckCount > max(offsets.count, Self.struckLimit) {
            struckCount = 0
            try? replace(with: others())
        }
    }

    /// Writes the file anew. A kill or a failure leaves the old one.
    mutating func replace(with lines: [Line]) throws(ListFailure) {
        var (bytes, starts) = ([UInt8](), [UUID: Int]())
        for line in lines {
            starts[line.key] = bytes.count + 1
            bytes += line.bytes
        }
        try PrivateFile.remove(newPath)
        let new = try PrivateFile(url.path, suffix: Self.newSuffix)
        try new.append(bytes)
        try new.takePlace()
        (file, offsets, struckCount) = (new, starts, 0)
        syncFolder()
    }

    /// Leaves nothing of any edit on the disk.
    mutating func erase() throws(ListFailure) {
        try empty()
        for path in [asidePath, newPath] { try PrivateFile.remove(path) }
        syncFolder()
    }

    private mutating func empty() throws(ListFailure) {
        try file.truncate(to: 0)
        (offsets, struckCount) = ([:], 0)
    }

    private func syncFolder() { PrivateFile.syncFolder(url.deletingLastPathComponent().path) }

    /// The first eight hexadecimal digits of the SHA-256.
    private static func checksum(of json: [UInt8]) -> [UInt8] {
        let digits = Array("0123456789abcdef".utf8)
        return SHA256.digest(json).prefix(4).flatMap { [digits[Int($0 / 16)], digits[Int($0 % 16)]] }
    }
}

extension UInt8 {
    fileprivate static var newline: UInt8 { 0x0A }
    fileprivate static var carriageReturn: UInt8 { 0x0D }
    fileprivate static var space: UInt8 { 0x20 }
}
