import ListKit
import ListKitTerminal

/// Prints the lines that match a search, best first. They have no relatives, so they need no list, which would take
/// twice as long.
struct LineFilter {
    private struct Match {
        let score: Int
        let batch: Int32
        let index: Int32
    }

    private let listing: StreamListing
    private let options: Options

    init?(_ listing: any Listing, options: Options) {
        let printsLines =
            options.input.isFlat
            ? options.format ?? .plain == .plain : options.input.format == .lines && options.format == .plain
        guard let listing = listing as? StreamListing, printsLines, !options.search.isEmpty, !options.sorts,
            !options.input.wantsRecords
        else { return nil }
        self.listing = listing
        self.options = options
    }

    func run(on output: TerminalOutput) throws -> ExitStatus {
        let isFound = ListMatcher.standardTest(for: options.search)
        let score =
            options.input.isFlat
            ? ListMatcher.fuzzyScore(for: options.search) : { @Sendable in isFound($0.text) ? 0 : nil }
        var (batches, matches) = ([RowBatch](), [Match]())
        let isTrusted = listing.read { batch in
            let count = matches.count
            for index in batch.indices {
                guard let points = batch.withTitle(at: index, score) else { continue }
                matches.append(Match(score: points, batch: Int32(batches.count), index: Int32(index)))
            }
            if matches.count > count { batches.append(batch) }
        }
        defer { Messages.write(listing.report) }
        guard isTrusted else { return .error }
        matches.sort { $0.score > $1.score }
        var writer = LineWriter(options: options, output: output)
        for match in matches {
            guard try batches[Int(match.batch)].withName(at: Int(match.index), { try writer.write($0) }) else { break }
        }
        try writer.flush()
        return !listing.report.allErrors.isEmpty ? .error : matches.isEmpty ? .empty : .success
    }
}
