/// A server call that a test drives by hand, such as the one that confirms an optimistic edit.
///
/// ```swift
/// struct Post: Identifiable { let id: Int }
///
/// let posts = ListService([Post(id: 7)]).of(Post.self)
/// let clock = ManualClock()
/// let delete = ScriptedCall<Int, Void>()
/// clock.task { try? await posts.remove(7) { try await delete(7) } }
/// try await delete.nextRequest().fail()
/// print(posts.visible.count)  // 1
/// ```
public final class ScriptedCall<Input: Sendable, Output: Sendable>: Sendable {
    /// One call, held until the test answers it or fails it.
    ///
    /// Both return once the caller has dealt with the reply, if it is on the main actor or a ``ManualClock`` runs it.
    public struct Request: Sendable, CustomStringConvertible {
        fileprivate let call: HeldCall<Input, Output>

        /// What the caller passed.
        public var input: Input { call.input }
        /// The input as text.
        public var description: String { call.description }

        /// Makes the call return.
        public func answer(_ output: Output, file: StaticString = #filePath, line: UInt = #line) async throws {
            try await call.reply(.success(output), file, line)
        }

        /// Makes a call that has no result return.
        public func answer(file: StaticString = #filePath, line: UInt = #line) async throws where Output == Void {
            try await call.reply(.success(()), file, line)
        }

        /// Makes the call throw.
        public func fail(_ error: any Error = SimulatedError(), file: StaticString = #filePath, line: UInt = #line)
            async throws
        {
            try await call.reply(.failure(error), file, line)
        }
    }

    private let script: Script<Request>

    /// Creates a call. `timeout` is how long, in real time, an awaited request may take to come.
    public init(timeout: Duration = .seconds(10)) {
        script = Script(timeout: timeout)
    }

    deinit { script.drop() }

    /// Makes the call, in place of the server's.
    public nonisolated(nonsending) func callAsFunction(_ input: Input) async throws -> Output {
        try await script.hold(input, describe: { "\($0)" }, wrap: Request.init)
    }

    /// The oldest request not yet taken, waiting for it if need be. Throws if none comes.
    public func nextRequest(file: StaticString = #filePath, line: UInt = #line) async throws -> Request {
        try await script.next(advice: "Start the work that calls it in a task, as with clock.task.", file, line)
    }

    /// Throws if there is a request that has not been taken. It lets tasks that have started run, and waits no longer.
    ///
    /// If a ``ManualClock`` runs the caller, which has made no request so far, settle that clock first.
    public func expectNoRequest(file: StaticString = #filePath, line: UInt = #line) async throws {
        try await script.expectNoRequest(file, line)
    }
}
