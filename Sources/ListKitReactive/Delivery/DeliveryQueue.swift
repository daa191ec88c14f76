/// What a broadcaster has still to do, in order, and for whom. It knows nothing of locks and runs no host code.
///
/// Subscribing goes through the queue like a value does. That is why a new observer misses and repeats nothing.
struct DeliveryQueue<Value: Sendable> {
    enum Step {
        case value(Value, sender: ThreadID)
        /// A run of values as one. `parts` holds them singly, for as long as a lossless observer needs them.
        case merged(Value, parts: [Value])
        case join(Outlet<Value>)
        case resume(Outlet<Value>)
        case mark(CheckedContinuation<Void, Never>)
        case end
    }

    var steps: Queue<Step> = Queue()
    /// In subscription order.
    var outlets: [Outlet<Value>] = []
    /// Whether some thread or task has taken on the steps.
    var isDraining: Bool = false
    var isFinished: Bool = false
    /// Values that merging made redundant, kept until they can be released outside every lock.
    var redundant: [Value] = []
    /// Lossless observers, including those still waiting to join.
    private var losslessCount: Int = 0
    /// Values added since the last step of another kind. Some may have been delivered since.
    private var run: Int = 0

    mutating func append(_ step: Step) {
        if case .join(let outlet) = step, outlet.isLossless { losslessCount += 1 }
        run = 0
        steps.append(step)
    }

    mutating func append(_ value: Value, merge: ((Value, Value) -> Value)?) {
        guard !isFinished else { return }
        steps.append(.value(value, sender: .current))
        run += 1
        guard let merge, steps.count > 1 else { return }
        if case .merged = steps.peek(fromEnd: 1) {
            mergeLast(2, using: merge)
        } else if min(run, steps.count) > Backlog.limit {
            mergeLast(min(run, steps.count), using: merge)
        }
    }

    /// Forgets an outlet, whether or not it has joined yet. The caller holds it, so nothing is released here.
    mutating func remove(_ outlet: Outlet<Value>) {
        if outlet.isLossless { losslessCount -= 1 }
        if let index: Int = outlets.firstIndex(where: { $0 === outlet }) {
            outlets.remove(at: index)
        } else {
            _ = steps.removeLast { step in
                if case .join(let waiting) = step { waiting === outlet } else { false }
            }
        }
    }

    private mutating func mergeLast(_ count: Int, using merge: (Value, Value) -> Value) {
        var newestFirst: [Value] = []
        var merged: Value?
        var parts: [Value] = []
        for _ in 0..<count {
            switch steps.popLast() {
            case .value(let value, _): newestFirst.append(value)
            case .merged(let value, let earlier): (merged, parts) = (value, earlier)
            default: preconditionFailure("Only values are merged.")
            }
        }
        for value in newestFirst.reversed() {
            if let merged { redundant.append(merged) }
            merged = merged.map { merge($0, value) } ?? value
            if losslessCount > 0 { parts.append(value) } else { redundant.append(value) }
        }
        if let merged { steps.append(.merged(merged, parts: parts)) }
        run = 0
    }
}
