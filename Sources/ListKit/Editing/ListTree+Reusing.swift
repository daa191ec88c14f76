extension ListTree {
    /// A flat replacement for the top-level rows of `contents`, in which a model that has not changed keeps its box.
    ///
    /// Most models follow the one that they followed before, so they are found with no hashing, and the merge can
    /// then take their nodes over without looking at them again.
    init<Model>(replacingRowsOf contents: ListContents, with models: [Model], traits: ModelTraits<Model>) {
        let (forest, outline): (Forest, Outline) = (contents.items.forest, contents.projection.source)
        guard traits.equals != nil, forest.count > 0, !models.isEmpty else {
            self.init(flat: traits.boxes(models))
            return
        }
        let old: [Slot] = outline.children(of: .root)
        var positions: [Int32] = Array(repeating: 0, count: Int(forest.slotLimit))
        for position: Int in old.indices { positions[Int(old[position])] = Int32(position) }
        var boxes: [ItemBox] = []
        var known: [Slot] = Array(repeating: .nowhere, count: models.count)
        boxes.reserveCapacity(models.count)
        let boxClass: ItemBox.Type = ModelBox<Model>.self
        var guess: Int = 0
        for index: Int in models.indices {
            let id: IDValue = traits.id(models[index])
            var slot: Slot? = guess < old.count ? old[guess] : nil
            var box: ItemBox = forest.items[slot ?? .root]
            if type(of: box) != boxClass || box.id.value != id {
                slot = forest.child(ListID(type: traits.identityType, value: id), of: .root)
                box = forest.items[slot ?? .root]
            }
            if let slot: Slot { guess = Int(positions[Int(slot)]) + 1 }
            // Safe: the box's class is checked first.
            if let slot: Slot, type(of: box) == boxClass,
                unsafeDowncast(box, to: ModelBox<Model>.self).holds(models[index], traits)
            {
                known[index] = slot
                boxes.append(box)
            } else {
                boxes.append(ModelBox(models[index], traits))
            }
        }
        self.init(flat: boxes)
        unchanged = known
    }
}
