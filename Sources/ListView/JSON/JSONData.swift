/// Shows any JSON whole: a row for each member and each element, named by its key or its index.
struct JSONData {
    /// An array or an object whose rows are being added.
    private struct Container {
        let id: Int?
        let end: Int
        /// `nil` in an object.
        var nextIndex: Int?
    }

    let limits: Limits
    private var rowCount: Int = 0

    init(limits: Limits) {
        self.limits = limits
    }

    /// With no name, a value has no row of its own, unless that would leave none.
    mutating func add(
        _ top: Int, of tape: JSONTape, named topName: String?, isQuoted: Bool = true, into rows: inout RowCollector
    ) throws {
        var open: [Container] = []
        var index = top
        var name = topName.map { Array($0.utf8) }
        while true {
            let value = tape[index]
            let isParent = Int(value.next) > index + 1
            let id = isParent && name == nil ? nil : rowCount
            if let id {
                guard id < limits.rows else { throw limits.rowsExceeded.at("line \(value.line)") }
                let text = isParent ? [] : Self.text(of: index, in: tape, isQuoted: isQuoted)
                let suffix = name == nil || isParent ? [] : ": ".utf8 + text
                ((name ?? []) + text).withBytes { rows.findings.checkEncoding(of: $0, at: "line \(value.line)") }
                (name ?? text).withBytes { rows.add(id: id, parent: open.last?.id, name: $0, value: suffix) }
                rowCount += 1
            }
            if isParent {
                open.append(Container(id: id, end: Int(value.next), nextIndex: value.kind == .array ? 0 : nil))
            }
            index += 1
            while open.last?.end == index { open.removeLast() }
            guard let container = open.last else { return }
            if let number = container.nextIndex {
                name = Array(String(number).utf8)
                open[open.count - 1].nextIndex = number + 1
            } else {
                let key = tape.content(of: index)
                name = key.isEmpty ? [.quote, .quote] : key
                index += 1
            }
        }
    }

    private static func text(of index: Int, in tape: JSONTape, isQuoted: Bool) -> [UInt8] {
        if tape[index].isContainer { return tape.compact(index, omitting: nil) }
        return tape[index].kind == .string && isQuoted
            ? [.quote] + tape.content(of: index) + [.quote] : tape.content(of: index)
    }
}
