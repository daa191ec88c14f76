/// Some rows that may not be loaded. Each is known by its key, which it has again when it comes back, and by its id.
struct KeyedRows: Sendable {
    private var idsByKey: SharingDictionary<String, ListID> = SharingDictionary()
    private var keysByID: SharingDictionary<ListID, String> = SharingDictionary()

    var count: Int { idsByKey.count }
    var isEmpty: Bool { idsByKey.isEmpty }
    var keys: some Sequence<String> { idsByKey.keys }
    var ids: some Sequence<ListID> { keysByID.keys }

    func contains(key: String) -> Bool { idsByKey[key] != nil }

    func key(of id: ListID) -> String? { keysByID[id] }

    mutating func insert(_ id: ListID, key: String) {
        remove(id)
        remove(key: key)
        idsByKey[key] = id
        keysByID[id] = key
    }

    /// Returns whether the row was among them.
    @discardableResult
    mutating func remove(key: String) -> Bool {
        guard let id = idsByKey[key] else { return false }
        return remove(id)
    }

    @discardableResult
    mutating func remove(_ id: ListID) -> Bool {
        guard let key = keysByID[id] else { return false }
        keysByID[id] = nil
        idsByKey[key] = nil
        return true
    }
}
