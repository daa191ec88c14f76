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
        /// Indirect, as the size of a continuation is known only at run time, which would slow every copy of a step.
        indirect case mark(CheckedContinuation<Void, Never>)
        case end

        var joiner: Outlet? {
            if case .join(let outlet) = self { outlet } else { nil }
        }
    }

    var steps: Queue<Step> = Queue()
    /// In subscription order. One that is cancelled leaves a gap, until the gaps are half of them.
    private var outlets: [Outlet?] = []
    private var gapCount: Int = 0
    /// Whether this very array went to a drainer, which reads it outside the lock.
    private var isLent: Bool = false
    /// Whether some thread or task has taken on the steps.
    var isDraining: Bool = false
    var isFinished: Bool = false
    /// Values that merging made redundant, kept until they can be released outside every lock.
    var redundant: [Parcel] = []
    /// Lossless observers, including those still waiting to join.
    private var losslessCount: Int = 0
    /// How many steps the last merging left, so that a long line of joins is not gone through for every value.
    private var mergedLength: Int = 0

    mutating func append(_ step: Step) {
        if step.joiner?.isLossless == true { losslessCount += 1 }
        steps.append(step)
    }

    mutating func append(_ value: Parcel, merge: ((Parcel, Parcel) -> Parcel)?) {
        guard !isFinished else { return }
        if let merge, case .merged = steps.peek(fromEnd: 0) {
            absorb(value, parts: [value], using: merge)
        } else {
            steps.append(.value(value, sender: .current))
        }
        mergedLength = min(mergedLength, steps.count)
        guard let merge, steps.count > max(Backlog.limit, 2 * mergedLength) else { return }
        // The whole queue, and not just its tail: observers that come and go cut the values into short runs.
        var backlog = Queue<Step>()
        swap(&backlog, &steps)
        while let step = backlog.popFirst() {
            switch step {
            case .value(let value, _): absorb(value, parts: [value], using: merge)
            case .merged(let value, let parts): absorb(value, parts: parts, using: merge)
            default: steps.append(step)
            }
        }
        mergedLength = steps.count
    }

    mutating func add(_ outlet: Outlet) {
        outlet.power.place = outlets.count
        outlets.append(outlet)
    }

    mutating func lendOutlets() -> [Outlet?] {
        isLent = true
        return outlets
    }

    mutating func takeOutlets() -> [Outlet?] {
        for outlet in outlets { outlet?.power.place = nil }
        gapCount = 0
        return exchange(&outlets, with: [])
    }

    /// Takes an outlet out, whether or not it has joined yet, for the caller to release outside the lock.
    mutating func removeOutlet(with power: Outlet.Switch) -> Outlet? {
        var removed: Outlet?
        if let place = power.place.take() {
            // Copied even if the drainer has just let go. Only the reference count would order its reads before this
            // write, and ThreadSanitizer, which cannot see that, reports a race in an optimized build.
            if exchange(&isLent, with: false), isDraining { outlets = outlets.map { $0 } }
            removed = outlets[place].take()
            gapCount += 1
            if gapCount * 2 > outlets.count { for case let outlet? in takeOutlets() { add(outlet) } }
        } else if case .join(let waiting) = steps.removeLast(where: { $0.joiner?.power === power }) {
            removed = waiting
        }
        if removed?.isLossless == true { losslessCount -= 1 }
        return removed
    }

    /// Adds a value to the merged step at the end, or starts one.
    private mutating func absorb(_ value: Parcel, parts: [Parcel], using merge: (Parcel, Parcel) -> Parcel) {
        var merged = value
        var kept: [Parcel] = []
        if case .merged = steps.peek(fromEnd: 0), case .merged(let older, let earlier) = steps.popLast() {
            merged = merge(older, value)
            kept = earlier
            redundant += [older, value]
        }
        if losslessCount > 0 { kept += parts } else { redundant += parts }
        steps.append(.merged(merged, parts: kept))
    }
}
