#if canImport(Darwin)
import Darwin
#elseif canImport(Glibc)
@preconcurrency import Glibc
#elseif canImport(Musl)
@preconcurrency import Musl
#endif

/// The system calls on a file descriptor, made safe from interruption and short writes.
// Safe: every pointer below is to a local buffer, and is used only during the call that it is passed to.
struct Descriptor: Hashable, Sendable {
    let number: Int32

    var isTerminal: Bool { isatty(number) == 1 }

    /// The size that the terminal reports, which is 0 by 0 when it has none.
    var reportedSize: ScreenSize {
        var size = winsize()
        _ = ioctl(number, .init(TIOCGWINSZ), &size)
        return ScreenSize(columns: Int(size.ws_col), rows: Int(size.ws_row))
    }

    /// Writes all of `bytes`. Returns false when nobody reads them any more.
    func send(_ bytes: [UInt8]) throws(TerminalError) -> Bool {
        // What `print` has buffered came first. The C library locks the stream for this call.
        if number == STDOUT_FILENO { fflush(stdout) }
        var offset = 0
        while offset < bytes.count {
            let count = bytes[offset...].withUnsafeBytes { write(number, $0.baseAddress, $0.count) }
            if count >= 0 {
                offset += count
            } else if errno == EPIPE {
                return false
            } else if errno == EAGAIN {
                // Another process that shares the descriptor has made it non-blocking.
                _ = Descriptor.wait(for: [self], toWrite: true, timeout: nil)
            } else if errno != EINTR {
                throw TerminalError(.system, failing: "cannot write the output")
            }
        }
        return true
    }

    /// Reads what has arrived, or returns nil at the end of the input or when the device has gone.
    func readSome() -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: 4096)
        let count = read(number, &bytes, bytes.count)
        if count > 0 { return Array(bytes[..<count]) }
        return count < 0 && (errno == EINTR || errno == EAGAIN) ? [] : nil
    }

    /// Sleeps until some of `descriptors` are ready, a signal arrives or the time is up, and returns the ready ones.
    ///
    /// It uses `select` because `poll` does not work on `/dev/tty` on macOS.
    static func wait(for descriptors: [Descriptor], toWrite: Bool = false, timeout: Duration?) -> [Descriptor] {
        let limit = (descriptors.map(\.number).max() ?? 0) + 1
        // Swift does not import FD_SET. On little-endian systems the set is a plain bitmap.
        var bits = [UInt64](repeating: 0, count: max(MemoryLayout<fd_set>.size / 8, Int(limit) / 64 + 1))
        for descriptor in descriptors { bits[Int(descriptor.number) / 64] |= 1 << (descriptor.number % 64) }
        let parts = max(.zero, timeout ?? .zero).components
        var time = timeval(tv_sec: .init(parts.seconds), tv_usec: .init(parts.attoseconds / 1_000_000_000_000))
        let count = bits.withUnsafeMutableBytes { buffer in
            let set = buffer.bindMemory(to: fd_set.self).baseAddress
            return withUnsafeMutablePointer(to: &time) { time in
                select(limit, toWrite ? nil : set, toWrite ? set : nil, nil, timeout == nil ? nil : time)
            }
        }
        // After a real error the caller's next read or write reports it, where waiting again would spin.
        guard count >= 0 else { return errno == EINTR ? [] : descriptors }
        return descriptors.filter { bits[Int($0.number) / 64] & (1 << ($0.number % 64)) != 0 }
    }
}

extension TerminalError {
    /// Names what was tried and the reason in `errno`.
    init(_ code: Code, failing attempt: String, number: Int32 = errno) {
        // Safe: the message is copied at once.
        self.init(code: code, description: "\(attempt): \(String(cString: strerror(number)))")
    }
}

extension TerminalEnvironment {
    /// What this process's environment says.
    static var current: TerminalEnvironment {
        // Safe: the value is copied at once.
        TerminalEnvironment { name in getenv(name).map { String(cString: $0) } }
    }
}
