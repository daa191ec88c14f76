// Like the other closures of the options, these run inside a commit, and may only read. Every snapshot holds them,
// so they must not keep the outbox itself, and its file, open.
extension ListOptions {
    /// These options, under which a delete action adds an edit to an outbox, and changes no row itself.
    ///
    /// - Parameters:
    ///   - outbox: The outbox of a feed that the list follows.
    ///   - delay: How long the reader has to undo it.
    ///   - mutation: The edit for a row, or `nil` to refuse.
    /// - Returns: The changed options.
    public func onDelete<Mutation>(
        _ outbox: ListOutbox<Mutation>, after delay: Duration = .zero,
        _ mutation: @escaping @Sendable (Mutation.Model) -> Mutation?
    ) -> ListOptions {
        var options = self
        options.gestures.delete[ObjectIdentifier(ListID.identityType(of: Mutation.Model.self))] = {
            [runner = outbox.runner] in
            $0.as(Mutation.Model.self).flatMap(mutation).map { runner.handover(of: $0, after: delay) }
        }
        return options
    }

    /// These options, under which a move action adds an edit to an outbox.
    ///
    /// The edit has to put the row where it was dropped, by giving it another section, or another place in an order that
    /// the list knows. If it would not, the move is refused and nothing is added.
    ///
    /// - Parameters:
    ///   - outbox: The outbox of a feed that the list follows.
    ///   - mutation: The edit for a move, or `nil` to refuse.
    /// - Returns: The changed options.
    public func onMove<Mutation>(
        _ outbox: ListOutbox<Mutation>, _ mutation: @escaping @Sendable (ListMove<Mutation.Model>) -> Mutation?
    ) -> ListOptions {
        onMove(of: Mutation.Model.self) { [runner = outbox.runner] move, item in
            guard let edit = mutation(move) else { return nil }
            let patches = edit.steps.filter { $0.row == nil || $0.row == item.id }.compactMap(\.patch)
            let moved = patches.reduce(item) { $1($0) }
            return GestureHandlers.Moved(item: moved, handover: runner.handover(of: edit, after: .zero))
        }
    }

    /// These options, under which a move action gives its row a new model, in this list alone.
    ///
    /// `change` has to make the model agree with its place: its section, its parent, and its rank if the list is sorted.
    /// If it does not, the move is refused. ``ListService/moves`` then has the row, for you to store.
    public func onMove<Model: Sendable>(_ change: @escaping @Sendable (inout Model, ListMove<Model>) -> Void)
        -> ListOptions
    {
        onMove(of: Model.self) { move, item in
            var model = move.item
            change(&model, move)
            return item.holding(model).map { GestureHandlers.Moved(item: $0) }
        }
    }

    private func onMove<Model: Sendable>(
        of type: Model.Type, _ handler: @escaping @Sendable (ListMove<Model>, ItemBox) -> GestureHandlers.Moved?
    ) -> ListOptions {
        var options = self
        options.gestures.move[ObjectIdentifier(ListID.identityType(of: type))] = { move in
            move.as(type).flatMap { handler($0, move.item.box) }
        }
        return options
    }
}
