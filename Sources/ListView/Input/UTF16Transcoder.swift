/// UTF-8 built up from UTF-16 units, as they come in a UTF-16 file or in JSON's `\u` escapes.
///
/// Half a surrogate pair becomes three bytes that are not valid UTF-8, so it is shown and reported like any others.
struct UTF16Transcoder {
    private(set) var bytes: [UInt8] = []
    private var leadSurrogate: UInt16?

    mutating func append(unit: UInt16) {
        if let lead = leadSurrogate, UTF16.isTrailSurrogate(unit) {
            leadSurrogate = nil
            return encode(0x10000 + (UInt32(lead & 0x3FF) << 10 | UInt32(unit & 0x3FF)))
        }
        endUnits()
        if UTF16.isLeadSurrogate(unit) { leadSurrogate = unit } else { encode(UInt32(unit)) }
    }

    mutating func append(utf8: Bytes) {
        guard !utf8.isEmpty else { return }
        endUnits()
        bytes.append(contentsOf: utf8)
    }

    /// Stops waiting for the second half of a pair.
    mutating func endUnits() {
        guard let lead = leadSurrogate else { return }
        leadSurrogate = nil
        encode(UInt32(lead))
    }

    /// Forgets the finished bytes, but not a pair that is still open.
    mutating func removeAll() {
        bytes.removeAll(keepingCapacity: true)
    }

    private mutating func encode(_ value: UInt32) {
        guard value >= 0x80 else { return bytes.append(UInt8(value)) }
        let trailing: UInt32 = value < 0x800 ? 1 : value < 0x10000 ? 2 : 3
        bytes.append(UInt8(truncatingIfNeeded: 0xFF80 >> trailing | value >> (6 * trailing)))
        for place in (0..<trailing).reversed() {
            bytes.append(0x80 | UInt8(value >> (6 * place) & 0x3F))
        }
    }
}
