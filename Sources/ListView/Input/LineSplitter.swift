/// Cuts text into lines at LF, CRLF or CR, and skips the blank ones.
///
/// If a NUL has arrived by the time the first line could end, only NUL ends a line.
struct LineSplitter {
    struct Line {
        let bytes: Bytes
        let number: Int
        let isNULSeparated: Bool
    }

    private let limits: Limits
    /// `nil` until the first line ends.
    private var isNULSeparated: Bool?
    /// The start of a line whose end has not arrived.
    private var partial: [UInt8] = []
    private var number: Int = 1
    private var followsCarriageReturn: Bool = false

    init(limits: Limits) {
        self.limits = limits
    }

    mutating func split(_ chunk: Bytes, emit: (Line) throws -> Void) throws {
        let nul = chunk.offset(of: .nul)
        if isNULSeparated == nil, nul < chunk.count { isNULSeparated = !Self.isStray(nul, in: chunk) }
        do {
            if isNULSeparated == true {
                try splitAtNUL(chunk, emit: emit)
            } else {
                try splitAtLineBreaks(chunk.part(0..<nul), emit: emit)
                if nul < chunk.count { throw Problem("a NUL byte, though other lines end with line breaks") }
            }
        } catch let problem as Problem {
            throw problem.at("line \(number)")
        }
    }

    mutating func finish(emit: (Line) throws -> Void) throws {
        // After the last NUL, a line break is the shell's or the editor's, not a name.
        guard !partial.allSatisfy(\.isBlank) else { return }
        let terminator: [UInt8] = [isNULSeparated == true ? .nul : .lineFeed]
        try terminator.withBytes { try split($0, emit: emit) }
    }

    /// Whether a NUL stands at the end of one line among others, as fixed-width exports leave it.
    private static func isStray(_ nul: Int, in chunk: Bytes) -> Bool {
        let after = chunk[nul...].drop { $0 == .nul }
        guard after.first == .lineFeed || after.first == .carriageReturn else { return false }
        return chunk.offset(of: .lineFeed) < nul || !after.allSatisfy(\.isBlank)
    }

    private mutating func splitAtNUL(_ chunk: Bytes, emit: (Line) throws -> Void) throws {
        var start = 0
        while start < chunk.count {
            let end = chunk.offset(of: .nul, from: start)
            guard end < chunk.count else { return try hold(chunk.part(from: start)) }
            try endLine(with: chunk.part(start..<end), emit: emit)
            start = end + 1
        }
    }

    private mutating func splitAtLineBreaks(_ chunk: Bytes, emit: (Line) throws -> Void) throws {
        var start = 0
        // Each search resumes only once it has been passed, so text without CR is searched for it once.
        var lineFeed = -1
        var carriageReturn = -1
        while start < chunk.count {
            if followsCarriageReturn, chunk[start] == .lineFeed { start += 1 }
            followsCarriageReturn = false
            if lineFeed < start { lineFeed = chunk.offset(of: .lineFeed, from: start) }
            if carriageReturn < start { carriageReturn = chunk.offset(of: .carriageReturn, from: start) }
            let end = Swift.min(lineFeed, carriageReturn)
            guard end < chunk.count else { return try hold(chunk.part(from: start)) }
            isNULSeparated = false
            try endLine(with: chunk.part(start..<end), emit: emit)
            followsCarriageReturn = end == carriageReturn
            start = end + 1
        }
    }

    private mutating func hold(_ bytes: Bytes) throws {
        guard partial.count + bytes.count <= limits.lineLength else { throw limits.lineLengthExceeded }
        partial.append(contentsOf: bytes)
    }

    private mutating func endLine(with bytes: Bytes, emit: (Line) throws -> Void) throws {
        guard number <= limits.rows else { throw limits.rowsExceeded }
        if partial.isEmpty, bytes.count <= limits.lineLength {
            try deliver(bytes, to: emit)
        } else {
            try hold(bytes)
            try partial.withBytes { try deliver($0, to: emit) }
            partial.removeAll(keepingCapacity: true)
        }
        number += 1
    }

    private func deliver(_ bytes: Bytes, to emit: (Line) throws -> Void) throws {
        guard isNULSeparated == true ? !bytes.isEmpty : !bytes.allSatisfy({ $0.isBlank }) else { return }
        try emit(Line(bytes: bytes, number: number, isNULSeparated: isNULSeparated == true))
    }
}
