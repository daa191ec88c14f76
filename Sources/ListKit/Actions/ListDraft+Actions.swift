extension ListDraft {
    /// The node that an action names, if it names one.
    func require(_ reference: ListAction.Reference?) throws(ListError) -> Slot? {
        switch reference {
        case nil: return nil
        case .id(let id): return try require(id)
        case .key(let key):
            guard let slot = contents.settings.keyIndex.slot(of: key, in: contents) else {
                throw ListError(.unknownKey, "No row has the key “\(key.prefix(128))”")
            }
            return slot
        }
    }

    /// Does any action that needs neither the source nor a task.
    mutating func perform(_ action: ListAction, named: Slot?) throws(ListError) {
        switch action.kind {
        case .expandAll: open(named ?? .root, levels: .max, nodeLimit: ExpansionRequest.usualNodeLimit)
        case .collapseAll: open(named ?? .root, levels: 0, nodeLimit: 0)
        case .expandToDepth:
            open(
                .root, levels: max(try action.require(action.count, "count"), 0),
                nodeLimit: ExpansionRequest.usualNodeLimit)
        case .selectAll: selectAll()
        case .deselectAll: replaceSelection(with: [])
        case .beginEditing, .endEditing: setEditing(action.kind == .beginEditing)
        case .moveFocus: moveFocus(.by(try action.require(action.count, "count")))
        case .focusFirst: moveFocus(.first)
        case .focusLast: moveFocus(.last)
        case .focusParent: moveFocus(.parent)
        case .goBack: _ = goBack()
        case .goForward: _ = goForward()
        case .setActive: setActive(named)
        case .sortByTitle: setOrder(.byTitle(descending: false))
        case .clearSort: setOrder(nil)
        case _ where ListAction.Kind.viewing.contains(action.kind) || ListAction.Kind.editing.contains(action.kind):
            let slot = named ?? contents.navigation.focus
            if slot != .nowhere { try perform(action, on: slot) }
        default: throw .unknown(action.kind)
        }
    }

    private mutating func perform(_ action: ListAction, on slot: Slot) throws(ListError) {
        switch action.kind {
        case .toggle: _ = setOpen(slot, !isOpen(slot))
        case .expand, .collapse: _ = setOpen(slot, action.kind == .expand)
        case .expandSiblings:
            for sibling in contents.projection.source.children(of: forest.parent(of: slot))
            where forest.flags(of: sibling).contains(.parent) && !contents.projection.shown.places[sibling].isHidden {
                setOpenAlone(sibling, true)
            }
        case .reveal: _ = reveal(slot)
        case .toggleDetail: _ = setShowsDetail(slot, nil)
        case .select, .deselect: _ = select(slot, action.kind == .select)
        case .activate where !contents.selection.isEditing:
            effects.events.append(.activation(ListRow(frame: base, slot: slot)))
        case .activate, .toggleSelection: _ = select(slot, !contents.selection.contains(slot))
        case .selectRange: _ = selectRange(to: slot)
        case .focus: _ = focus(slot)
        case .enter: _ = enter(slot)
        case .delete:
            try check(options.canDelete, allows: slot, to: "deleted")
            remove(slot)
            effects.events.append(.deletion(ListRow(frame: base, slot: slot)))
        default: try performMove(action, of: slot)
        }
    }

    private mutating func performMove(_ action: ListAction, of slot: Slot) throws(ListError) {
        let target = try require(action.target)
        try check(options.canMove, allows: slot, to: "moved")
        if action.kind == .moveTo {
            if let target, !forest.flags(of: target).contains(.parent) {
                throw ListError(.refused, "A row cannot be moved into a leaf", ids: [forest.items[target].id])
            }
            try move(slot, to: target ?? .root, at: nil)
        } else {
            try refuseUnderSort()
            try move(slot, beside: action.require(target, "target"), after: action.kind == .moveAfter)
        }
        if didChange { effects.events.append(.move(ListRow(frame: Frame(contents), slot: slot))) }
    }

    private func check(_ permission: (@Sendable (AnyListItem) -> Bool)?, allows slot: Slot, to verb: String)
        throws(ListError)
    {
        guard forest.flags(of: slot).contains(.section) || permission?(contents.items[slot]) != true else { return }
        throw ListError(.refused, "This row may not be \(verb)", ids: [forest.items[slot].id])
    }
}
