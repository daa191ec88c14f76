/// What a host said about the titles, kinds and keys of its model types.
final class ItemNames: Sendable {
    struct Entry: Sendable {
        let type: Any.Type
        let title: (@Sendable (ItemBox) -> String?)?
        let kind: String?
        let key: (@Sendable (ItemBox) -> String?)?
    }

    private let entries: [Entry]

    init(_ entries: [Entry]) {
        self.entries = entries.reversed()
    }

    var hasKeys: Bool { entries.contains { $0.key != nil } }

    func hasKey(for type: Any.Type) -> Bool { entries.contains { $0.type == type && $0.key != nil } }

    func hasTitle(for type: Any.Type) -> Bool { entries.contains { $0.type == type && $0.title != nil } }

    func title(of box: ItemBox) -> String? {
        for entry in entries {
            if let title = entry.title?(box) { return title }
        }
        return nil
    }

    func kind(of type: Any.Type) -> String? {
        entries.first { $0.type == type && $0.kind != nil }?.kind
    }

    func keyText(of box: ItemBox) -> String? {
        entries.lazy.compactMap { $0.key?(box) }.first
    }
}
