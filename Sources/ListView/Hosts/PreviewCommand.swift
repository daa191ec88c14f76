import Dispatch
import ListKitTerminal

/// The `--preview` command. A row's path and fields reach it in variables, so that no shell reads them as code.
struct PreviewCommand: Sendable {
    private struct EnoughOutput: Error {}

    private static let outputLimit: Int = 1 << 20

    private let command: [UInt8]

    init(_ command: [UInt8]) {
        self.command = command
    }

    /// Shows the output as it grows, until the command ends, has printed enough, or the task is cancelled.
    func run(
        for path: [UInt8], field: (String) -> [UInt8]? = { _ in nil }, show: @escaping @Sendable (StyledText) -> Void
    ) async throws {
        try Task.checkCancellation()
        let (script, values) = script(path: path, field: field)
        guard !values.joined().contains(.nul) else {
            throw Problem("a command cannot be given a text that holds a NUL")
        }
        let command = try ShellCommand(script, arguments: values)
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                DispatchQueue(label: "listview.preview").async {
                    continuation.resume(with: Result { try Self.read(command, show: show) })
                }
            }
        } onCancel: {
            // Stopping waits a moment for the shell, and the keys must not.
            DispatchQueue(label: "listview.stopping").async { command.stop() }
        }
    }

    /// The command with a variable in place of `{}` and of each `{field}`, and the values that it takes as arguments.
    private func script(path: [UInt8], field: (String) -> [UInt8]?) -> (script: [UInt8], values: [[UInt8]]) {
        // Braces that name no field are the shell's own, or awk's.
        let names = Set(command.text.matches(of: /(?:^|[^$])\{([^{}]+)(?=\})/).map { String($0.1) }).sorted()
        let known = [("", path)] + names.compactMap { name in field(name).map { (name, $0) } }
        var (start, body) = ("", command)
        for (number, (name, _)) in known.enumerated() {
            let variable = number == 0 ? "LISTVIEW_PATH" : "LISTVIEW_FIELD_\(number)"
            // It is one word both inside double quotes and outside them, and for an inner shell, as in `sh -c 'cat {}'`.
            let reference = #"${\#(variable)+"$\#(variable)"}"#
            // Quotes around `{}` alone are a habit, and single ones would keep the variable from being read.
            body = body.replacing("'{\(name)}'".utf8, with: "{\(name)}".utf8).replacing(
                "{\(name)}".utf8, with: reference.utf8)
            start += "export \(variable)=\"$1\"; shift; "
        }
        return (start.utf8 + body, known.map(\.1))
    }

    private static func read(_ command: ShellCommand, show: (StyledText) -> Void) throws {
        var output: [UInt8] = []
        defer { command.stop() }
        do {
            let messages = try command.readAll { chunk in
                guard !chunk.isEmpty else { return }
                // All of it is read again for each piece, so a trickle is left to collect in between.
                if !output.isEmpty { usleep(30_000) }
                output += chunk
                show(StyledText(ansi: output.text))
                if output.count >= outputLimit { throw EnoughOutput() }
            }
            if !messages.isEmpty { show(StyledText(ansi: output.text + messages)) }
        } catch is EnoughOutput {}
    }
}
