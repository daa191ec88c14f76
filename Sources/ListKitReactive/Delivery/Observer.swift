/// A value that can stand for itself and the ones before it, so that a slow observer can catch up in one step.
package protocol Coalescing: Sendable {
    /// One value with the effect of this one and then `newer`. It runs under a lock, so it must be O(1) and call
    /// no host code.
    func followed(by newer: Self) -> Self
}

/// What happens when an observer falls behind a source of `Coalescing` values.
///
/// Operators pass it upstream, because only the source can merge: a mapped value no longer knows how.
enum Pace: Sendable {
    /// It gets every value, however many are waiting.
    case lossless
    /// It works inside the call, so it is behind when the source's own queue is long.
    case direct
    /// It buffers, so it is also behind when this backlog is full.
    case buffered(Backlog)
}

/// The receiving end of a subscription. Its closures are called one at a time, and `finish` is the last call.
struct Observer<Value: Sendable>: Sendable {
    let pace: Pace
    let send: @Sendable (Value) -> Void
    let finish: @Sendable () -> Void

    /// An observer one step upstream, with this one's pace and end.
    func fed<Input>(by send: @escaping @Sendable (Input) -> Void) -> Observer<Input> {
        Observer<Input>(pace: pace, send: send, finish: finish)
    }
}
