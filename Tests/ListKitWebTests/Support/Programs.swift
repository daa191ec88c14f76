import Foundation
import ListKitWeb
import TestSupport
import Testing

/// The outside programs that some tests drive, and the files that they need.
enum Programs {
    static let tests = URL(fileURLWithPath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
    static let formats = tests.deletingLastPathComponent().deletingLastPathComponent()
        .appendingPathComponent("Sources/ListKit/ListKit.docc/Formats.md")

    static let python = ["python3", "/usr/bin/python3"].first {
        Program([$0, "-c", "import jsonpatch, jsonschema"]).succeeds()
    }

    /// Runs one of our Python scripts. Its first argument is a file that holds `input`.
    static func script(_ name: String, input: String, _ arguments: String...) async throws -> String {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        try Data(input.utf8).write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }
        let script = tests.appendingPathComponent("Scripts/\(name).py").path
        return try await Program([try #require(python), script, file.path] + arguments).output()
    }

    /// Has `jsonpatch` and `jsonschema` read an event stream; see the script for what it prints.
    static func replay(_ stream: String) async throws -> String {
        try await script("replay", input: stream, ListScreen.jsonSchema)
    }
}

extension Trait where Self == ConditionTrait {
    static var needsPython: Self { .enabled(if: Programs.python != nil, "needs Python's jsonpatch and jsonschema") }
    static var needsCurl: Self { .enabled(if: Program.exists("curl"), "needs curl") }
    static var needsChromium: Self { .enabled(if: Program.exists("chromium"), "needs chromium") }
}
