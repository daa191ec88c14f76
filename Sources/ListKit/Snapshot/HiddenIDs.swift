// A row's key and its default title are made of its id, which its schema may hide from clients.
extension ListContents {
    private static var digestLength: Int { 32 }

    /// The types of the rows whose ids are hidden.
    var typesWithHiddenIDs: [Any.Type] {
        var schemas = settings.childSchemas.filter(\.hidesID)
        if let own = query.terms?.schema, own.hidesID { schemas.append(own) }
        return schemas.map { ListID.identityType(of: $0.itemType) }
    }

    func showsHiddenID(asTitleOf slot: Slot) -> Bool {
        typesWithHiddenIDs.contains { items[slot].isTitledByID(of: $0) }
    }

    /// A key with a tilde and a digest in place of a hidden id. Any other stays as it is, and so does the host's own.
    func hidingID(in key: String) -> String {
        for type in typesWithHiddenIDs where settings.names?.hasKey(for: type) != true {
            let start = kind(of: type) + ":"
            guard key.utf8.starts(with: start.utf8) else { continue }
            let id = key.utf8.dropFirst(start.utf8.count)
            let isDigest = id.first == UInt8(ascii: "~") && id.count == 1 + Self.digestLength
            return isDigest ? key : start + "~" + SHA256.digest(Array(id)).hexadecimal.prefix(Self.digestLength)
        }
        return key
    }

    /// A saved view with its keys as rows have them now. It may be from before their ids were hidden.
    func hidingIDs(in state: ListViewState) -> ListViewState {
        guard !typesWithHiddenIDs.isEmpty else { return state }
        var state = state
        for keys in [\ListViewState.expanded, \.collapsed, \.detailed, \.selected] {
            state[keyPath: keys] = Set(state[keyPath: keys].map(hidingID))
        }
        state.selectionExceptions = state.selectionExceptions.map { Set($0.map(hidingID)) }
        state.focused = state.focused.map(hidingID)
        state.drillPath = state.drillPath.map(hidingID)
        return state
    }
}
