import Foundation
import ListKitTesting

/// An HTTP server on 127.0.0.1 whose every answer is given by the test, so nothing depends on timing.
final class LoopbackServer: Sendable {
    struct Call: Sendable {
        let target: String
        fileprivate let socket: Int32

        func respond(_ status: Int = 200, headers: [String] = [], body: String) {
            let head = ["HTTP/1.1 \(status) Status", "Content-Length: \(body.utf8.count)", "Connection: close"]
            close(after: (head + headers + ["", body]).joined(separator: "\r\n"))
        }

        func close(after text: String = "") {
            // The client may have gone, and that must not raise SIGPIPE.
            _ = send(socket, text, text.utf8.count, Int32(MSG_NOSIGNAL))
            _ = Foundation.close(socket)
        }
    }

    struct Fault: Error {
        let cause: String
    }

    let port: UInt16
    private let listener: Int32
    private let calls = Monitor<[Call]>([])

    init() throws {
        #if canImport(Glibc)
        let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
        #else
        let listener = socket(AF_INET, SOCK_STREAM, 0)
        #endif
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        // Safe: the socket calls take any kind of address through this pointer type, along with its size.
        let isListening = withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(listener, $0, size) == 0 && listen(listener, 16) == 0 && getsockname(listener, $0, &size) == 0
            }
        }
        guard isListening else { throw Fault(cause: String(cString: strerror(errno))) }
        self.listener = listener
        port = UInt16(bigEndian: address.sin_port)
        Thread.detachNewThread { [calls] in
            while true {
                let socket = accept(listener, nil, nil)
                if socket < 0, errno == EINTR { continue }
                guard socket >= 0 else { break }
                guard let target = Self.readTarget(from: socket) else {
                    close(socket)
                    continue
                }
                calls.update { $0.append(Call(target: target, socket: socket)) }
            }
            close(listener)
        }
    }

    deinit {
        shutdown(listener, Int32(SHUT_RDWR))
        for call in calls.state { call.close() }
    }

    func nextCall() async throws -> Call {
        let call = await calls.wait(timeout: .seconds(900)) { $0.isEmpty ? nil : $0.removeFirst() }
        guard let call else { throw Fault(cause: "No request came.") }
        return call
    }

    private static func readTarget(from socket: Int32) -> String? {
        var head: [UInt8] = []
        var buffer = [UInt8](repeating: 0, count: 4_096)
        while !head.suffix(4).elementsEqual("\r\n\r\n".utf8) {
            let count = recv(socket, &buffer, buffer.count, 0)
            guard count > 0 else { return nil }
            head += buffer.prefix(count)
        }
        return String(decoding: head, as: UTF8.self).split(separator: " ").dropFirst().first.map(String.init)
    }
}
