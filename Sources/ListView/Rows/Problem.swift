/// Something that went wrong, worded for the person at the terminal.
struct Problem: Error, Equatable, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }

    static let noRecords: Problem = Problem(
        "these options need records: say how to read them with --from csv, tsv or json")

    /// The failure of the system call that has just returned.
    static func system(_ code: Int32 = errno) -> Problem {
        // Safe: `strerror` returns a terminated string, which is copied at once.
        Problem(String(cString: strerror(code)))
    }

    /// The same problem with its place in front: a file's name, or a line.
    func at(_ place: String) -> Problem {
        Problem("\(place): \(description)")
    }
}
