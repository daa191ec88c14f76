/// Keeps a large value that is usually absent on the heap, so that its owner stays small and cheap to copy.
@propertyWrapper
package struct OutOfLine<Value: Sendable>: Sendable {
    // Not an indirect enum, which crashes Swift 6.3 inside a `consuming` parameter.
    private final class Box: Sendable {
        let value: Value

        init(_ value: Value) { self.value = value }
    }

    private var box: Box?

    package init() {}

    package var wrappedValue: Value? {
        get { box?.value }
        set { box = newValue.map(Box.init) }
    }
}
