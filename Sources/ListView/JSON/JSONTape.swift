/// The values of some JSON in one flat array, each followed by those inside it. An object holds a key and then its
/// value for each member. Nothing recurses, so depth costs no stack.
struct JSONTape {
    enum Kind: UInt8 {
        case object, array, string, number, boolean, null
    }

    struct Value {
        let kind: Kind
        var hasEscapes: Bool = false
        /// Its bytes in the text, with its quotes or brackets.
        let start: Int32
        var end: Int32
        /// The index after the last value inside it.
        var next: Int32
        let line: Int32

        var range: Range<Int> { Int(start)..<Int(end) }
        var isContainer: Bool { kind == .object || kind == .array }
    }

    /// Safe: a tape is used only within the call that lent its text.
    let text: Bytes
    let values: [Value]

    subscript(index: Int) -> Value { values[index] }

    /// The values straight inside one, or for `nil` the outermost. Those of an object are its keys, each of which has
    /// its value at the next index.
    func children(of parent: Int?) -> some Sequence<Int> {
        let end = parent.map { Int(values[$0].next) } ?? values.count
        let step = parent.map { values[$0].kind } == .object ? 1 : 0
        return sequence(state: (parent ?? -1) + 1) { index in
            guard index < end else { return nil }
            defer { index = Int(values[index + step].next) }
            return index
        }
    }

    func holdsOnly(_ kind: Kind, _ array: Int) -> Bool {
        values[array].kind == .array && children(of: array).allSatisfy { values[$0].kind == kind }
    }

    /// Lends what a string says, and for any other value its own text.
    func withContent<Result>(of index: Int, _ body: (Bytes) throws -> Result) rethrows -> Result {
        let value = values[index]
        guard value.kind == .string else { return try body(text.part(value.range)) }
        let inner = text.part(Int(value.start) + 1..<Int(value.end) - 1)
        return try value.hasEscapes ? JSONText.unescaped(inner).withBytes(body) : body(inner)
    }

    func content(of index: Int) -> [UInt8] { withContent(of: index) { Array($0) } }

    /// Follows keys and indices that are joined by dots as far as they lead. A key may hold dots itself.
    func follow(_ path: String, from top: Int) -> (index: Int, isFound: Bool) {
        var (index, rest) = (top, Array(path.utf8.drop { $0 == .dot })[...])
        while !rest.isEmpty, values[index].isContainer {
            let isObject = values[index].kind == .object
            let steps = children(of: index).enumerated().lazy.map { number, child in
                isObject ? (content(of: child), child + 1) : (Array(String(number).utf8), child)
            }
            let leading = steps.filter { [rest] name, _ in rest.elementsEqual(name) || rest.starts(with: name + [.dot])
            }
            guard let (name, child) = leading.max(by: { $0.0.count < $1.0.count }) else { break }
            (index, rest) = (child, rest.dropFirst(name.count + 1))
        }
        return (index, rest.isEmpty)
    }

    /// A value on one line with no blanks, less the member that has the value `omitted`.
    func compact(_ index: Int, omitting omitted: Int?) -> [UInt8] {
        let whole = values[index].range
        guard let omitted else { return JSONText.withoutBlanks(text.part(whole)) }
        var before = JSONText.withoutBlanks(text.part(whole.lowerBound..<Int(values[omitted - 1].start)))
        var after = JSONText.withoutBlanks(text.part(Int(values[omitted].end)..<whole.upperBound))
        if before.last == .comma { before.removeLast() } else if after.first == .comma { after.removeFirst() }
        return before + after
    }
}
