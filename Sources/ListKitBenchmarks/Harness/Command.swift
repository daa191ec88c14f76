#if canImport(Darwin)
import Darwin
#else
import Glibc
#endif

/// Another program, timed from its start to its end.
struct Command {
    let arguments: [String]
    /// The file that is its standard input.
    var input: String = "/dev/null"

    init(_ arguments: String..., input: String = "/dev/null") {
        self.arguments = arguments
        self.input = input
    }

    /// Whether the program is on the `PATH`.
    static func exists(_ program: String) -> Bool {
        Command("sh", "-c", "command -v \(program)").run(into: "/dev/null")
    }

    /// Runs it with its standard output in a file, and returns whether it succeeded.
    func run(into output: String) -> Bool {
        #if canImport(Darwin)
        var actions: posix_spawn_file_actions_t?
        #else
        var actions = posix_spawn_file_actions_t()
        #endif
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_addopen(&actions, 0, input, O_RDONLY, 0)
        posix_spawn_file_actions_addopen(&actions, 1, output, O_WRONLY | O_CREAT | O_TRUNC, 0o600)
        // Safe: the copies outlive the call, and each is freed once.
        let words = arguments.map { strdup($0) }
        defer { for word in words { free(word) } }
        var id: pid_t = 0
        var status: Int32 = -1
        guard posix_spawnp(&id, arguments[0], &actions, nil, words + [nil], environ) == 0 else { return false }
        return waitpid(id, &status, 0) == id && status == 0
    }
}

/// A temporary folder, removed with all that is in it when this is released.
final class ScratchFolder {
    let path: String

    init() {
        path = (getenv("TMPDIR").map { String(cString: $0) } ?? "/tmp") + "/listkit-benchmark-\(getpid())"
        check(mkdir(path, 0o700) == 0, "\(path) could not be made")
    }

    deinit {
        _ = Command("rm", "-r", path).run(into: "/dev/null")
    }

    /// Writes a file, and returns its path.
    func write(_ name: String, lines: some Sequence<String>) -> String {
        let file = "\(path)/\(name)"
        let stream = fopen(file, "w")
        check(stream != nil, "\(file) could not be made")
        for line in lines { fputs(line + "\n", stream) }
        check(stream.map(fclose) == 0, "\(file) could not be written")
        return file
    }

    /// What a shell script prints, less its last newline. It is for short answers.
    func answer(of script: String) -> String {
        let file = "\(path)/answer"
        check(Command("sh", "-c", script).run(into: file), "\(script) failed")
        let descriptor = open(file, O_RDONLY)
        defer { close(descriptor) }
        var text = [UInt8](repeating: 0, count: 4096)
        let length = read(descriptor, &text, 4096)
        return String(decoding: text[..<max(length - 1, 0)], as: UTF8.self)
    }
}
