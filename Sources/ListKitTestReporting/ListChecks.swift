import ListKitReactive
import ListKitTesting

/// Runs a test's checks, and records a failure at the line of the check, in Swift Testing or XCTest.
///
/// ```swift
/// import Testing
///
/// @Test func startsEmpty() throws {
///     try withListChecks { checks in
///         let recorder = checks.recorder(ListService())
///         try recorder.expect(states: [.empty])
///         try recorder.finish()
///     }
/// }
/// ```
///
/// The first check that fails ends `body`. If none does, each recorder that `body` made through its argument and did
/// not finish is a failure. Any other error is thrown on.
public func withListChecks(fileID: StaticString = #fileID, _ body: (ListChecks) throws -> Void) throws {
    let checks = ListChecks()
    let result = Result { try body(checks) }
    try checks.report(result, in: fileID)
}

/// The same, for checks that wait.
public nonisolated(nonsending) func withListChecks(
    fileID: StaticString = #fileID, _ body: nonisolated(nonsending) (ListChecks) async throws -> Void
) async throws {
    let checks = ListChecks()
    do {
        try await body(checks)
    } catch {
        return try checks.report(.failure(error), in: fileID)
    }
    try checks.report(.success(()), in: fileID)
}

/// Makes recorders that must be finished before `withListChecks` ends.
public final class ListChecks: Sendable {
    private struct Made {
        let isFinished: @Sendable () -> Bool
        let file: StaticString
        let line: UInt
    }

    private let recorders: Locked<[Made]> = Locked([])

    fileprivate init() {}

    /// A `ListRecorder` of a service.
    public func recorder(
        _ service: ListService, timeout: Duration = .seconds(10), file: StaticString = #filePath, line: UInt = #line
    ) -> ListRecorder {
        let recorder = ListRecorder(service, timeout: timeout)
        recorders.withLock { $0.append(Made(isFinished: { recorder.isFinished }, file: file, line: line)) }
        return recorder
    }

    /// A `ViewRecorder` of what a view reads.
    @MainActor
    public func view<Value>(
        clock: ManualClock? = nil, timeout: Duration = .seconds(10), file: StaticString = #filePath,
        line: UInt = #line, _ read: @escaping @MainActor () -> Value
    ) -> ViewRecorder<Value> {
        let recorder = ViewRecorder(clock: clock, timeout: timeout, read)
        let isFinished = recorder.isFinished
        recorders.withLock { $0.append(Made(isFinished: { isFinished.withLock { $0 } }, file: file, line: line)) }
        return recorder
    }

    fileprivate func report(_ result: Result<Void, any Error>, in fileID: StaticString) throws {
        do {
            try result.get()
        } catch let failure as ListTestFailure {
            return recordFailure(failure.message, in: fileID, file: failure.file, line: failure.line)
        }
        for made in recorders.withLock({ $0 }) where !made.isFinished() {
            let message = "This recorder was never finished, so what it saw last was not checked. Call finish()."
            recordFailure(message, in: fileID, file: made.file, line: made.line)
        }
    }
}
