import Foundation
import Testing

@testable import ListView

/// An empty folder in which shell scripts run with the built `listview` on their `PATH`.
final class Workspace {
    struct Result: Equatable {
        var output: String = ""
        var errors: String = ""
        var status: Int32 = 0
    }

    private static let products: URL = {
        let bundle = Bundle(for: Workspace.self).bundleURL
        return bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
    }()

    static let samples: String? = ProcessInfo.processInfo.environment["LISTKIT_SAMPLES"]

    /// Under `/tmp`, since the path of a socket must be short.
    let root: URL = URL(fileURLWithPath: "/tmp/listview-\(UUID().uuidString)")

    init(_ setup: String = "") throws {
        try FileManager.default.createDirectory(
            at: root.appendingPathComponent("work"), withIntermediateDirectories: true)
        if !setup.isEmpty { try #require(try run(setup) == Result()) }
    }

    deinit {
        _ = try? run("chmod -R u+rwx .; rm -rf ../work")
        try? FileManager.default.removeItem(at: root)
    }

    /// Runs a script with no input. A script that hangs is killed, and so fails its test.
    @discardableResult
    func run(_ script: String) throws -> Result {
        // Not `Process`, which waits for a daemon that the script leaves behind, such as the tmux server.
        let shell = try ChildProcess.spawnShell(
            Array(
                """
                unset COLUMNS LINES NO_COLOR TERM TMUX
                export PATH='\(Self.products.path)':"$PATH" LC_ALL=C.UTF-8 SHELL=/bin/sh TMUX_TMPDIR=\(root.path)
                cd \(root.path)/work && { \(script)
                } >../output 2>../errors
                """.utf8))
        let limit = DispatchWorkItem { kill(-shell, SIGKILL) }
        DispatchQueue(label: "limit").asyncAfter(deadline: .now() + 30, execute: limit)
        defer { limit.cancel() }
        var status: Int32 = 0
        while waitpid(shell, &status, 0) < 0, errno == EINTR {}
        let code = status & 0x7F == 0 ? status >> 8 : 128 + status & 0x7F
        return Result(output: read("../output"), errors: read("../errors"), status: code)
    }

    func read(_ name: String) -> String {
        String(decoding: FileManager.default.contents(atPath: "\(root.path)/work/\(name)") ?? Data(), as: UTF8.self)
    }

    /// Runs a check until it succeeds, for what another program offers no way to wait on. It gives up after 15 seconds.
    func eventually(_ check: String) throws -> Bool {
        try run("end=$(($(date +%s) + 15)); until \(check); do [ $(date +%s) -lt $end ] || exit 1; done").status == 0
    }

    /// Whether the process whose id is in a file comes to an end. One that nobody has collected yet has ended.
    func ends(processIn file: String) throws -> Bool {
        try eventually("[ -s \(file) ] && ! ps -o stat= -p $(cat \(file)) | grep -qv Z")
    }
}
