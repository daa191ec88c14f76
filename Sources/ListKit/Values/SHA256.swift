/// SHA-256 (FIPS 180-4) and its HMAC (RFC 2104), which no library common to all our platforms offers.
package enum SHA256 {
    private static let blockSize: Int = 64

    /// The standard's constants: the first 32 bits of the fractions of the roots of the first primes.
    private static let initialState: [UInt32] = rootFractions(degree: 2, count: 8)
    private static let roundConstants: [UInt32] = rootFractions(degree: 3, count: 64)

    package static func authenticationCode(for message: [UInt8], key: [UInt8]) -> [UInt8] {
        var block = key.count > blockSize ? digest(key) : key
        block += repeatElement(0, count: blockSize - block.count)
        return digest(block.map { $0 ^ 0x5C } + digest(block.map { $0 ^ 0x36 } + message))
    }

    package static func digest(_ message: [UInt8]) -> [UInt8] {
        var padded = message + [0x80]
        padded += repeatElement(0, count: (2 * blockSize - 8 - padded.count % blockSize) % blockSize)
        padded += (UInt64(message.count) * 8).bigEndianBytes
        var state = SIMD8(initialState)
        for start in stride(from: 0, to: padded.count, by: blockSize) {
            compress(padded[start..<start + blockSize], into: &state)
        }
        return (0..<32).map { UInt8(truncatingIfNeeded: state[$0 / 4] >> (24 - $0 % 4 * 8)) }
    }

    private static func compress(_ block: ArraySlice<UInt8>, into state: inout SIMD8<UInt32>) {
        var words = [UInt32](repeating: 0, count: 64)
        for (index, byte) in block.enumerated() { words[index / 4] = words[index / 4] << 8 | UInt32(byte) }
        for round in 16..<64 {
            let early = words[round - 15].rotations(7, 18) ^ (words[round - 15] >> 3)
            let late = words[round - 2].rotations(17, 19) ^ (words[round - 2] >> 10)
            words[round] = words[round - 16] &+ early &+ words[round - 7] &+ late
        }
        var work = state
        for (round, constant) in roundConstants.enumerated() {
            let choice = (work[4] & work[5]) ^ (~work[4] & work[6])
            let majority = (work[0] & (work[1] | work[2])) | (work[1] & work[2])
            let sum = work[7] &+ work[4].rotations(6, 11, 25) &+ choice &+ constant &+ words[round]
            let first = sum &+ work[0].rotations(2, 13, 22) &+ majority
            work = SIMD8(first, work[0], work[1], work[2], work[3] &+ sum, work[4], work[5], work[6])
        }
        state &+= work
    }

    private static func rootFractions(degree: Int, count: Int) -> [UInt32] {
        let primes = (2...).lazy.filter { number in
            (2..<number).allSatisfy { !number.isMultiple(of: $0) }
        }
        return primes.prefix(count).map { prime in
            // The root in fixed point, one bit at a time, so that no rounding enters.
            var root: UInt128 = 0
            for bit in (0..<35).reversed() {
                let trial = root | 1 << bit
                if repeatElement(trial, count: degree).reduce(1, *) <= UInt128(prime) << (32 * degree) { root = trial }
            }
            return UInt32(truncatingIfNeeded: root)
        }
    }
}

extension FixedWidthInteger {
    package var bigEndianBytes: [UInt8] {
        stride(from: bitWidth - 8, through: 0, by: -8).map { UInt8(truncatingIfNeeded: self >> $0) }
    }
}

extension Sequence<UInt8> {
    /// Two lower-case digits for each byte.
    package var hexadecimal: String { map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined() }
}

extension UInt32 {
    /// The exclusive-or of this word rotated right by each amount.
    fileprivate func rotations(_ first: UInt32, _ second: UInt32, _ third: UInt32? = nil) -> UInt32 {
        func rotated(_ amount: UInt32) -> UInt32 { self >> amount | self << (32 - amount) }
        return rotated(first) ^ rotated(second) ^ (third.map(rotated) ?? 0)
    }
}
