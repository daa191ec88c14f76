import Foundation
import TestSupport

/// A temporary folder, removed with all that is in it when this is released.
final class ScratchFolder {
    let path: String = FileManager.default.temporaryDirectory.path + "/listkit-benchmark-\(UUID())"

    init() {
        check(mkdir(path, 0o700) == 0, "\(path) could not be made")
    }

    deinit {
        try? FileManager.default.removeItem(atPath: path)
    }

    /// Writes a file, and returns its path.
    func write(_ name: String, lines: some Sequence<String>) -> String {
        let file = "\(path)/\(name)"
        let text = lines.map { $0 + "\n" }.joined()
        check(FileManager.default.createFile(atPath: file, contents: Data(text.utf8)), "\(file) could not be written")
        return file
    }

    /// What a shell script prints, less its last newline.
    func answer(of script: String) -> String {
        let file = "\(path)/answer"
        check(Program(["sh", "-c", script]).succeeds(writingTo: file), "\(script) failed")
        return String(decoding: (FileManager.default.contents(atPath: file) ?? Data()).dropLast(), as: UTF8.self)
    }
}
