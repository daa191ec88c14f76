/// Stands for something that cannot be compared, such as a closure. Copies of a value share it until they change.
package final class Stamp: Hashable, Sendable {
    package init() {}

    package static func == (left: Stamp, right: Stamp) -> Bool { left === right }

    package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
