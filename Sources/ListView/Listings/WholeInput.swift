import Dispatch
import Synchronization

/// Reads an input to its end. One thread parses while the caller's takes the rows.
final class WholeInput: Sendable {
    struct Outcome {
        var report: Report = Report()
        var isPlain: Bool = true
        /// The last batch, which knows all the columns.
        var last: RowBatch = RowBatch()
        /// Whether the input was refused. None of its rows is then to be shown.
        var isMalformed: Bool = false
    }

    private let batches: Handoff<RowBatch> = Handoff()
    private let outcome: Mutex<Outcome> = Mutex(Outcome())

    static func read(_ origin: Origin, settings: InputSettings, take: (RowBatch) -> Void) -> Outcome {
        let input = WholeInput()
        DispatchQueue(label: "listview.reading").async { input.parse(origin, settings: settings) }
        while let batch = input.batches.take(), !input.isMalformed { take(batch) }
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

    private var isMalformed: Bool { outcome.withLock { $0.isMalformed } }
}
