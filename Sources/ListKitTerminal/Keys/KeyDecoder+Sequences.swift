extension TerminalKey {
    /// The key that sends one ASCII byte.
    init(ascii byte: UInt8) {
        switch byte {
        case 0x00: self = .control(.space)
        case 0x08, 0x7F: self = .backspace
        case 0x09: self = .tab
        case 0x0D: self = .enter
        case ..<0x20: self = .control(TerminalKey(Character(Unicode.Scalar(byte + 0x40))))
        default: self.init(Character(Unicode.Scalar(byte)))
        }
    }

    /// The keys of `ESC [ letter` and `ESC O letter`.
    fileprivate static let byLetter: [Unicode.Scalar: TerminalKey] = [
        "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .shift(.tab),
        "P": .function(1), "Q": .function(2), "R": .function(3), "S": .function(4),
    ]

    /// What rxvt says with the last byte of a numbered key's sequence.
    fileprivate static let modifiersByFinal: [Unicode.Scalar: Modifiers] = [
        "~": [], "$": .shift, "^": .control, "@": [.control, .shift],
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
    init?(introducer: Unicode.Scalar, parameters: String, final: Unicode.Scalar) {
        let isMouse = parameters.hasPrefix("<")
        let fields = parameters.dropFirst(isMouse ? 1 : 0).split(separator: ";")
        let numbers = fields.compactMap { UInt16($0).map(Int.init) }
        guard numbers.count == fields.count else { return nil }
        if isMouse {
            guard final == "M", numbers.count == 3 else { return nil }
            self.init(mouse: numbers)
        } else if final == "R", numbers.count == 2 {
            self = .cursor(row: numbers[0] - 1)
        } else {
            guard let key = Self.key(introducer, number: numbers.first, final), numbers.count <= 2 else { return nil }
            let bits = numbers.count == 2 ? max(0, numbers[1] - 1) : 0
            // The fourth bit is Meta, which iTerm2 sends for Option.
            self = .key(key.adding(TerminalKey.Modifiers(rawValue: bits & 7)).adding(bits & 8 == 0 ? [] : .alt))
        }
    }

    private static func key(_ introducer: Unicode.Scalar, number: Int?, _ final: Unicode.Scalar) -> TerminalKey? {
        if let modifiers = TerminalKey.modifiersByFinal[final] {
            return number.flatMap(TerminalKey.numbered)?.adding(modifiers)
        }
        // The keypad's Enter.
        if introducer == "O", final == "M" { return .enter }
        guard ("a"..."d").contains(final) else { return TerminalKey.byLetter[final] }
        // An arrow of rxvt with Shift or Control. With a number, it is a terminal's reply.
        let arrows: [TerminalKey] = [.up, .down, .right, .left]
        return number == nil ? arrows[Int(final.value) - 0x61].adding(introducer == "O" ? .control : .shift) : nil
    }

    /// A press of the left button or a turn of the wheel, given as its button, column and line, counted from 1.
    init?(mouse report: [Int]) {
        let modifierBits = 0b11100
        let column = report[1] - 1
        let row = report[2] - 1
        switch report[0] & ~modifierBits {
        case 0 where row >= 0: self = .click(row: row, column: column)
        case 64: self = .wheel(rows: -3, row: row, column: column)
        case 65: self = .wheel(rows: 3, row: row, column: column)
        default: return nil
        }
    }
}
