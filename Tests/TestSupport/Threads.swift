import Foundation

/// Runs work that blocks on a thread of its own. Tasks share a few threads, and other tests would stall meanwhile.
package func onOwnThread<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
    try await withCheckedThrowingContinuation { continuation in
        Thread.detachNewThread { continuation.resume(with: Result(catching: work)) }
    }
}

/// Runs `body` on several threads at once, and gives each its number.
package func onThreads(_ count: Int = 1, _ body: @escaping @Sendable (Int) -> Void) async {
    await withTaskGroup(of: Void.self) { group in
        for index in 0..<count {
            group.addTask { try? await onOwnThread { body(index) } }
        }
    }
}
