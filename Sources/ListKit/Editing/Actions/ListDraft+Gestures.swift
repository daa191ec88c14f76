// The delete and move actions. Each checks all its rows before it changes any.
extension ListDraft {
    mutating func delete(_ slots: [Slot]) throws(ListError) {
        var handovers: [Slot: GestureHandlers.Handover] = [:]
        for slot in slots {
            let handler = options.gestures.delete[ObjectIdentifier(forest.items[slot].id.type)]
            try check(options.canDelete, hasHandler: handler != nil, allows: slot, to: "deleted")
            guard let handler else { continue }
            guard let handover = handler(contents.items[slot]) else { throw refusal(of: slot, "deleted") }
            try checkFeed(of: handover)
            handovers[slot] = handover
        }
        // A row that has gone with its ancestor is not a deletion of its own.
        for slot in slots where forest.isLive(slot) {
            if let handover = handovers[slot] {
                effects.handovers.append(handover)
            } else {
                remove(slot)
                effects.events.append(.deletion(ListRow(frame: base, slot: slot)))
            }
        }
    }

    /// Moves a row next to the action's target, or with no `side` to the end of the target's children.
    mutating func drag(_ slot: Slot, _ side: Side?, targetOf action: ListAction) throws(ListError) {
        let target = try require(action.target)
        if let side {
            let anchor = try action.require(target, "target")
            try drag([slot], to: forest.parent(of: anchor), at: side == .before ? .before(anchor) : .after(anchor))
        } else if let target, !forest.flags(of: target).contains(.parent) {
            throw ListError(.refused, "A row cannot be moved into a leaf", ids: [forest.items[target].id])
        } else {
            try drag([slot], to: target ?? .root, at: .last)
        }
    }

    /// Moves rows to one place, in their order. It is tried on a copy first, as a row's model may take it elsewhere.
    /// With no `start`, they were dropped where they stand.
    mutating func drag(_ slots: [Slot], to parent: Slot, at start: Position<Slot>?) throws(ListError) {
        for slot in slots {
            try check(options.canMove, hasHandler: moveHandler(of: slot) != nil, allows: slot, to: "moved")
        }
        guard let start else { return }
        var trial = ListDraft(contents)
        var drops: [(slot: Slot, position: Position<Slot>, moved: GestureHandlers.Moved)] = []
        var position = start
        for slot in slots where slot != start.anchor {
            if let moved = try trial.tryDrop(slot, under: parent, at: position) {
                drops.append((slot, position, moved))
            }
            if start.leansOnStart { position = .after(slot) }
        }
        effects.released.append(trial.contents)
        let before = Frame(contents)
        for (slot, position, moved) in drops {
            if let handover = moved.handover {
                effects.handovers.append(handover)
                continue
            }
            if moved.item !== forest.items[slot] { update(slot, to: moved.item) }
            // A live list that knows its order puts the row in it.
            if contents.rowOrders.isEmpty { try move(slot, to: parent, at: position) }
        }
        let old = forest
        putInOrder(drops.map { forest.rowID(of: $0.slot) }, since: old)
        let frame = Frame(contents)
        for (slot, _, moved) in drops where moved.handover == nil && frame.place(of: slot) != before.place(of: slot) {
            effects.events.append(.move(ListRow(frame: frame, slot: slot)))
        }
    }

