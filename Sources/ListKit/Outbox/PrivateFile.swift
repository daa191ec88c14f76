#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

#if canImport(Glibc)
import Glibc
#elseif canImport(Musl)
import Musl
#endif

/// An open file that only its owner can read, and whose every write has reached the disk when it returns.
///
/// Each pointer that it passes to the system is to an array or a string that outlives the call.
final class PrivateFile: Sendable {
    private let path: String
    private let descriptor: Int32
    private let suffix: String

    /// Makes the file if there is none. With a `suffix`, it has that after its path until `takePlace` is called.
    init(_ path: String, suffix: String = "") throws(ListFailure) {
        (self.path, self.suffix) = (path, suffix)
        descriptor = open(path + suffix, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
        try check(descriptor >= 0 && fchmod(descriptor, 0o600) == 0, "opened")
    }

    deinit {
        // A process that is being spawned shares the lock until it starts.
        flock(descriptor, LOCK_UN)
        close(descriptor)
    }

    /// Returns `false` if it is locked already, by any process. The lock ends with this object, or its process.
    func lock() throws(ListFailure) -> Bool {
        guard flock(descriptor, LOCK_EX | LOCK_NB) != 0 else { return true }
        try check(errno == EWOULDBLOCK, "locked")
        return false
    }

    func write(_ bytes: [UInt8], at offset: Int) throws(ListFailure) {
        var rest = bytes[...]
        while !rest.isEmpty {
            let start = off_t(offset + rest.startIndex)
            let count = rest.withUnsafeBytes { pwrite(descriptor, $0.baseAddress, $0.count, start) }
            try check(count > 0 || errno == EINTR, "written")
            rest.removeFirst(max(count, 0))
        }
        try check(flush(), "written")
    }

    /// Writes at the end, all or nothing. Returns where the bytes start.
    @discardableResult
    func append(_ bytes: [UInt8]) throws(ListFailure) -> Int {
        let end = Int(lseek(descriptor, 0, SEEK_END))
        try check(end >= 0, "written")
        do {
            try write(bytes, at: end)
        } catch {
            try? truncate(to: end)
            throw error
        }
        return end
    }

    func truncate(to size: Int) throws(ListFailure) {
        try check(ftruncate(descriptor, off_t(size)) == 0 && flush(), "written")
    }

    /// Replaces the file at its path in one step.
    func takePlace() throws(ListFailure) {
        try check(rename(path + suffix, path) == 0, "replaced")
    }

    static func remove(_ path: String) throws(ListFailure) {
        if unlink(path) != 0, errno != ENOENT { throw failure("removed", path) }
    }

    /// Makes the names in a folder last, on the file systems that need and allow that.
    static func syncFolder(_ path: String) {
        let folder = open(path, O_RDONLY | O_CLOEXEC)
        guard folder >= 0 else { return }
        fsync(folder)
        close(folder)
    }

    private func flush() -> Bool {
        // There, `fsync` leaves the bytes in the drive's own cache. Some file systems have only that.
        #if canImport(Darwin)
        if fcntl(descriptor, F_FULLFSYNC) == 0 { return true }
        #endif
        return fsync(descriptor) == 0
    }

    private func check(_ succeeded: Bool, _ verb: String) throws(ListFailure) {
        if !succeeded { throw Self.failure(verb, path) }
    }

    private static func failure(_ verb: String, _ path: String) -> ListFailure {
        let cause = POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO)
        return ListFailure(cause, message: "The file \(path) could not be \(verb): \(ListFailure(cause).message)")
    }
}
