import ListKit

/// The rows that a client has chosen for one of the host's actions.
public struct ListSelection<Item: Identifiable & Sendable>: Sendable where Item.ID: Sendable {
    /// The query for just the chosen rows: those with the ids that the client named, or all but for `exceptions`. It
    /// has the reader's filters and text, and the source's scope.
    public let query: ListQuery<Item>
    /// The rows that the client named and that still match, as the source has just given them; `nil` when it chose all
    /// that match.
    public let rows: [Item]?
    /// The ids that are left out of all that match.
    public let exceptions: [Item.ID]
}

/// What an action asks its reader for: some fields of a struct of your own.
public struct ListInputs<Model: Sendable>: Sendable {
    let defaults: Model
    let fields: [Field]

    /// A form starts with the values of `defaults`. A field that is not a `var` stops the program with a message.
    public init(_ defaults: Model, _ fields: [ListField<Model>]) {
        self.defaults = defaults
        self.fields = fields.map(\.erased)
        for field in self.fields { precondition(field.isWritable, "The input “\(field.name)” is no var of a struct.") }
    }
}

extension ListEndpoint {
    /// Something that the host lets clients do. Throw a `ListRequestError` from it to refuse.
    public struct Action: Sendable {
        enum Target { case row, selection, noRow }

        let name: String
        let title: String
        let target: Target
        /// `nil` if it is for no row.
        let itemType: Any.Type?
        /// With their defaults.
        let inputs: FieldValues
        let run: @Sendable (Choice, FieldValues) async throws -> Void
        /// The rows that it is for.
        private(set) var scopes: [QueryScope] = []
        private(set) var asksFirst: Bool

        private init<Model>(
            _ name: String, _ title: String, for target: Target, of itemType: Any.Type?, _ inputs: ListInputs<Model>,
            run: @escaping @Sendable (Choice, Model) async throws -> Void
        ) {
            self.name = name
            self.title = title
            self.target = target
            self.itemType = itemType
            self.inputs = inputs.fields.map { ($0, $0.value(in: inputs.defaults)) }
            self.run = { try await run($0, model(inputs.defaults, setting: $1)) }
            asksFirst = target != .row || !inputs.fields.isEmpty
        }

        /// An action on one row, which a table offers as a button in each.
        public static func row<Item: Identifiable & Sendable>(
            _ name: String, title: String, _ run: @escaping @Sendable (Item) async throws -> Void
        ) -> Action where Item.ID: Sendable {
            row(name, title: title, inputs: ListInputs((), [])) { item, _ in try await run(item) }
        }

        /// The same, with values that the reader is asked for first.
        public static func row<Item: Identifiable & Sendable, Model>(
            _ name: String, title: String, inputs: ListInputs<Model>,
            _ run: @escaping @Sendable (Item, Model) async throws -> Void
        ) -> Action where Item.ID: Sendable {
            Action(name, title, for: .row, of: Item.self, inputs) { choice, model in
                if let row = choice.rows?.first?.as(Item.self) { try await run(row, model) }
            }
        }

        /// An action on the rows that a client has ticked, or on all that match its query. A table says how many those
        /// are, and asks first.
        public static func selection<Item>(
            _ name: String, title: String, _ run: @escaping @Sendable (ListSelection<Item>) async throws -> Void
        ) -> Action {
            selection(name, title: title, inputs: ListInputs((), [])) { chosen, _ in try await run(chosen) }
        }

        /// The same, with values that the reader is asked for first.
        public static func selection<Item, Model>(
            _ name: String, title: String, inputs: ListInputs<Model>,
            _ run: @escaping @Sendable (ListSelection<Item>, Model) async throws -> Void
        ) -> Action {
            Action(name, title, for: .selection, of: Item.self, inputs) { choice, model in
                let chosen = ListSelection<Item>(
                    query: ListQuery(terms: choice.terms, text: choice.text),
                    rows: choice.rows?.compactMap { $0.as(Item.self) },
                    exceptions: choice.exceptions.compactMap { choice.terms.schema.id?.decode($0) as? Item.ID })
                try await run(chosen, model)
            }
        }

        /// An action that has inputs and is for no row, such as adding one. A table offers it as a button above.
        public static func form<Model>(
            _ name: String, title: String, inputs: ListInputs<Model>,
            _ run: @escaping @Sendable (Model) async throws -> Void
        ) -> Action {
            Action(name, title, for: .noRow, of: nil, inputs) { _, model in try await run(model) }
        }

        /// This action for just the rows that a query finds. Others have no button for it, and a selection skips them.
        public func only<Item>(for query: ListQuery<Item>) -> Action {
            var action = self
            action.scopes.append(QueryScope(query))
            return action
        }

        /// This action on one row, which a table has its reader confirm.
        public func askingFirst() -> Action {
            var action = self
            action.asksFirst = true
            return action
        }

        /// What a screen says of it.
        var offer: ListScreen.Action? {
            target == .noRow ? nil : ListScreen.Action(name: name, title: title, isForRow: target == .row)
        }
    }
}
