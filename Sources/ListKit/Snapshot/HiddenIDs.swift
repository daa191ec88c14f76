// A row's key and its default title are made of its id, which its schema may hide from clients.
extension ListContents {
    private static var digestLength: Int { 32 }

    /// The type of the rows whose ids are hidden.
    var typeWithHiddenID: Any.Type? {
        guard let schema = query.terms?.schema, schema.hidesID else { return nil }
        return ListID.identityType(of: schema.itemType)
    }

    func showsHiddenID(asTitleOf slot: Slot) -> Bool {
        guard let type = typeWithHiddenID else { return false }
        let box = items.forest.items[slot]
        return box.id.type == type && box.isUntitled && settings.names?.title(of: box) == nil
    }

    /// A key with a tilde and a digest in place of a hidden id. Any other stays as it is, and so does the host's own.
    func hidingID(in key: String) -> String {
        guard let type = typeWithHiddenID, settings.names?.hasKey(for: type) != true else { return key }
        let start = kind(of: type) + ":"
        guard key.utf8.starts(with: start.utf8) else { return key }
        let id = key.utf8.dropFirst(start.utf8.count)
        let isDigest = id.first == UInt8(ascii: "~") && id.count == 1 + Self.digestLength
        return isDigest ? key : start + "~" + SHA256.digest(Array(id)).hexadecimal.prefix(Self.digestLength)
    }

    /// A saved view with its keys as rows have them now. It may be from before their ids were hidden.
    func hidingIDs(in state: ListViewState) -> ListViewState {
        guard typeWithHiddenID != nil else { return state }
        var state = state
        for keys in [\ListViewState.expanded, \.collapsed, \.detailed, \.selected] {
            state[keyPath: keys] = Set(state[keyPath: keys].map(hidingID))
        }
        state.focused = state.focused.map(hidingID)
        state.drillPath = state.drillPath.map(hidingID)
        return state
    }
}
