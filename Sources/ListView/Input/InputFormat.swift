/// How input becomes rows.
enum InputFormat: String, CaseIterable, Sendable {
    case lines, paths, csv, tsv, json
    /// Any JSON, as its keys and values.
    case data

    /// The format that the end of a file's name settles, if it does.
    static func implied(byEnding ending: String) -> InputFormat? {
        ["json": .json, "jsonl": .json, "ndjson": .json, "csv": .csv, "tsv": .tsv][ending]
    }
}

/// Tells JSON from paths by the first two bytes that are not blank.
///
/// One byte is not enough, since paths such as `[id]/page.tsx` and `{{name}}/setup.py` are common.
struct FormatDetector {
    private var first: UInt8?

    /// Looks at the next bytes of the input, and returns the format once it is known.
    mutating func read(_ chunk: Bytes) -> InputFormat? {
        for byte in chunk where !byte.isBlank {
            switch first {
            case UInt8(ascii: "{"): return "\"}".utf8.contains(byte) ? .json : .paths
            case UInt8(ascii: "["): return "\"[]{}".utf8.contains(byte) ? .json : .paths
            default:
                guard "{[".utf8.contains(byte) else { return .paths }
                first = byte
            }
        }
        return nil
    }
}
