/// Runs asynchronous work and blocks the main thread until it ends, which is safe because nothing here uses the main
/// actor.
///
/// An `async` entry point would move all work to other threads, whose heaps the C library grows a page at a time.
func waitFor<Value: Sendable>(_ work: @escaping @Sendable () async -> Value) -> Value {
    let result = Handoff<Value>()
    Task.detached { result.send(await work()) }
    guard let value = result.take() else { preconditionFailure("The handoff is never closed.") }
    return value
}
