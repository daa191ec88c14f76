/// Bytes lent for the length of one call.
///
/// Safe: they come only from `withBytes` and `withUTF8`, no function stores them, and `part` checks its bounds.
typealias Bytes = UnsafeBufferPointer<UInt8>

extension Bytes {
    func part(_ range: Range<Int>) -> Bytes {
        precondition(range.lowerBound >= 0 && range.upperBound <= count)
        return Bytes(rebasing: self[range])
    }

    func part(from start: Int) -> Bytes {
        part(start..<count)
    }

    /// The offset of the next such byte, or `count` if there is none.
    func offset(of byte: UInt8, from start: Int = 0) -> Int {
        // Safe: the search covers only `start..<count`.
        guard start < count, let base = baseAddress,
            let found = memchr(base + start, Int32(byte), count - start)
        else { return count }
        return UnsafeRawPointer(found) - UnsafeRawPointer(base)
    }

    /// The offset of the next occurrence of a pattern, or `count` if there is none.
    func offset(of pattern: Bytes, from start: Int = 0) -> Int {
        assert(!pattern.isEmpty)
        var found = offset(of: pattern[0], from: start)
        while pattern.count > 1, found < count, !part(from: found).starts(with: pattern) {
            found = offset(of: pattern[0], from: found + 1)
        }
        return found
    }

    /// The offset after the next line break, or `count` if there is none.
    func endOfLine(from start: Int) -> Int {
        guard let end = self[start...].firstIndex(where: { $0 == .lineFeed || $0 == .carriageReturn }) else {
            return count
        }
        return end + (self[end...].starts(with: [.carriageReturn, .lineFeed]) ? 2 : 1)
    }

    var isUTF8: Bool {
        var bits: UInt8 = 0
        for index in 0..<count { bits |= self[index] }
        return bits < 0x80 || String(validating: self, as: UTF8.self) != nil
    }

    func equals(_ other: Bytes) -> Bool {
        guard count == other.count else { return false }
        guard let left = baseAddress, let right = other.baseAddress
        else { return true }
        // Safe: both hold `count` bytes.
        return memcmp(left, right, count) == 0
    }
}

extension [UInt8] {
    func withBytes<Result, Failure>(_ body: (Bytes) throws(Failure) -> Result) throws(Failure) -> Result {
        try withUnsafeBufferPointer(body)
    }

    /// Lends the bytes as a C string, for a system call.
    func withCString<Result>(_ body: (UnsafePointer<CChar>) -> Result) -> Result {
        body(map { CChar(truncatingIfNeeded: $0) } + [0])
    }
}

extension Collection<UInt8> {
    /// The bytes as text, with a replacement mark for any that are not UTF-8.
    var text: String { String(decoding: self, as: UTF8.self) }
}

extension UInt8 {
    static let nul: UInt8 = 0
    static let tab: UInt8 = 9
    static let lineFeed: UInt8 = 10
    static let carriageReturn: UInt8 = 13
    static let escape: UInt8 = 27
    static let space: UInt8 = 32
    static let quote: UInt8 = UInt8(ascii: "\"")
    static let backslash: UInt8 = UInt8(ascii: "\\")
    static let slash: UInt8 = UInt8(ascii: "/")
    static let dot: UInt8 = UInt8(ascii: ".")
    static let comma: UInt8 = UInt8(ascii: ",")
    static let minus: UInt8 = UInt8(ascii: "-")
    static let plus: UInt8 = UInt8(ascii: "+")
    static let zero: UInt8 = UInt8(ascii: "0")

    var isBlank: Bool { self == .space || self == .tab || self == .lineFeed || self == .carriageReturn }
    var isDigit: Bool { self &- .zero < 10 }
    var isLetter: Bool { lowercased &- UInt8(ascii: "a") < 26 }
    var lowercased: UInt8 { self &- UInt8(ascii: "A") < 26 ? self | 0x20 : self }
}
