import TestSupport
import Testing

@testable import ListKitWeb

@Suite struct CursorSealTests {
    let seal = CursorSeal(secret: "secret", context: ["tea", "user 1"])

    /// Only one who has the secret can make these. Adding a page to the first would overflow.
    @Test(arguments: [(Int.max, 5), (-1, 5), (0, Int.min)])
    func aPlaceOutsideAnyListIsRefused(offset: Int, total: Int) {
        let bytes = QueryPlace(offset: offset, total: total).bytes
        #expect(refusal { _ = try QueryPlace(bytes: bytes) }?.code == .invalidCursor)
    }

    @Test(.needsPython) func signaturesAgreeWithPythonAcrossBlockSizes() async throws {
        let ours = (0..<140).map { count in
            let bytes = (0..<count).map { UInt8($0) }
            let code = SHA256.authenticationCode(for: bytes, key: bytes.reversed())
            return code.map { String(Int($0) + 256, radix: 16).dropFirst() }.joined() + "\n"
        }
        let script =
            "import hmac\nfor n in range(140): b = bytes(range(n)); print(hmac.digest(b[::-1], b, 'sha256').hex())"
        #expect(try await Program([try #require(Programs.python), "-c", script]).output() == ours.joined())
    }

    @Test func tokensOpenAndNeedNoEscapingInAURL() throws {
        for count in 0..<40 {
            let content = (0..<count).map { UInt8(255 - $0) }
            let token = seal.seal(content)
            #expect(try seal.open(token) == content)
            #expect(token.allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "_" })
        }
    }

    @Test func anyChangeIsRefused() {
        let token = seal.seal([1, 2, 3])
        var changed = ["", "=", "é", token + "=", token + "A", String(token.dropLast()), " " + token]
        for index in token.indices {
            changed.append(token[..<index] + (token[index] == "A" ? "B" : "A") + token[index...].dropFirst())
        }
        for text in changed {
            #expect(refusal { _ = try seal.open(text) }?.code == .invalidCursor)
        }
    }

    @Test func anotherSecretOrContextIsRefused() {
        let others = [("other", ["tea", "user 1"]), ("secret", ["jam", "user 1"]), ("secret", ["teau", "ser 1"])]
        for (secret, context) in others {
            let other = CursorSeal(secret: secret, context: context)
            #expect(refusal { _ = try other.open(seal.seal([1])) }?.code == .invalidCursor)
        }
    }
}
