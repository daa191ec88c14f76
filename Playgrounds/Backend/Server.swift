import Foundation

/// Just enough HTTP for this example: loopback only, one request for each connection, and no TLS or time-outs.
/// A real backend uses Vapor, Hummingbird or the like.
struct Server {
    let port: UInt16
    private let listener: Int32

    /// Listens on 127.0.0.1. Port 0 means any free one.
    init(port: UInt16) throws {
        #if canImport(Glibc)
        listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
        #else
        listener = socket(AF_INET, SOCK_STREAM, 0)
        #endif
        var reuse: Int32 = 1
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &reuse, socklen_t(MemoryLayout<Int32>.size))
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = port.bigEndian
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        // Safe: the socket calls take any kind of address as a `sockaddr`, with its true size.
        let isListening = withUnsafeMutablePointer(to: &address) { [listener] pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(listener, $0, size) == 0 && listen(listener, SOMAXCONN) == 0
                    && getsockname(listener, $0, &size) == 0
            }
        }
        guard isListening else { throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
        self.port = UInt16(bigEndian: address.sin_port)
    }

    /// Answers requests until the process ends.
    func run(_ answer: @escaping @Sendable (Request, Connection) async -> Void) -> Never {
        // A write to a client that has gone should fail, not end the process.
        signal(SIGPIPE, SIG_IGN)
        while true {
            let descriptor = accept(listener, nil, nil)
            guard descriptor >= 0 else { continue }
            let connection = Connection(descriptor)
            Task {
                guard let request = await connection.readRequest() else {
                    return await connection.send(status: 400, body: "That is not a request that this example reads.\n")
                }
                await answer(request, connection)
            }
        }
    }
}

struct Request: Sendable {
    let method: String
    let path: [Substring]
    let query: String?
    /// By their names in lower case.
    let headers: [String: String]
    var body: Data
}

/// One client. Its calls block, so it runs on a queue of its own and not on the threads that tasks share.
actor Connection {
    private static let sizeLimit: Int = 1 << 20

    private nonisolated let queue: BlockingQueue = BlockingQueue()
    private let socket: FileHandle

    // Safe: the actor owns the queue, so it outlives every job.
    nonisolated var unownedExecutor: UnownedSerialExecutor { queue.asUnownedSerialExecutor() }

    init(_ descriptor: Int32) {
        socket = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
    }

    func readRequest() -> Request? {
        var received = Data()
        let blankLine = Data("\r\n\r\n".utf8)
        while received.range(of: blankLine) == nil, receive(into: &received) {}
        guard let gap = received.range(of: blankLine) else { return nil }

        let lines = String(decoding: received[..<gap.lowerBound], as: UTF8.self).split(separator: "\r\n")
        let words = lines.first?.split(separator: " ") ?? []
        guard words.count == 3 else { return nil }
        let target = words[1].split(separator: "?", maxSplits: 1, omittingEmptySubsequences: false)
        var headers: [String: String] = [:]
        for parts in lines.dropFirst().map({ $0.split(separator: ":", maxSplits: 1) }) where parts.count == 2 {
            headers[parts[0].lowercased()] = parts[1].trimmingCharacters(in: .whitespaces)
        }
        let length = headers["content-length"].flatMap { Int($0) } ?? 0

        var request = Request(
            method: String(words[0]), path: target[0].split(separator: "/"),
            query: target.dropFirst().first.map(String.init), headers: headers, body: Data(received[gap.upperBound...]))
        while request.body.count < length, receive(into: &request.body) {}
        return request.body.count == length ? request : nil
    }

    /// Sends the start of a response. The body ends when the connection does, so `write` can add to it.
    func send(status: Int, headers: [String: String] = ["Content-Type": "text/plain"], body: String = "") {
        let fields = headers.map { "\($0): \($1)\r\n" }.joined()
        _ = write("HTTP/1.1 \(status) \r\nConnection: close\r\n\(fields)\r\n\(body)")
    }

    /// Returns whether the client is still there.
    func write(_ text: String) -> Bool {
        (try? socket.write(contentsOf: Data(text.utf8))) != nil
    }

    private func receive(into data: inout Data) -> Bool {
        var buffer = [UInt8](repeating: 0, count: 16_384)
        let count = read(socket.fileDescriptor, &buffer, buffer.count)
        data += buffer.prefix(max(0, count))
        return count > 0 && data.count <= Connection.sizeLimit
    }
}

private final class BlockingQueue: SerialExecutor {
    private let queue: DispatchQueue = DispatchQueue(label: "connection")

    func enqueue(_ job: UnownedJob) {
        queue.async { job.runSynchronously(on: self.asUnownedSerialExecutor()) }
    }
}
