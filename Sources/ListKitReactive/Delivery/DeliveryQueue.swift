/// What a dispatcher has still to do, in order, and for whom. It knows nothing of locks and runs no host code.
///
/// Subscribing goes through the queue like a value does. That is why a new observer misses and repeats nothing.
struct DeliveryQueue {
    enum Step {
        case value(Parcel, sender: ThreadID)
        /// A run of values as one. `parts` holds them singly, for as long as a lossless observer needs them.
        case merged(Parcel, parts: [Parcel])
        case join(Outlet)
        case resume(Outlet)
        case mark(CheckedContinuation<Void, Never>)
        case end

        var joiner: Outlet? {
            if case .join(let outlet) = self { outlet } else { nil }
        }
    }

    var steps: Queue<Step> = Queue()
    /// In subscription order.
    var outlets: [Outlet] = []
    /// Whether some thread or task has taken on the steps.
    var isDraining: Bool = false
    var isFinished: Bool = false
    /// Values that merging made redundant, kept until they can be released outside every lock.
    var redundant: [Parcel] = []
    /// Lossless observers, including those still waiting to join.
    private var losslessCount: Int = 0
    /// Values added since the last step of another kind. Some may have been delivered since.
    private var run: Int = 0

    mutating func append(_ step: Step) {
        if step.joiner?.isLossless == true { losslessCount += 1 }
        run = 0
        steps.append(step)
    }

    mutating func append(_ value: Parcel, merge: ((Parcel, Parcel) -> Parcel)?) {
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

    /// Takes an outlet out, whether or not it has joined yet, for the caller to release outside the lock.
    mutating func removeOutlet(with power: Outlet.Switch) -> Outlet? {
        var removed: Outlet? = outlets.firstIndex { $0.power === power }.map { outlets.remove(at: $0) }
        if removed == nil, case .join(let waiting) = steps.removeLast(where: { $0.joiner?.power === power }) {
            removed = waiting
        }
        if removed?.isLossless == true { losslessCount -= 1 }
        return removed
    }

    private mutating func mergeLast(_ count: Int, using merge: (Parcel, Parcel) -> Parcel) {
        var newestFirst: [Parcel] = []
        var merged: Parcel?
        var parts: [Parcel] = []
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
