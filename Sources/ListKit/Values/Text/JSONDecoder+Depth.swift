#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension JSONDecoder {
    private static var depthLimit: Int { 64 }

    /// Decodes JSON from outside. The decoder recurses on nesting, up to 512 levels, which would overflow a small
    /// stack.
    package func decodeShallow<Value: Decodable>(_ type: Value.Type, from json: some Collection<UInt8>) throws -> Value
    {
        var depth = 0
        var isInText = false
        var isEscaped = false
        // The decoder also takes UTF-16, whose zero bytes would otherwise end an escape.
        for byte in json where byte != 0 {
            switch Unicode.Scalar(byte) {
            case _ where isEscaped: isEscaped = false
            case "\\": isEscaped = isInText
            case "\"": isInText.toggle()
            case "[", "{": depth += isInText ? 0 : 1
            case "]", "}": depth -= isInText || depth == 0 ? 0 : 1
            default: break
            }
            guard depth <= Self.depthLimit else {
                let cause = "It nests deeper than the limit of \(Self.depthLimit) levels."
                throw DecodingError.dataCorrupted(DecodingError.Context(codingPath: [], debugDescription: cause))
            }
        }
        return try decode(type, from: Data(json))
    }
}
