#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Turns a source's cursor into a token for a client, and back.
///
/// A token is base64url of the content and a 128-bit HMAC of that content and the context. So it opens only unchanged,
/// and only in the context that it was made in. It is signed, not encrypted.
struct CursorSeal: Sendable {
    private static let tagSize: Int = 16

    let secret: String
    /// Secrets whose tokens still open.
    var formerSecrets: [String] = []
    /// What the token is bound to, such as the query.
    let context: [String]

    func seal(_ content: [UInt8]) -> String {
        let base64 = Data(content + tag(for: content)).base64EncodedData().prefix { $0 != UInt8(ascii: "=") }
        let safe = base64.map {
            $0 == UInt8(ascii: "+") ? UInt8(ascii: "-") : $0 == UInt8(ascii: "/") ? UInt8(ascii: "_") : $0
        }
        return String(decoding: safe, as: UTF8.self)
    }

    func open(_ token: String) throws(ListRequestError) -> [UInt8] {
        var base64 = ""
        base64.append(token) { $0 == "-" ? "+" : $0 == "_" ? "/" : nil }
        base64 += String(repeating: "=", count: (4 - base64.utf8.count % 4) % 4)
        guard let bytes = Data(base64Encoded: base64), bytes.count >= CursorSeal.tagSize else {
            throw .invalidCursor
        }
        let content: [UInt8] = bytes.dropLast(CursorSeal.tagSize)
        let seals = ([secret] + formerSecrets).lazy.map { CursorSeal(secret: $0, context: context) }
        guard seals.contains(where: { $0.seal(content).isSecretlyEqual(to: token) }) else { throw .invalidCursor }
        return content
    }

    private func tag(for content: [UInt8]) -> [UInt8] {
        // Each part goes with its length, so that no two contexts give the same bytes.
        let bound = context.flatMap { UInt64($0.utf8.count).bigEndianBytes + $0.utf8 }
        return Array(SHA256.authenticationCode(for: bound + content, key: Array(secret.utf8)).prefix(Self.tagSize))
    }
}

extension String {
    /// Compares every byte, so that the time taken does not say how much of a forged token was right.
    func isSecretlyEqual(to other: String) -> Bool {
        zip(utf8, other.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0 && utf8.count == other.utf8.count
    }
}
