/// The difference between two texts, line by line, for a person to read.
struct LineDiff {
    /// Unchanged lines kept on each side of a change.
    private static let context: Int = 3
    /// Past this many differing lines, the search for the shortest diff, which is quadratic, is not worth its time.
    private static let searchLimit: Int = 4_000
    private static let lineLimit: Int = 200

    private var marked: [(mark: Character, text: String)] = []

    init(expected: [String], actual: [String]) {
        let head = zip(expected, actual).prefix { $0 == $1 }.count
        let tail = zip(expected[head...].reversed(), actual[head...].reversed()).prefix { $0 == $1 }.count
        let old = Array(expected[head..<expected.count - tail])
        let new = Array(actual[head..<actual.count - tail])
        marked = expected.prefix(head).map { (" ", $0) }
        if old.count + new.count > Self.searchLimit {
            marked += old.map { ("-", $0) } + new.map { ("+", $0) }
        } else {
            align(old, new)
        }
        marked += expected.suffix(tail).map { (" ", $0) }
    }

    /// `-` marks a line that was expected and is missing, `+` one that came instead.
    var lines: [String] {
        var isShown = Array(repeating: false, count: marked.count)
        for index in marked.indices where marked[index].mark != " " {
            for near in max(0, index - Self.context)...min(marked.count - 1, index + Self.context) {
                isShown[near] = true
            }
        }
        var result: [String] = []
        var index = 0
        while index < marked.count, result.count < Self.lineLimit {
            let hidden = isShown[index...].prefix { !$0 }.count
            result.append(hidden > 1 ? "  ... \(hidden) lines the same" : Self.show(marked[index]))
            index += max(1, hidden)
        }
        if index < marked.count { result.append("  ... \(counted(marked.count - index, "more line"))") }
        return result
    }

    /// Blanks at the end of a changed line are marked, since they may be the whole difference.
    private static func show(_ line: (mark: Character, text: String)) -> String {
        let hidesEnd = line.mark != " " && line.text.last?.isWhitespace == true
        return "\(line.mark) \(line.text)\(hidesEnd ? "¬" : "")"
    }

    private mutating func align(_ old: [String], _ new: [String]) {
        var removed: Set<Int> = []
        var inserted: Set<Int> = []
        for change in new.difference(from: old) {
            switch change {
            case .remove(let offset, _, _): removed.insert(offset)
            case .insert(let offset, _, _): inserted.insert(offset)
            }
        }
        var oldIndex = 0
        var newIndex = 0
        while oldIndex < old.count || newIndex < new.count {
            let mark: Character = removed.contains(oldIndex) ? "-" : inserted.contains(newIndex) ? "+" : " "
            marked.append((mark, mark == "+" ? new[newIndex] : old[oldIndex]))
            if mark != "+" { oldIndex += 1 }
            if mark != "-" { newIndex += 1 }
        }
    }
}

extension ListTestFailure {
    static func mismatch(
        _ subject: String, expected: [String], actual: [String], remedy: String? = nil, file: StaticString, line: UInt
    ) -> ListTestFailure {
        let heading = "\(subject) not as expected (- expected, + actual):"
        let diff = LineDiff(expected: expected, actual: actual).lines.indented
        return ListTestFailure([heading] + diff + (remedy.map { [$0] } ?? []), file: file, line: line)
    }
}
