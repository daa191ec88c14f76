import ListKit

/// A source that a test drives by hand: it takes each request, looks at it, and replies in any order.
///
/// ```swift
/// struct Post: Identifiable { let id: Int }
///
/// let script = ScriptedSource<Int>()
/// let service = ListService(source: script.source)
/// service.send(.refresh())
/// try await script.nextRequest().answer([Post(id: 1)], next: 2)
/// print(service.snapshot.loading.hasMore)  // true
/// ```
///
/// Requests come in the order in which the service made them. Start a load without waiting for it, with
/// `service.send(.refresh())`, since `await service.refresh()` would wait for a reply that the test has yet to give.
public final class ScriptedSource<Cursor: Hashable & Sendable>: Sendable {
    private let script: Script<ScriptedRequest<Cursor>>

    /// Creates a source. `timeout` is how long, in real time, an awaited request may take to come.
    public init(timeout: Duration = .seconds(10)) {
        script = Script(timeout: timeout)
    }

    deinit { script.drop() }

    /// What to give the service. For a tree, add `withChildren(where:)`.
    ///
    /// The test's answer is taken for that of the whole query. To stand for a source that answers less, add
    /// `answering(_:)`.
    public var source: ListSource {
        var source = ListSource.pages { [script] (page: PageRequest<Cursor>) in
            try await script.hold(page, describe: \.summary, wrap: ScriptedRequest.init)
        }
        source.tracker = script.clock
        return source.answering(.all)
    }

    /// Every request that has come, in order, whether or not it was taken.
    public var requests: [ScriptedRequest<Cursor>] { script.requests }

    /// The oldest request not yet taken, waiting for it if need be. Throws if none comes.
    public func nextRequest(file: StaticString = #filePath, line: UInt = #line) async throws -> ScriptedRequest<Cursor>
    {
        try await script.next(
            advice: "A service asks for nothing until it is told to: send it .refresh() first.", file, line)
    }

    /// Throws if there is a request that has not been taken. It lets tasks that have started run, and waits no longer.
    ///
    /// If the service has a ``ManualClock`` and has made no request so far, settle that clock first.
    public func expectNoRequest(file: StaticString = #filePath, line: UInt = #line) async throws {
        try await script.expectNoRequest(file, line)
    }

    /// Sends a change to a feed that this source follows, and returns once the service has taken it in.
    ///
    /// Unlike `settled()`, it does not wait for requests, so a change can be put between a request and its answer.
    public func send<Item>(_ change: ListFeed<Item>.Change, to feed: ListFeed<Item>) async {
        feed.send(change)
        await script.settle()
    }
}