    /// Makes one move as the list would, and throws unless the row is then where it was dropped. Returns `nil` if it is
    /// there already.
    private mutating func tryDrop(_ slot: Slot, under parent: Slot, at position: Position<Slot>) throws(ListError)
        -> GestureHandlers.Moved?
    {
        let (old, stays) = (forest, forest.parent(of: slot) == parent)
        let wanted = neighbours(of: slot, under: parent, at: position)
        var moved = GestureHandlers.Moved(item: forest.items[slot])
        if let handler = moveHandler(of: slot) {
            guard !stays || wanted != neighbours(of: slot, under: parent, at: .after(slot)) else { return nil }
            let (previous, next) = (wanted.previous.map { contents.items[$0] }, wanted.next.map { contents.items[$0] })
            let move = ListMove(
                item: contents.items[slot], previous: previous, next: next,
                parent: parent == .root ? nil : contents.items[parent])
            guard let made = handler(move), stored(made.item).id == moved.item.id else {
                throw refusal(of: slot, "moved")
            }
            if let handover = made.handover { try checkFeed(of: handover) }
            moved = made
        }
        if position.anchor != nil, moveHandler(of: slot) == nil || contents.projection.search?.ranking != nil {
            try refuseUnderSort()
        }
        // An outbox's edit has only the model to move a row by.
        if moved.handover == nil { try relocate(slot, to: parent, at: position) }
        let item = stored(moved.item)
        if !stays, namesAnotherHome(item, than: parent) {
            let cause = "This row's model names another section or parent, so change it with `onMove`"
            throw ListError(.refused, cause, ids: [item.id])
        }
        update(slot, toStored: item)
        putInOrder([forest.rowID(of: slot)], since: old)

        // Under another parent, the order may put it anywhere.
        let isThere = forest.isLive(parent) && forest.parent(of: slot) == parent
        guard isThere, !stays || wanted == neighbours(of: slot, under: parent, at: .after(slot)) else {
            throw ListError(
                .refused, "The list's order would not have this row there, so change its rank with `onMove`",
                ids: [item.id])
        }
        return moved
    }

    private func namesAnotherHome(_ item: ItemBox, than parent: Slot) -> Bool {
        guard let home = contents.settings.shape?.home(item) else { return false }
        guard parent != .root else { return home.id != nil }
        // Only the top level has sections, so a row under another row may be of any.
        if case .section = home, !forest.flags(of: parent).contains(.section) { return false }
        return home.id != forest.items[parent].id
    }

    /// The siblings on each side of a position, in the order on screen, but for the row that is being moved.
    private func neighbours(of slot: Slot, under parent: Slot, at position: Position<Slot>) -> (
        previous: Slot?, next: Slot?
    ) {
        let outline = contents.projection.unsearched
        let index =
            switch position {
            case .first: 0
            case .last: childCount(of: parent)
            case .before(let anchor): outline.offset(of: anchor, by: .all)
            case .after(let anchor): outline.offset(of: anchor, by: .all) + 1
            }
        func first(of indices: Int...) -> Slot? {
            indices.compactMap { outline.child(of: parent, at: $0, by: .all)?.slot }.first { $0 != slot }
        }
        return (first(of: index - 1, index - 2), first(of: index, index + 1))
    }

    private func moveHandler(of slot: Slot) -> (@Sendable (ListMove<AnyListItem>) -> GestureHandlers.Moved?)? {
        options.gestures.move[ObjectIdentifier(forest.items[slot].id.type)]
    }

    private func check(
        _ permission: (@Sendable (AnyListItem) -> Bool)?, hasHandler: Bool, allows slot: Slot, to verb: String
    ) throws(ListError) {
        let isAllowed = !forest.flags(of: slot).contains(.section) && permission?(contents.items[slot]) ?? hasHandler
        if !isAllowed { throw refusal(of: slot, verb) }
    }

    private func checkFeed(of handover: GestureHandlers.Handover) throws(ListError) {
        if contents.settings.followings.contains(where: { ObjectIdentifier($0.log) == handover.log }) { return }
        throw ListError(.refused, "The list does not follow the feed of its outbox, so it would not show the edit")
    }

    private func refusal(of slot: Slot, _ verb: String) -> ListError {
        ListError(.refused, "This row may not be \(verb)", ids: [forest.items[slot].id])
    }
}

extension Frame {
    fileprivate func place(of slot: Slot) -> (parent: Slot, offset: Int) {
        (forest.parent(of: slot), contents.projection.unsearched.offset(of: slot, by: .all))
    }
}
