/// The model of a section's header row.
public struct ListSectionHeader<Key: Hashable & Sendable>: ListItem, Equatable {
    /// What the rows of the section have in common.
    public let id: Key

    /// The key as text. Give the service a title closure for this type to call it something else.
    public var title: String { IDValue(id).text }
}

extension ListTree {
    /// Models under one ``ListSectionHeader`` for each key, in the order in which the keys first appear.
    ///
    /// Headers start open, hide while their section is empty, and are neither matched nor selected. A model whose key
    /// changes moves to its new section. The keys in `sections` come first, in that order, and show even with no rows.
    public init<Item: Identifiable & Sendable, Key: Hashable & Sendable>(
        _ models: some Sequence<Item>, sectionedBy key: @escaping @Sendable (Item) -> Key, sections declared: [Key] = []
    ) where Item.ID: Sendable {
        let traits = ModelTraits<ListSectionHeader<Key>>.identifiable
        let arrange: @Sendable ([ItemBox]) -> ListTree = { models in
            var boxes: [ItemBox] = []
            var parents: [Int32] = []
            var flags: [NodeFlags] = []
            var headers: [Key: Int32] = [:]
            func addHeader(_ section: Key, flags own: NodeFlags) {
                guard headers[section] == nil else { return }
                headers[section] = Int32(boxes.count)
                boxes.append(ModelBox(ListSectionHeader(id: section), traits))
                parents.append(.nowhere)
                flags.append(own)
            }
            for section in declared { addHeader(section, flags: [.parent, .section]) }
            for box in models where box.id.type != traits.identityType {
                let section = box.model(as: Item.self).map(key)
                if let section { addHeader(section, flags: .header) }
                boxes.append(box)
                parents.append(section.flatMap { headers[$0] } ?? .nowhere)
                flags.append([])
            }
            return Self.arranging(boxes, parents: parents, flags: flags).0
        }
        self = arrange(ItemBox.boxes(models))
        shape = TreeShape(
            arrange: arrange, addsHeaders: true,
            home: { box in
                box.model(as: Item.self).map { .section(header: ModelBox(ListSectionHeader(id: key($0)), traits)) }
            })
    }
}

extension NodeFlags {
    static var header: NodeFlags { [.parent, .section, .implied] }
}

extension ListMove {
    /// The key of the section that the row is to be in, if it is a `Key`.
    public func section<Key: Hashable & Sendable>(as type: Key.Type = Key.self) -> Key? {
        parent?.as(ListSectionHeader<Key>.self)?.id
    }
}
