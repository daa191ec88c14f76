/// An open file or pipe, closed when the last reference goes.
final class OpenFile: Sendable {
    static let standardInput: OpenFile = OpenFile(STDIN_FILENO)
    /// Large enough to make system calls rare, and small enough to stay in the processor's cache.
    static let chunkSize: Int = 1 << 16

    let number: Int32

    init(_ number: Int32) {
        self.number = number
    }

    convenience init(reading path: [UInt8]) throws {
        let number = path.withCString { open($0, O_RDONLY | O_CLOEXEC | O_NOCTTY) }
        guard number >= 0 else { throw Problem.system() }
        self.init(number)
    }

    deinit {
        close(number)
    }

    /// A pipe that child processes do not inherit.
    static func makePipe() throws -> (reader: OpenFile, writer: OpenFile) {
        var ends: [Int32] = [-1, -1]
        guard pipe(&ends) == 0 else { throw Problem.system() }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        return (OpenFile(ends[0]), OpenFile(ends[1]))
    }

    /// Waits until one of the descriptors can be read, has ended or has failed, and says which.
    static func waitToRead(_ descriptors: [OpenFile?], milliseconds: Int32 = -1) -> [Bool] {
        var requests = descriptors.map { pollfd(fd: $0?.number ?? -1, events: Int16(POLLIN), revents: 0) }
        while poll(&requests, nfds_t(requests.count), milliseconds) < 0, errno == EINTR {}
        return requests.map { $0.revents != 0 }
    }

    /// What `fstat` says, or `nil` if the descriptor is not open.
    var status: stat? {
        var status = stat()
        return fstat(number, &status) == 0 ? status : nil
    }

    /// Waits for some bytes and returns how many were put in the buffer, which is 0 at the end.
    func read(into buffer: inout [UInt8]) throws -> Int {
        while true {
            let count = readSome(number, &buffer)
            if count >= 0 { return count }
            guard errno == EINTR || errno == EAGAIN else { throw Problem.system() }
            _ = Self.waitToRead([self])
        }
    }

    /// Passes on each piece as soon as it arrives, until the end.
    func readAll(_ receive: (Bytes) throws -> Void) throws {
        var buffer = [UInt8](repeating: 0, count: Self.chunkSize)
        while true {
            let count = try read(into: &buffer)
            guard count > 0 else { return }
            try buffer.withBytes { try receive($0.part(0..<count)) }
        }
    }
}

extension stat {
    func isType(_ type: mode_t) -> Bool { st_mode & S_IFMT == type }
}

private func readSome(_ number: Int32, _ buffer: inout [UInt8]) -> Int {
    let capacity = buffer.count
    return read(number, &buffer, capacity)
}
