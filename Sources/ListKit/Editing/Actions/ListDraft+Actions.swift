extension ListDraft {
    /// The node that an action names, if it names one.
    func require(_ reference: ListAction.Reference?) throws(ListError) -> Slot? {
        switch reference {
        case nil: return nil
        case .id(let id):
            let slot = try require(id)
            guard !contents.withholds(slot) else { throw ListError(.unknownID, "No row has this id", ids: [id]) }
            return slot
        case .key(let key):
            guard let slot = contents.settings.keyIndex.slot(of: key, in: contents), !contents.withholds(slot) else {
                throw ListError(.unknownKey, "No row has the key “\(key.prefix(128))”")
            }
            return slot
        }
    }

    /// Opens a row and the siblings that show beside it.
    mutating func expandSiblings(of slot: Slot) {
        for sibling in contents.projection.source.children(of: forest.parent(of: slot))
        where forest.flags(of: sibling).contains(.parent) && !contents.projection.shown.places[sibling].isHidden {
            setFoldAlone(.open, of: sibling)
        }
    }

    mutating func activate(_ slot: Slot) {
        if contents.selection.isEditing {
            _ = toggleSelection(of: slot)
        } else {
            effects.events.append(.activation(ListRow(frame: base, slot: slot)))
        }
    }
}

extension ListAction {
    func require<Value>(_ value: Value?, _ name: String) throws(ListError) -> Value {
        guard let value else { throw ListError(.invalidAction, "The action “\(kind)” needs a \(name)") }
        return value
    }
}

extension ListSnapshot {
    /// The row that an action names, or `nil` if it names none that is here.
    public func row(namedBy action: ListAction) -> ListRow? {
        let row: ListRow? =
            switch action.row {
            case nil: nil
            case .id(let id): self[id]
            case .key(let key): self[key: key]
            }
        return row.flatMap { frame.contents.withholds($0.slot) ? nil : $0 }
    }
}
