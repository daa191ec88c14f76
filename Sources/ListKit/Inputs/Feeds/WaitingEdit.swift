#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// An edit in an outbox, as the lists that follow its feed see it.
struct WaitingEdit: Sendable {
    /// One thing that it does.
    enum Step: Sendable {
        case insert(ItemBox)
        case update(ListID, RowChange.Patch)
        /// An update of every row, which leaves most as they are.
        case sweep(RowChange.Patch)
        case remove(ListID)

        var row: ListID? {
            switch self {
            case .insert(let item): item.id
            case .update(let id, _), .remove(let id): id
            case .sweep: nil
            }
        }

        var patch: RowChange.Patch? {
            switch self {
            case .update(_, let patch), .sweep(let patch): patch
            case .insert, .remove: nil
            }
        }
    }

    enum Event: Sendable {
        case added
        /// A draft that it names has been saved under another id.
        case changed
        /// `saved` has the items that the server gave back, by the ids that the edit had for their rows.
        case confirmed(saved: [ListID: ItemBox])
        case withdrawn
        /// Its try has ended, and nothing more is to be sent just now.
        case rested
    }

    let key: UUID
    var steps: [Step]
    /// What its rows were before it, as far as that is known, for the lists that lack them.
    let known: [ItemBox]
}

extension [WaitingEdit.Step] {
    /// The rows that they say are new. One that they also update may be there already.
    var drafts: [ListID] {
        let updated = Set(filter { $0.patch != nil }.compactMap(\.row))
        return compactMap { if case .insert(let item) = $0, !updated.contains(item.id) { item.id } else { nil } }
    }
}
