extension ListContents {
    /// The models of one type at some nodes, as the host gave them: a tree's have all their children again.
    ///
    /// In such a tree it is O(the nodes beneath them), each of which is visited once.
    func models<Model>(at slots: [Slot], as type: Model.Type) -> [Model] {
        let (forest, outline) = (items.forest, projection.source)
        guard let refilled = settings.shape?.refilled else { return slots.compactMap { items[$0].as(type) } }
        var wholes: [Slot: ItemBox] = [:]
        for top in slots where wholes[top] == nil {
            for slot in outline.subtree(of: top).reversed() where outline.tally(under: slot).all > 0 {
                let children = outline.children(of: slot).map { wholes[$0] ?? forest.items[$0] }
                wholes[slot] = refilled(forest.items[slot], children)
            }
        }
        return slots.compactMap { AnyListItem(wholes[$0] ?? forest.items[$0], names: items.names).as(type) }
    }
}
