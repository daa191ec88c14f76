extension String {
    /// The 32-bit FNV-1a hash, in at most seven letters and digits. It is the same in every process.
    package var shortHash: String {
        String(utf8.reduce(0x811C_9DC5 as UInt32) { ($0 ^ UInt32($1)) &* 0x100_0193 }, radix: 36)
    }

    /// Joins parts so that they come apart again, whatever they hold: each follows its length in bytes and a colon.
    package init(packing parts: [String?]) {
        self = parts.reduce(into: "") { $0 += $1.map { "\($0.utf8.count):" + $0 } ?? ":" }
    }

    /// The reverse of `init(packing:)`, or `nil` for any other text.
    package var unpacked: [String?]? {
        var parts: [String?] = []
        var rest = utf8[...]
        while !rest.isEmpty {
            guard let colon = rest.firstIndex(of: UInt8(ascii: ":")) else { return nil }
            let digits = String(decoding: rest[..<colon], as: UTF8.self)
            rest = rest[colon...].dropFirst()
            guard let length = digits.isEmpty ? 0 : Int(digits), (0...rest.count).contains(length) else { return nil }
            parts.append(digits.isEmpty ? nil : String(decoding: rest.prefix(length), as: UTF8.self))
            rest = rest.dropFirst(length)
        }
        return parts
    }
}
