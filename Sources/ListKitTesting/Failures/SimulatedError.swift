/// The error that this module's sources and races fail a request with, when the test names none.
public struct SimulatedError: Error, Equatable, CustomStringConvertible {
    /// The text that the list shows for it.
    public let description: String

    /// Creates an error with the given text.
    public init(_ description: String = "Simulated failure") {
        self.description = description
    }
}
