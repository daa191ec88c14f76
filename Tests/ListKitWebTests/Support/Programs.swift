import Foundation
import Testing

/// The outside programs that some tests drive, and the files that they need.
enum Programs {
    static let tests = URL(fileURLWithPath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
    static let formats = tests.deletingLastPathComponent().deletingLastPathComponent()
        .appendingPathComponent("Sources/ListKit/ListKit.docc/Formats.md")

    static let python = ["python3", "/usr/bin/python3"].first { succeeds($0, "-c", "import jsonpatch, jsonschema") }
    static let hasCurl = succeeds("curl", "--version")
    static let hasChromium = succeeds("sh", "-c", "command -v chromium")

    /// Starts a program, with both of its output streams going to the handle returned.
    static func start(_ command: [String]) throws -> (process: Process, output: FileHandle) {
        let process = Process()
        let pipe = Pipe()
        process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
        process.arguments = command
        process.standardInput = FileHandle.nullDevice
        process.standardOutput = pipe
        process.standardError = pipe
        try process.run()
        return (process, pipe.fileHandleForReading)
    }

    /// Returns what a program printed.
    static func run(_ command: [String]) async throws -> String {
        try await onOwnThread { try finish(command).output }
    }

    /// Tasks share a few threads, and other suites would stall while one of those was blocked.
    static func onOwnThread<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
        try await withCheckedThrowingContinuation { continuation in
            Thread.detachNewThread { continuation.resume(with: Result(catching: work)) }
        }
    }

    private static func finish(_ command: [String]) throws -> (status: Int32, output: String) {
        let (process, output) = try start(command)
        let data = try output.readToEnd() ?? Data()
        process.waitUntilExit()
        return (process.terminationStatus, String(decoding: data, as: UTF8.self))
    }

    /// Runs one of our Python scripts. Its first argument is a file that holds `input`.
    static func script(_ name: String, input: String, _ arguments: String...) async throws -> String {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        try Data(input.utf8).write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }
        let script = tests.appendingPathComponent("Scripts/\(name).py").path
        return try await run([try #require(python), script, file.path] + arguments)
    }

    /// Has `jsonpatch` and `jsonschema` read an event stream; see the script for what it prints.
    static func replay(_ stream: String) async throws -> String {
        try await script("replay", input: stream, formats.path)
    }

    private static func succeeds(_ command: String...) -> Bool {
        (try? finish(command).status) == 0
    }
}

extension Trait where Self == ConditionTrait {
    static var needsPython: Self { .enabled(if: Programs.python != nil, "needs Python's jsonpatch and jsonschema") }
    static var needsCurl: Self { .enabled(if: Programs.hasCurl, "needs curl") }
    static var needsChromium: Self { .enabled(if: Programs.hasChromium, "needs chromium") }
}
