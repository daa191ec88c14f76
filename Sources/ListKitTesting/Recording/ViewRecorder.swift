import ListKitReactive
import Observation

/// Stands for a view: it reads a main-actor model, reads again whenever observation says so, and records each result.
///
/// ```swift
/// let list = ObservableList(ListService(values: ["Assam", "Bancha"]))
/// let view = ViewRecorder { list.rows.map(\.title) }
/// list.searchText = "ban"
/// try await view.expect(["Bancha"])
/// try await view.finish()
/// ```
@MainActor
public final class ViewRecorder<Value: Equatable> {
    /// What the view has shown, oldest first. A reading that equals the one before it adds nothing.
    public private(set) var values: [Value] = []

    /// Whether ``finish(file:line:)`` has been called.
    package let isFinished: Locked<Bool> = Locked(false)

    private var read: (@MainActor () -> Value)?
    /// The first value is the model as the recorder found it, which needs no check.
    private var checkedCount: Int = 1
    /// The number of values, as something to wait on.
    private let count: Monitor<Int> = Monitor(0)
    private let executor: TrackingExecutor
    private let timeout: Duration

    /// Starts recording.
    ///
    /// - Parameters:
    ///   - clock: The test's clock, if it has one. Each check lets its tasks run first. From now on they take turns
    ///     with the view on the main queue, so that it shows the same values in every run.
    ///   - timeout: How long, in real time, an expected value may take.
    ///   - read: What the view reads.
    public init(clock: ManualClock? = nil, timeout: Duration = .seconds(10), _ read: @escaping @MainActor () -> Value) {
        self.read = read
        self.timeout = timeout
        executor = clock?.executor ?? TrackingExecutor()
        executor.moveToMainQueue()
        draw()
    }

    /// Requires the view to show this, waiting for it if need be. It checks all values so far.
    public func expect(_ value: Value, file: StaticString = #filePath, line: UInt = #line) async throws {
        guard try await wait(until: { values.last == value }) else {
            throw ListTestFailure.mismatch(
                "The view is", expectedValue: value, actualValue: values[values.count - 1], remedy: remedy, file: file,
                line: line)
        }
        checkedCount = values.count
    }

    /// Requires exactly these values since the last check, waiting for them if need be. It finds a flicker.
    public func expect(values expected: [Value], file: StaticString = #filePath, line: UInt = #line) async throws {
        _ = try await wait { values.count - checkedCount >= expected.count }
        let actual = Array(values[checkedCount...])
        guard actual == expected else {
            throw ListTestFailure.mismatch(
                "The view's values are", expected: Self.lines(expected), actual: Self.lines(actual), remedy: remedy,
                file: file, line: line)
        }
        checkedCount = values.count
    }

    /// Stops recording. Throws if the view has changed since the last check, or has missed a change.
    public func finish(file: StaticString = #filePath, line: UInt = #line) async throws {
        await executor.idle()
        let unchecked = Array(values[checkedCount...])
        let heading = "\(counted(unchecked.count, "value")) of the view not checked:"
        let lines =
            (unchecked.isEmpty ? [] : [heading] + Self.lines(unchecked).abridged.indented) + [remedy].compactMap { $0 }
        read = nil
        isFinished.withLock { $0 = true }
        if !lines.isEmpty { throw ListTestFailure(lines, file: file, line: line) }
    }

    private var remedy: String? {
        guard let read, read() != values.last else { return nil }
        return "The model has changed, but no view would hear of it. Make what it reads observable."
    }

    private static func lines(_ values: [Value]) -> [String] {
        values.enumerated().flatMap { index, value in FieldLines(value).lines.map { "\(index + 1). \($0)" } }
    }

    private func draw() {
        guard let read else { return }
        // Observation speaks before the change is made, so the reading waits for the next turn, as a view's does.
        let value = withObservationTracking(read) { [weak self] in Task { @MainActor in self?.draw() } }
        guard value != values.last else { return }
        values.append(value)
        count.update { $0 += 1 }
    }

    private func wait(until isDone: () -> Bool) async throws -> Bool {
        let deadline = ContinuousClock.now + timeout
        await executor.idle()
        while !isDone() {
            let seen = values.count
            let newer = await count.wait(timeout: deadline - .now) { @Sendable in $0 > seen ? $0 : nil }
            try Task.checkCancellation()
            await executor.idle()
            guard newer != nil, ContinuousClock.now < deadline else { return isDone() }
        }
        return true
    }
}
