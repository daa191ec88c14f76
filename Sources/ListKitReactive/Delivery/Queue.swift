/// A first-in, first-out queue. Each operation is amortized O(1) unless it says otherwise.
///
/// Removed elements are handed to the caller and not kept, so the caller decides where they are released.
package struct Queue<Element> {
    private var slots: [Element?] = []
    private var head: Int = 0

    package init() {}

    package var count: Int { slots.count - head }
    package var isEmpty: Bool { head == slots.count }

    /// The element `distance` places before the last one.
    func peek(fromEnd distance: Int) -> Element? {
        distance < count ? slots[slots.count - 1 - distance] : nil
    }

    package mutating func append(_ element: Element) {
        slots.append(element)
    }

    package mutating func popFirst() -> Element? {
        guard !isEmpty else { return nil }
        let element = slots[head].take()
        head += 1
        if head * 2 >= slots.count {
            slots.removeSubrange(..<head)
            head = 0
        }
        return element
    }

    mutating func popLast() -> Element? {
        isEmpty ? nil : slots.removeLast()
    }

    /// Removes the last element that passes the test. O(n).
    mutating func removeLast(where test: (Element) -> Bool) -> Element? {
        slots.lastIndex { $0.map(test) ?? false }.flatMap { slots.remove(at: $0) }
    }
}

extension Queue: Sendable where Element: Sendable {}
