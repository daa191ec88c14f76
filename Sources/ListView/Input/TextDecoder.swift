#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Drops a byte order mark. UTF-16 that has one is read whole and turned into UTF-8; other bytes pass as they arrive.
struct TextDecoder {
    private static let utf8Mark: [UInt8] = [0xEF, 0xBB, 0xBF]
    private static let utf16Marks: [[UInt8]] = [[0xFF, 0xFE], [0xFE, 0xFF]]

    /// The input so far, until it is known not to be UTF-16.
    private var held: [UInt8]? = []

    mutating func decode(_ chunk: Bytes, isLast: Bool, emit: (Bytes) throws -> Void) throws {
        guard var start = held.take() else { return try emit(chunk) }
        start += chunk
        let isUTF16 = Self.utf16Marks.contains { start.starts(with: $0) }
        if !isLast, isUTF16 || (Self.utf16Marks + [Self.utf8Mark]).contains(where: { $0.starts(with: start) }) {
            held = start
        } else if !isUTF16 {
            try start.withBytes { try emit($0.part(from: $0.starts(with: Self.utf8Mark) ? Self.utf8Mark.count : 0)) }
        } else if start.count.isMultiple(of: 2), let text = String(bytes: start, encoding: .utf16) {
            try Array(text.utf8).withBytes(emit)
        } else {
            throw Problem("the UTF-16 text breaks off in the middle of a character")
        }
    }
}
