#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// Something that the reader does, as a value that a ``ListOutbox`` can keep and send.
///
/// ```swift
/// struct Mail: Identifiable { let id: Int; var isStarred = false }
///
/// enum MailEdit: ListMutation {
///     case star(Mail.ID, Bool)
///
///     func apply(to mail: inout ListEdits<Mail>) {
///         if case .star(let id, let isOn) = self { mail.update(id) { $0.isStarred = isOn } }
///     }
///
///     var inverse: MailEdit? { if case .star(let id, let isOn) = self { .star(id, !isOn) } else { nil } }
/// }
/// ```
///
/// Its code may run on any thread, and any number of times. It must not use an outbox or edit a list.
public protocol ListMutation: Codable, Sendable {
    /// The type of the rows that it edits.
    associatedtype Model: Identifiable & Sendable where Model.ID: Codable & Sendable

    /// Says what the server will do, so that lists can show it meanwhile.
    func apply(to rows: inout ListEdits<Model>)

    /// The mutation that takes this one back after it has been sent. By default there is none.
    var inverse: Self? { get }

    /// This mutation with the id under which a draft was saved, wherever it has the draft's.
    ///
    /// By default, an id that is a number is replaced where ``apply(to:)`` names a row by it, as the same number may be
    /// something else elsewhere. Any other id is replaced everywhere. So write this only if a mutation refers to a
    /// draft by a number in some other way, as a reply does to its parent.
    func replacing(_ draft: Model.ID, with saved: Model.ID) -> Self
}

extension ListMutation {
    /// None, so it can be undone only before it is sent.
    public var inverse: Self? { nil }

    var edits: ListEdits<Model> {
        var edits = ListEdits<Model>()
        apply(to: &edits)
        return edits
    }

    var steps: [WaitingEdit.Step] { edits.steps }

    /// The form in which lists get it, with what some of them know of its rows.
    func waitingEdit(key: UUID, among lists: [FeedLog.Subscriber] = []) -> WaitingEdit {
        let edits = edits
        let loaded = edits.steps.compactMap(\.row).compactMap { id in lists.lazy.compactMap { $0.item(id) }.first }
        let sweeps = edits.steps.filter { $0.row == nil }.compactMap(\.patch)
        let swept = sweeps.flatMap { sweep in lists.flatMap { $0.allItems() }.filter { sweep($0) !== $0 } }
        return WaitingEdit(key: key, steps: edits.steps, known: loaded + swept + edits.seen)
    }
}

/// What a ``ListMutation`` does to rows. Each list that follows the outbox's feed makes these edits on its own rows.
///
/// A closure runs again on each version of its row, and the server may have made the change by then. So set values, and
/// do not toggle them.
public struct ListEdits<Model: Identifiable & Sendable> where Model.ID: Sendable {
    fileprivate var steps: [WaitingEdit.Step] = []
    fileprivate var seen: [ItemBox] = []

    /// Changes a row. It leaves the lists whose queries it then fails, and enters those that it then passes if some list
    /// has it now.
    public mutating func update(_ id: Model.ID, _ change: @escaping @Sendable (inout Model) -> Void) {
        steps.append(.update(ListID(Model.self, id), RowChange.patch(change)))
    }

    /// The same, given the model as the reader saw it. It can then enter a list even if none has it, as after a restart.
    public mutating func update(_ model: Model, _ change: @escaping @Sendable (inout Model) -> Void) {
        seen.append(AnyListItem(item: model).box)
        update(model.id, change)
    }

    /// Changes every row that passes a test, also those that pages bring later. O(n) in each list.
    public mutating func update(
        where isWanted: @escaping @Sendable (Model) -> Bool, _ change: @escaping @Sendable (inout Model) -> Void
    ) {
        steps.append(.sweep(RowChange.patch(change, where: isWanted)))
    }

    /// Removes a row.
    public mutating func remove(_ id: Model.ID) {
        steps.append(.remove(ListID(Model.self, id)))
    }

    /// Adds a row to the lists whose queries it passes, where each puts its feed's new rows, or else at the end.
    ///
    /// For a row that may be there already, follow it with an update.
    public mutating func insert(_ draft: Model) {
        steps.append(.insert(AnyListItem(item: draft).box))
    }
}
