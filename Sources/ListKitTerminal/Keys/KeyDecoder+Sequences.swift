extension TerminalKey {
    /// The key that sends one ASCII byte.
    init(ascii byte: UInt8) {
        switch byte {
        case 0x00: self = .control(.space)
        case 0x08, 0x7F: self = .backspace
        case 0x09: self = .tab
        case 0x0A, 0x0D: self = .enter
        case ..<0x20: self = .control(TerminalKey(Character(Unicode.Scalar(byte + 0x40))))
        default: self.init(Character(Unicode.Scalar(byte)))
        }
    }

    /// The keys of `ESC [ letter` and `ESC O letter`.
    fileprivate static let byLetter: [Unicode.Scalar: TerminalKey] = [
        "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .shift(.tab),
        "P": .function(1), "Q": .function(2), "R": .function(3), "S": .function(4),
    ]

    /// The keys of `ESC [ number ~`. Terminals disagree about Home and End.
    fileprivate static func numbered(_ number: Int) -> TerminalKey? {
        switch number {
        case 1, 7: .home
        case 3: .delete
        case 4, 8: .end
        case 5: .pageUp
        case 6: .pageDown
        case 11...15: .function(number - 10)
        case 17...21: .function(number - 11)
        case 23...24: .function(number - 12)
        default: nil
        }
    }
}

extension InputEvent {
    /// The meaning of a whole control sequence, if it has one here.
    init?(parameters: String, final: Unicode.Scalar) {
        let isMouse = parameters.hasPrefix("<")
        let fields = parameters.dropFirst(isMouse ? 1 : 0).split(separator: ";")
        let numbers = fields.compactMap { UInt16($0).map(Int.init) }
        guard numbers.count == fields.count else { return nil }
        if isMouse {
            guard final == "M", numbers.count == 3 else { return nil }
            self.init(mouseButton: numbers[0], line: numbers[2])
        } else if final == "R", numbers.count == 2 {
            self = .cursor(row: numbers[0] - 1)
        } else {
            let key =
                final == "~" ? numbers.first.flatMap(TerminalKey.numbered) : TerminalKey.byLetter[final]
            guard let key, numbers.count <= 2 else { return nil }
            let modifiers = numbers.count == 2 ? max(0, numbers[1] - 1) & 7 : 0
            self = .key(key.adding(TerminalKey.Modifiers(rawValue: modifiers)))
        }
    }

    /// A press of the left button or a turn of the wheel, on a line counted from 1.
    init?(mouseButton: Int, line: Int) {
        let modifierBits = 0b11100
        switch mouseButton & ~modifierBits {
        case 0 where line > 0: self = .click(row: line - 1)
        case 64: self = .wheel(rows: -3)
        case 65: self = .wheel(rows: 3)
        default: return nil
        }
    }
}
