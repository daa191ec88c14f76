import Foundation
import Testing

/// A script running in a real terminal: a tmux server of its own, inside a workspace.
final class Terminal {
    let workspace: Workspace
    private let tmux: String = "tmux -u -L listview -f /dev/null"

    /// Starts `script`. Its status and the terminal's modes before and after it are kept for ``finish()``.
    init(setup: String = "", _ script: String) throws {
        workspace = try Workspace(setup)
        let whole = """
            trap : INT; stty -g >before
            \(script)
            echo $? >status; stty -g >after; \(tmux) wait-for -S done; cat
            """
        try whole.write(toFile: workspace.root.path + "/script", atomically: false, encoding: .utf8)
        try #require(try workspace.run("\(tmux) new-session -d -x 60 -y 12 'sh ../script'").status == 0)
    }

    deinit {
        _ = try? workspace.run("\(tmux) kill-server")
    }

    var screen: String { (try? workspace.run("\(tmux) capture-pane -p").output) ?? "" }

    func press(_ keys: String) throws {
        try workspace.run("\(tmux) send-keys \(keys)")
    }

    /// Waits until a line of the screen matches a regular expression.
    func wait(for pattern: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
        let isShown = try workspace.eventually("\(tmux) capture-pane -p | grep -q -e '\(pattern)'")
        try #require(isShown, "no '\(pattern)' in\n\(screen)", sourceLocation: sourceLocation)
    }

    /// Waits for the script to end, checks that the terminal is as it was, and returns the script's status.
    func finish(sourceLocation: SourceLocation = #_sourceLocation) throws -> Int? {
        try #require(try workspace.run("\(tmux) wait-for done").status == 0, sourceLocation: sourceLocation)
        #expect(workspace.read("after") == workspace.read("before"), sourceLocation: sourceLocation)
        let modes = try workspace.run("\(tmux) display -p '#{alternate_on} #{cursor_flag} #{mouse_any_flag}'").output
        #expect(modes == "0 1 0\n", sourceLocation: sourceLocation)
        return Int(workspace.read("status").dropLast())
    }
}
