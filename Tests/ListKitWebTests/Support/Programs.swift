import Foundation
import Testing

/// The outside programs that some tests drive, and the files that they need.
enum Programs {
    static let tests = URL(fileURLWithPath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
    static let root = tests.deletingLastPathComponent().deletingLastPathComponent()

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

    static func run(_ command: [String]) throws -> (status: Int32, output: String) {
        let (process, output) = try start(command)
        let data = try output.readToEnd() ?? Data()
        process.waitUntilExit()
        return (process.terminationStatus, String(decoding: data, as: UTF8.self))
    }

    /// Runs one of our Python scripts. Its first argument is a file that holds `input`.
    static func script(_ name: String, input: String, _ arguments: String...) throws -> String {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        try Data(input.utf8).write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }
        let script = tests.appendingPathComponent("Scripts/\(name).py").path
        return try run([try #require(python), script, file.path] + arguments).output
    }

    /// Has `jsonpatch` and `jsonschema` read an event stream; see the script for what it prints.
    static func replay(_ stream: String) throws -> String {
        try script("replay", input: stream, root.appendingPathComponent("Sources/ListKit/ListKit.docc/Formats.md").path)
    }

    private static func succeeds(_ command: String...) -> Bool {
        (try? run(command).status) == 0
    }
}

extension Trait where Self == ConditionTrait {
    static var needsPython: Self { .enabled(if: Programs.python != nil, "needs Python's jsonpatch and jsonschema") }
    static var needsCurl: Self { .enabled(if: Programs.hasCurl, "needs curl") }
    static var needsChromium: Self { .enabled(if: Programs.hasChromium, "needs chromium") }
}
