#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

// Giving a mutation the saved id of a draft. The cases of a mutation are the host's, so this is done in its JSON.
extension ListMutation {
    /// Replaces the id in the mutation's encoded form.
    public func replacing(_ draft: Model.ID, with saved: Model.ID) -> Self {
        guard var json = try? outboxJSON(self), let old = try? outboxJSON(draft), let new = try? outboxJSON(saved)
        else {
            return self
        }
        let isNumber = Double(String(decoding: old, as: UTF8.self)) != nil
        let draftID = ListID(Model.self, draft)
        func mentions(in mutation: Self) -> Int { mutation.steps.count { $0.row == draftID } }

        var result = self
        for range in json.ranges(of: old).reversed() {
            // Within a longer string, each quote follows a backslash.
            if json[..<range.lowerBound].last == UInt8(ascii: "\\") { continue }
            var changed = json
            changed.replaceSubrange(range, with: new)
            guard let candidate = try? JSONDecoder().decode(Self.self, from: Data(changed)) else { continue }
            if isNumber, mentions(in: candidate) >= mentions(in: result) { continue }
            (json, result) = (changed, candidate)
        }
        return result
    }

    /// The models of a server's reply, by the ids that this mutation has for their rows. Those with other ids are its
    /// drafts, in order.
    func rows(savedAs models: [Model]) -> [(id: Model.ID, saved: Model)] {
        let steps = steps
        let (named, returned) = (Set(steps.compactMap(\.row)), Set(models.map { ListID(Model.self, $0.id) }))
        let kept = models.filter { named.contains(ListID(Model.self, $0.id)) }
        let renamed = models.filter { !named.contains(ListID(Model.self, $0.id)) }
        let drafts = steps.compactMap { step -> Model.ID? in
            guard case .insert(let item) = step, !returned.contains(item.id) else { return nil }
            return item.model(as: Model.self)?.id
        }
        return kept.map { ($0.id, $0) } + (drafts.count == renamed.count ? Array(zip(drafts, renamed)) : [])
    }
}

/// A draft's id, and the one that the server has given it.
struct SavedDraft<Mutation: ListMutation>: Sendable {
    let draft: Mutation.Model.ID
    let saved: Mutation.Model.ID
    private let draftJSON: [UInt8]

    init(_ draft: Mutation.Model.ID, as saved: Mutation.Model.ID) throws {
        (self.draft, self.saved, draftJSON) = (draft, saved, try outboxJSON(draft))
    }

    /// Whether some steps make a new draft with the same id, which is then theirs.
    func isReused(by steps: [WaitingEdit.Step]) -> Bool {
        steps.drafts.contains(ListID(Mutation.Model.self, draft))
    }

    /// Whether some JSON may name the draft. That is far quicker to see than to replace it.
    func appears(in json: [UInt8]) -> Bool { json.firstRange(of: draftJSON) != nil }

    func applied(to mutation: Mutation) -> Mutation { mutation.replacing(draft, with: saved) }
}

/// Equal values give equal bytes, on one line.
func outboxJSON(_ value: some Encodable) throws -> [UInt8] {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return Array(try encoder.encode(value))
}
