import ListKitTesting

extension SeededGenerator {
    package init(_ seed: Int) { self.init(seed: UInt64(seed)) }

    package mutating func int(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }

    package mutating func below(_ limit: Int) -> Int { Int.random(in: 0..<limit, using: &self) }

    package mutating func oneIn(_ count: Int) -> Bool { below(count) == 0 }

    /// One of the elements, or `nil` if there are none.
    package mutating func pick<Element>(_ elements: [Element]) -> Element? { elements.randomElement(using: &self) }

    /// One of the elements, of which there must be some.
    package mutating func one<Element>(of elements: [Element]) -> Element { elements[below(elements.count)] }
}
