import Dispatch
import ListKit
import Synchronization

/// Reads an input to its end into a list, in one commit. One thread parses while the caller's stores the rows.
final class WholeInput: Sendable {
    struct Outcome {
        var report: Report = Report()
        var isPlain: Bool = true
        /// The last batch, which knows all the columns.
        var last: RowBatch = RowBatch()
        /// Whether the input was refused. The list then gets none of its rows.
        var isMalformed: Bool = false
    }

    private let batches: Handoff<RowBatch> = Handoff()
    private let outcome: Mutex<Outcome> = Mutex(Outcome())

    /// - Parameter isKept: For lines, which ones to store. Some others may be stored too.
    static func read(
        _ origin: Origin, settings: InputSettings, into service: ListService, keeping isKept: ((String) -> Bool)?
    ) -> Outcome {
        let input = WholeInput()
        DispatchQueue(label: "listview.reading").async { input.parse(origin, settings: settings) }
        // The cause is in the report; the throw only undoes the rows that came before it.
        try? service.batch { try input.store(in: $0, keeping: isKept) }
        return input.outcome.withLock { $0 }
    }

    private func parse(_ origin: Origin, settings: InputSettings) {
        var order = TreeOrder()
        do {
            // In a scope of its own, so that the parser's tables and the command are gone before the rest is stored.
            var reading = Reading(origin, settings: settings)
            reading.run { batch in
                outcome.withLock { ($0.isPlain, $0.last) = ($0.isPlain && batch.isPlain, batch) }
                order.pass(batch).map(batches.send)
            }
            outcome.withLock {
                $0.report = reading.report
                $0.isMalformed = reading.isMalformed
            }
        }
        if !isMalformed { order.finish(emit: batches.send) }
        batches.close()
    }

    private func store(in list: borrowing ListBatch, keeping isKept: ((String) -> Bool)?) throws {
        // The first rows are stored whatever they say, so that the list can tell "no matches" from "no data".
        var filter: ((String) -> Bool)?
        while let batch = batches.take(), !isMalformed {
            list.append(filter.map { batch.lines(where: $0) } ?? batch)
            if !batch.indices.isEmpty { filter = isKept }
        }
        if isMalformed { throw CancellationError() }
    }

    private var isMalformed: Bool { outcome.withLock { $0.isMalformed } }
}
