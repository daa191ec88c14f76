/// The address of a node. It stays the same for the node's life, in every snapshot, and is then used again.
typealias Slot = Int32

extension Slot {
    /// The parent of the top-level rows. It has no item.
    static var root: Slot { 0 }
    /// No node, block or index. It stands for `nil` in arrays with an element for each row, and takes no more room.
    static var nowhere: Slot { -1 }
}
