import Foundation

/// Another program with its arguments, as tests and the benchmark run it.
package struct Program: Sendable {
    package let arguments: [String]
    private let input: String

    /// - Parameter input: The file that is its standard input.
    package init(_ arguments: [String], input: String = "/dev/null") {
        self.arguments = arguments
        self.input = input
    }

    /// The file that runs under this name: the name itself if it is a path, else the first on the `PATH`.
    package static func path(of name: String) -> String? {
        let folders = (ProcessInfo.processInfo.environment["PATH"] ?? "").split(separator: ":")
        let candidates = name.contains("/") ? [name] : folders.map { "\($0)/\(name)" }
        return candidates.first(where: FileManager.default.isExecutableFile)
    }

    package static func exists(_ name: String) -> Bool { path(of: name) != nil }

    /// Starts it, with both of its output streams going to the handle returned.
    package func start() throws -> (process: Process, output: FileHandle) {
        let pipe = Pipe()
        let process = try makeProcess()
        process.standardOutput = pipe
        process.standardError = pipe
        try process.run()
        return (process, pipe.fileHandleForReading)
    }

    /// What it printed. It waits on a thread of its own.
    package func output() async throws -> String {
        try await onOwnThread { String(decoding: try start().output.readToEnd() ?? Data(), as: UTF8.self) }
    }

    /// Runs it to its end with its standard output in a file, and returns whether it succeeded.
    package func succeeds(writingTo file: String = "/dev/null") -> Bool {
        // `waitUntilExit` polls, which would add to the time that the benchmark measures.
        let ended = DispatchSemaphore(value: 0)
        guard let process = try? makeProcess(), (try? Data().write(to: URL(fileURLWithPath: file))) != nil else {
            return false
        }
        process.standardOutput = FileHandle(forWritingAtPath: file)
        process.standardError = FileHandle.nullDevice
        process.terminationHandler = { _ in ended.signal() }
        guard (try? process.run()) != nil else { return false }
        ended.wait()
        return process.terminationStatus == 0
    }

    private func makeProcess() throws -> Process {
        let process = Process()
        process.executableURL = URL(fileURLWithPath: Self.path(of: arguments[0]) ?? arguments[0])
        process.arguments = Array(arguments.dropFirst())
        process.standardInput = try FileHandle(forReadingFrom: URL(fileURLWithPath: input))
        return process
    }
}
