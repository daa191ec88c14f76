/// The text of one JSON token as UTF-8. A `\u` escape gives one UTF-16 unit, which may be half of a pair.
struct TokenText {
    private(set) var bytes: [UInt8] = []
    private var leadSurrogate: UInt16?

    mutating func append(unit: UInt16) {
        if UTF16.isTrailSurrogate(unit), let lead = leadSurrogate.take() {
            return bytes.append(contentsOf: String(decoding: [lead, unit], as: UTF16.self).utf8)
        }
        endUnits()
        if UTF16.isLeadSurrogate(unit) { leadSurrogate = unit } else { append(alone: unit) }
    }

    mutating func append(utf8: Bytes) {
        guard !utf8.isEmpty else { return }
        endUnits()
        bytes.append(contentsOf: utf8)
    }

    /// Stops waiting for the second half of a pair.
    mutating func endUnits() {
        if let lead = leadSurrogate.take() { append(alone: lead) }
    }

    mutating func removeAll() {
        bytes.removeAll(keepingCapacity: true)
    }

    /// Half a pair becomes three bytes that are not valid UTF-8, so it is shown and reported like any others.
    private mutating func append(alone unit: UInt16) {
        if let scalar = Unicode.Scalar(unit) { return UTF8.encode(scalar) { bytes.append($0) } }
        bytes += [0xED, 0x80 | UInt8(unit >> 6 & 0x3F), 0x80 | UInt8(unit & 0x3F)]
    }
}
