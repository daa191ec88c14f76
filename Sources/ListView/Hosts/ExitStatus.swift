import ListKit

/// What the process tells its caller.
enum ExitStatus: Int32 {
    case success = 0
    case empty = 1
    case error = 2
    case cancelled = 130

    init(showing snapshot: ListSnapshot, hasErrors: Bool) {
        self = hasErrors ? .error : snapshot.rows.isEmpty ? .empty : .success
    }

    func exit() -> Never {
        // Nothing is buffered, and a reader thread may still be running, so there is nothing for `exit` to tidy.
        _exit(rawValue)
    }
}
