/// A model that says what its row is called. Conforming is optional: any `Identifiable`, `Sendable` model is a row.
public protocol ListItem: Identifiable, Sendable where ID: Sendable {
    /// The text that search and the default presenters use.
    var title: String { get }
}
