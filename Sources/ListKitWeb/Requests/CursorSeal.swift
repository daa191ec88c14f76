import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Turns a source's cursor into a token for a client, and back.
///
/// A token is base64url of the content and a 128-bit HMAC of that content and the context. So it opens only unchanged,
/// and only in the context that it was made in.
///
/// An encrypted token starts with a tilde. Its content is combined with HMACs of that tag and a counter, as in the SIV
/// construction, so the same content always gives the same token.
struct CursorSeal: Sendable {
    private static let tagSize: Int = 16

    let secret: String
    /// Secrets whose tokens still open.
    var formerSecrets: [String] = []
    /// What the token is bound to, such as the query.
    let context: [String]
    /// Whether the tokens that it makes are encrypted. It opens both kinds.
    var encrypts: Bool = false

    func seal(_ content: [UInt8]) -> String {
        let tag = tag(for: content)
        let bytes = (encrypts ? ciphered(content, under: tag) : content) + tag
        let base64 = Data(bytes).base64EncodedData().prefix { $0 != UInt8(ascii: "=") }
        let safe = base64.map {
            $0 == UInt8(ascii: "+") ? UInt8(ascii: "-") : $0 == UInt8(ascii: "/") ? UInt8(ascii: "_") : $0
        }
        return (encrypts ? "~" : "") + String(decoding: safe, as: UTF8.self)
    }

    func open(_ token: String) throws(ListRequestError) -> [UInt8] {
        let isEncrypted = token.hasPrefix("~")
        var base64 = ""
        base64.append(String(token.trimmingPrefix("~"))) { $0 == "-" ? "+" : $0 == "_" ? "/" : nil }
        base64 += String(repeating: "=", count: (4 - base64.utf8.count % 4) % 4)
        guard let bytes = Data(base64Encoded: base64), bytes.count >= Self.tagSize else { throw .invalidCursor }
        let (body, tag) = (Array(bytes.dropLast(Self.tagSize)), Array(bytes.suffix(Self.tagSize)))
        for secret in [secret] + formerSecrets {
            let seal = CursorSeal(secret: secret, context: context, encrypts: isEncrypted)
            let content = isEncrypted ? seal.ciphered(body, under: tag) : body
            if seal.seal(content).isSecretlyEqual(to: token) { return content }
        }
        throw .invalidCursor
    }

    /// Encrypts or decrypts.
    private func ciphered(_ bytes: [UInt8], under tag: [UInt8]) -> [UInt8] {
        let key = SHA256.authenticationCode(for: Array("cipher".utf8), key: Array(secret.utf8))
        let stream = (0...bytes.count / 32).flatMap { block in
            SHA256.authenticationCode(for: tag + UInt64(block).bigEndianBytes, key: key)
        }
        return zip(bytes, stream).map(^)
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
