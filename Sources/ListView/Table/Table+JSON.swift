extension Table {
    /// A record as one line of JSON: its chosen fields, or all of it. What was JSON stays as it was written.
    func json(of entry: Entry, isWhole: Bool) -> [UInt8] {
        if isWhole, isFromJSON, let whole = entry.bytes(in: Cell.whole) { return whole }
        let members = (isWhole ? Array(columns.indices) : chosen).map { index in
            let value = entry.withCell(index) { cell, form in
                form == .text
                    ? (isFromJSON ? nil : number(cell, in: index)) ?? JSONText.quoted(cell)
                    : form == .json ? Array(cell) : nil
            }
            return Array(titles[index].utf8).withBytes(JSONText.quoted) + [UInt8(ascii: ":")]
                + (value ?? Array("null".utf8))
        }
        return [UInt8(ascii: "{")] + members.joined(separator: [.comma]) + [UInt8(ascii: "}")]
    }

    private func number(_ cell: Bytes, in index: Int) -> [UInt8]? {
        let text: String
        switch columns[index].kind {
        case .integer: text = cell.text
        case .number(let mark, _, _): text = Numeral.plain(cell, mark: mark.byte)
        case .text, .date: return nil
        }
        // JSON takes no `+5`, `.5` or `5.`, and has no infinity.
        let digits = Array(text.utf8)
        if digits.withBytes(JSONScanner.isNumber) { return digits }
        return Double(text).flatMap { $0.isFinite ? Array($0.description.utf8) : nil }
    }
}
