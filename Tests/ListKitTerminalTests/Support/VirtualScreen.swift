/// A small terminal that shares no code with the painter. Every character takes one cell.
struct VirtualScreen {
    private var cells: [[Character]]
    private var pending: String?
    private var undecoded: [UInt8] = []
    private(set) var row = 0
    private var column = 0
    private(set) var scrolledOff: [String] = []
    /// The private modes that are on. The cursor (25) and wrapping (7) start so.
    private(set) var modes: Set<Int> = [7, 25]

    init(rows: Int) {
        cells = Array(repeating: [], count: rows)
    }

    /// The lines down to the last one with text.
    var lines: [String] {
        let all = cells.map { String($0.reversed().drop { $0 == " " }.reversed()) }
        return all.reversed().drop { $0.isEmpty }.reversed()
    }

    mutating func feed(_ bytes: [UInt8]) {
        undecoded += bytes
        guard let text = String(validating: undecoded, as: UTF8.self) else { return }
        undecoded = []
        for scalar in text.unicodeScalars { take(Character(scalar)) }
    }

    private mutating func take(_ character: Character) {
        if let sequence = pending {
            pending = character.isLetter ? nil : sequence + String(character)
            if character.isLetter { obey(character, Int(sequence.filter(\.isNumber))) }
        } else if character == "\u{1B}" {
            pending = ""
        } else if character == "\r" {
            column = 0
        } else if character == "\n", row == cells.count - 1 {
            scrolledOff.append(String(cells.removeFirst()))
            cells.append([])
        } else if character == "\n" {
            row += 1
        } else {
            while cells[row].count <= column { cells[row].append(" ") }
            cells[row][column] = character
            column += 1
        }
    }

    private mutating func obey(_ command: Character, _ number: Int?) {
        switch command {
        case "A": row = max(0, row - (number ?? 1))
        case "H":
            row = 0
            column = 0
        case "h": modes.insert(number ?? 0)
        case "l": modes.remove(number ?? 0)
        case "K": cells[row] = Array(cells[row].prefix(column))
        case "J":
            obey("K", nil)
            for below in cells.indices.dropFirst(row + 1) { cells[below] = [] }
        default: break
        }
    }
}
