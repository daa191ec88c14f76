/// Removes a byte order mark, and turns UTF-16 that has one into UTF-8. Other bytes pass untouched.
struct TextDecoder {
    private enum Encoding {
        case undecided
        case bytes
        case utf16(isBigEndian: Bool)
    }

    private static let utf8Mark: [UInt8] = [0xEF, 0xBB, 0xBF]
    private static let utf32Marks: [[UInt8]] = [[0xFF, 0xFE, 0, 0], [0, 0, 0xFE, 0xFF]]
    private static let marks: [[UInt8]] = utf32Marks + [utf8Mark, [0xFE, 0xFF]]

    private var encoding: Encoding = .undecided
    /// The start of the input while it may still be a mark; later, half of a UTF-16 unit.
    private var held: [UInt8] = []
    private var output: UTF16Transcoder = UTF16Transcoder()

    mutating func decode(_ chunk: Bytes, isLast: Bool, emit: (Bytes) throws -> Void) throws {
        switch encoding {
        case .bytes:
            try emit(chunk)
        case .undecided:
            held.append(contentsOf: chunk)
            if !isLast, Self.marks.contains(where: { $0.count > held.count && $0.starts(with: held) }) { return }
            let start = held
            held = []
            let markLength = try chooseEncoding(start)
            try start.withBytes { try decode($0.part(from: markLength), isLast: isLast, emit: emit) }
        case .utf16(let isBigEndian):
            held.append(contentsOf: chunk)
            output.removeAll()
            for index in stride(from: 0, to: held.count - 1, by: 2) {
                let unit = UInt16(held[index]) << 8 | UInt16(held[index + 1])
                output.append(unit: isBigEndian ? unit : unit.byteSwapped)
            }
            held.removeFirst(held.count & ~1)
            if isLast { output.endUnits() }
            try output.bytes.withBytes(emit)
            if isLast, !held.isEmpty { throw Problem("the UTF-16 text ends in the middle of a character") }
        }
    }

    /// Returns the length of the mark.
    private mutating func chooseEncoding(_ start: [UInt8]) throws -> Int {
        if Self.utf32Marks.contains(where: { start.starts(with: $0) }) {
            throw Problem("this is UTF-32 text; save it as UTF-8 or UTF-16")
        }
        if start.starts(with: [0xFF, 0xFE]) || start.starts(with: [0xFE, 0xFF]) {
            encoding = .utf16(isBigEndian: start[0] == 0xFE)
            return 2
        }
        // Such text would pass for one-letter names ended by NUL, but no real name is a lone line break.
        let opening = start.prefix(4096)
        if opening.indices.dropFirst(2).contains(where: { opening[$0 - 2...$0] == [.nul, .lineFeed, .nul] }) {
            throw Problem("this looks like UTF-16 without a byte order mark, or is not text; save it as UTF-8")
        }
        encoding = .bytes
        return start.starts(with: Self.utf8Mark) ? Self.utf8Mark.count : 0
    }
}
