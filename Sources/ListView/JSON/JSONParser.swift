/// Rows from JSON or JSON Lines: nested objects, flat objects that name their parents, or plain strings.
struct JSONParser: FormatParser {
    private var scanner: JSONScanner
    private var reader: JSONRowReader
    /// Whether JSON was assumed and not asked for.
    private let isGuess: Bool

    init(keys: JSONKeys, limits: Limits, isGuess: Bool) {
        scanner = JSONScanner(limits: limits)
        reader = JSONRowReader(keys: keys, limits: limits)
        self.isGuess = isGuess
    }

    mutating func read(_ chunk: Bytes, into rows: inout RowCollector) throws {
        var offset = 0
        do {
            while let token = try scanner.next(in: chunk, at: &offset) {
                try reader.read(token, text: scanner.text.bytes, at: scanner.tokenStart, into: &rows)
            }
        } catch let error as JSONSyntaxError {
            throw problem(error)
        }
    }

    mutating func finish(into rows: inout RowCollector) throws {
        do {
            if let token = try scanner.finish() {
                try reader.read(token, text: scanner.text.bytes, at: scanner.tokenStart, into: &rows)
            }
        } catch let error as JSONSyntaxError {
            throw problem(error)
        }
        reader.finish(into: &rows)
    }

    private func problem(_ error: JSONSyntaxError) -> Problem {
        Problem(error.message + (isGuess ? "; if this is not JSON, use --from paths" : "")).at("\(error.position)")
    }
}
