import Dispatch
import Foundation
import ListKitReactive
import TestSupport

/// The numbers from `first` to `last`. A merged value shows exactly what it stands for, so gaps can be seen.
struct Stretch: Coalescing, Equatable {
    var first: Int
    var last: Int

    init(_ first: Int, _ last: Int? = nil) {
        self.first = first
        self.last = last ?? first
    }

    func followed(by newer: Stretch) -> Stretch {
        newer.first == last + 1 && first >= 0 ? Stretch(first, newer.last) : Stretch(-1, newer.last)
    }
}

func singles(_ range: ClosedRange<Int>) -> [Stretch] { range.map { Stretch($0) } }

func isGapless(_ stretches: [Stretch], covering range: ClosedRange<Int>) -> Bool {
    stretches.dropFirst().reduce(stretches.first) { $0?.followed(by: $1) }
        == Stretch(range.lowerBound, range.upperBound)
}

final class Log<Entry: Sendable>: Sendable {
    private let storage = Locked<[Entry]>([])
    var entries: [Entry] { storage.withLock { $0 } }
    func add(_ entry: Entry) { storage.withLock { $0.append(entry) } }
}

final class OnDeinit: Sendable {
    private let action: @Sendable () -> Void
    init(_ action: @escaping @Sendable () -> Void) { self.action = action }
    deinit { action() }
}

/// A one-way door. Blocking threads and tasks can both wait for it.
final class Latch: Sendable {
    private let group = DispatchGroup()
    init() { group.enter() }
    func open() { group.leave() }
    func block() { group.wait() }
    func opened() async {
        await withCheckedContinuation { waiter in group.notify(queue: .global()) { waiter.resume() } }
    }
}

/// Keeps an observer stuck in its first call, on another thread, while the test goes on.
final class Stall: Sendable {
    private let entered = Latch()
    private let released = Latch()
    private let isFirst = Locked(true)

    func hold() {
        guard
            isFirst.withLock({ first in
                defer { first = false }
                return first
            })
        else { return }
        entered.open()
        released.block()
    }

    func during(_ trigger: @autoclosure @escaping @Sendable () -> Void, _ body: () async -> Void) async {
        async let sender: Void = onThreads { _ in trigger() }
        await entered.opened()
        await body()
        released.open()
        await sender
    }
}

extension AsyncSequence where Failure == Never {
    func collect() async -> [Element] { await reduce(into: []) { $0.append($1) } }
}
