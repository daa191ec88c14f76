import Foundation
import ListKit
import Testing

/// Runs tests that compute for seconds on threads of their own. On the task pool they would keep every other test
/// waiting, and those that drive real programs would time out.
///
/// The threads have the 512 KiB stack that tasks have on Apple systems, so recursion on deep data fails here too.
struct LongRunning: SuiteTrait, TestTrait, TestScoping {
    static var executor: any TaskExecutor { Workers.shared }

    var isRecursive: Bool { true }

    func provideScope(for test: Test, testCase: Test.Case?, performing function: @Sendable () async throws -> Void)
        async throws
    {
        try await withTaskExecutorPreference(Workers.shared) { try await function() }
    }

    private final class Workers: TaskExecutor {
        static let shared = Workers()

        private let jobs = Locked(Queue<UnownedJob>())
        private let waiting = DispatchSemaphore(value: 0)

        init() {
            for _ in 0..<2 {
                let thread = Thread { [self] in
                    while true {
                        waiting.wait()
                        jobs.withLock { $0.popFirst() }?.runSynchronously(on: asUnownedTaskExecutor())
                    }
                }
                thread.stackSize = 512 << 10
                thread.start()
            }
        }

        func enqueue(_ job: UnownedJob) {
            jobs.withLock { $0.append(job) }
            waiting.signal()
        }
    }
}
