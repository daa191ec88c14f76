/// Something that the terminal sent. Rows and columns count from 0 at the top left of the screen.
enum InputEvent: Hashable, Sendable {
    case key(TerminalKey)
    case paste(String)
    case click(row: Int, column: Int = 0)
    case wheel(rows: Int, row: Int = 0, column: Int = 0)
    /// The answer to a request for the cursor's position.
    case cursor(row: Int)
}

/// Turns a terminal's bytes into events.
///
/// It takes one byte at a time, so the result does not depend on how reads split the input. Unknown sequences are
/// dropped whole, and what it holds is bounded.
struct KeyDecoder: Sendable {
    private enum State {
        case ground
        /// Inside a UTF-8 sequence of `length` bytes.
        case scalar(length: Int, modifiers: TerminalKey.Modifiers)
        /// After one `ESC`, or after two, as some terminals start a sequence when Alt is held.
        case escape(isDouble: Bool)
        /// After `ESC [` or `ESC O`.
        case sequence(introducer: Unicode.Scalar, modifiers: TerminalKey.Modifiers)
        /// After `ESC [ [`, which starts F1 to F5 on the Linux console.
        case consoleFunction
        /// After `ESC [ M`, the mouse report of terminals that lack the SGR form.
        case legacyMouse
        /// Inside a reply such as an operating system command.
        case string
        /// Inside a bracketed paste, having seen `matched` bytes of its end.
        case paste(matched: Int, hasStalled: Bool = false)
    }

    /// The bytes of a paste that are kept. The rest is dropped.
    static let pasteLimit: Int = 4096
    private static let sequenceLimit: Int = 32
    private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)

    private var state: State = .ground
    private var held: [UInt8] = []
    private var events: [InputEvent] = []

    /// How long to wait for more bytes before calling `expire()`; nil when nothing is unfinished.
    var patience: Duration? {
        switch state {
        case .ground, .paste(_, hasStalled: true): nil
        // Only time tells the Escape key from the start of a sequence.
        case .escape: .milliseconds(100)
        default: .seconds(1)
        }
    }

    mutating func decode(_ bytes: some Sequence<UInt8>) -> [InputEvent] {
        for byte in bytes { take(byte) }
        defer { events = [] }
        return events
    }

    /// Stops waiting for the rest of what has begun. A paste goes on until its end mark, or until Ctrl-C now.
    mutating func expire() -> [InputEvent] {
        if case .paste(let matched, _) = state {
            state = .paste(matched: matched, hasStalled: true)
            return []
        }
        defer { begin(.ground) }
        guard case .escape(let isDouble) = state else { return [] }
        return Array(repeating: .key(.escape), count: isDouble ? 2 : 1)
    }

    private mutating func take(_ byte: UInt8) {
        switch state {
        case .ground: start(byte, modifiers: [])
        case .scalar(let length, let modifiers): continueScalar(byte, length: length, modifiers: modifiers)
        case .escape(let isDouble): continueEscape(byte, isDouble: isDouble)
        case .paste(_, hasStalled: true) where byte == 0x03: start(byte, modifiers: [])
        case .paste(let matched, _): continuePaste(byte, matched: matched)
        case .legacyMouse:
            held.append(byte)
            if held.count == 3 { finish(InputEvent(mouse: held.map { Int($0) - 32 })) }
        case .string where byte == 0x07: finish(nil)
        // A control character interrupts any sequence, so Ctrl-C always gets through.
        case _ where byte < 0x20: start(byte, modifiers: [])
        case .string: break
        case .sequence(let introducer, let modifiers): continueSequence(byte, after: introducer, modifiers: modifiers)
        case .consoleFunction: finish((0x41...0x45).contains(byte) ? .key(.function(Int(byte) - 0x40)) : nil)
        }
    }

    private mutating func start(_ byte: UInt8, modifiers: TerminalKey.Modifiers) {
        switch byte {
        case 0x1B: begin(.escape(isDouble: false))
        case 0..<0x80: finish(.key(TerminalKey(ascii: byte).adding(modifiers)))
        case 0xC2...0xF4:
            begin(.scalar(length: (~byte).leadingZeroBitCount, modifiers: modifiers))
            held.append(byte)
        default: finish(nil)
        }
    }

    private mutating func continueScalar(_ byte: UInt8, length: Int, modifiers: TerminalKey.Modifiers) {
        guard UTF8.isContinuation(byte) else { return start(byte, modifiers: []) }
        held.append(byte)
        guard held.count == length else { return }
        let character = String(validating: held, as: UTF8.self)?.first
        finish(character.map { .key(TerminalKey($0).adding(modifiers)) })
    }

    private mutating func continueEscape(_ byte: UInt8, isDouble: Bool) {
        let scalar = Unicode.Scalar(byte)
        if scalar == "[" || scalar == "O" {
            return begin(.sequence(introducer: scalar, modifiers: isDouble ? .alt : []))
        }
        if isDouble { events.append(.key(.escape)) }
        switch scalar {
        case "\u{1B}": begin(.escape(isDouble: true))
        case "]", "P", "_", "^": begin(.string)
        // The end of a string.
        case "\\": finish(nil)
        // The Linux console's Shift-Tab. A desktop keeps Alt-Tab for itself.
        case "\t": finish(.key(.shift(.tab)))
        // Ctrl-C always gets through.
        case "\u{3}": start(byte, modifiers: [])
        default: start(byte, modifiers: .alt)
        }
    }

    private mutating func continueSequence(
        _ byte: UInt8, after introducer: Unicode.Scalar, modifiers: TerminalKey.Modifiers
    ) {
        // Against the standard, rxvt ends the sequences of some keys with a dollar sign.
        let endsEarly = byte == UInt8(ascii: "$") && !held.isEmpty && held.allSatisfy { (0x30...0x39).contains($0) }
        guard byte >= 0x40 || endsEarly else {
            if held.count < Self.sequenceLimit { held.append(byte) }
            return
        }
        switch (introducer, String(decoding: held, as: UTF8.self), Unicode.Scalar(byte)) {
        case ("[", "", "["): begin(.consoleFunction)
        case ("[", "", "M"): begin(.legacyMouse)
        case ("[", "200", "~"): begin(.paste(matched: 0))
        case (_, let parameters, let final):
            let event = InputEvent(introducer: introducer, parameters: parameters, final: final)
            guard held.count < Self.sequenceLimit else { return finish(nil) }
            if case .key(let key) = event { finish(.key(key.adding(modifiers))) } else { finish(event) }
        }
    }

    private mutating func continuePaste(_ byte: UInt8, matched: Int) {
        if byte == Self.pasteEnd[matched] {
            state = .paste(matched: matched + 1)
            if matched + 1 == Self.pasteEnd.count { finish(.paste(String(decoding: held, as: UTF8.self))) }
            return
        }
        let restarts = byte == Self.pasteEnd[0]
        let text: [UInt8] = Self.pasteEnd[..<matched] + (restarts ? [] : [byte])
        held += text.prefix(Self.pasteLimit - held.count)
        state = .paste(matched: restarts ? 1 : 0)
    }

    private mutating func begin(_ next: State) {
        state = next
        held.removeAll(keepingCapacity: true)
    }

    private mutating func finish(_ event: InputEvent?) {
        if let event { events.append(event) }
        begin(.ground)
    }
}
