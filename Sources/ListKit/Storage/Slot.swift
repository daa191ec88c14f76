/// The address of a node. It stays the same for the node's life, in every snapshot, and is then used again.
typealias Slot = Int32

extension Slot {
    /// The parent of the top-level rows. It has no item.
    static var root: Slot { 0 }
    /// No node, or no block.
    static var nowhere: Slot { -1 }
}

extension Slot: PageElement {
    static var blank: Slot { .nowhere }
    static var pageBits: Int { 6 }
}
