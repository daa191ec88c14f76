/// Lets tasks through one at a time, in the order in which they came.
final class Turnstile: Sendable {
    /// `nil` while none is inside.
    private let waiting: Locked<Queue<CheckedContinuation<Void, Never>>?> = Locked(nil)

    func pass(_ work: () async -> Void) async {
        await withCheckedContinuation { (task: CheckedContinuation<Void, Never>) in
            let isFree = waiting.withLock { waiting in
                waiting?.append(task)
                guard waiting == nil else { return false }
                waiting = Queue()
                return true
            }
            if isFree { task.resume() }
        }
        await work()
        let next = waiting.withLock { waiting in
            let next = waiting?.popFirst()
            if next == nil { waiting = nil }
            return next
        }
        next?.resume()
    }
}
