/// Some rows that may not be loaded. Each is known by its key, which it has again when it comes back, and by its id.
struct KeyedRows: Sendable {
    private struct Maps: Sendable {
        var idsByKey: SharingDictionary<String, ListID> = SharingDictionary()
        var keysByID: SharingDictionary<ListID, String> = SharingDictionary()
    }

    @OutOfLine private var maps: Maps?

    var count: Int { maps?.idsByKey.count ?? 0 }
    var isEmpty: Bool { $maps.isAbsent }
    var keys: [String] { maps?.idsByKey.keys ?? [] }
    var ids: [ListID] { maps?.keysByID.keys ?? [] }

    func contains(key: String) -> Bool { maps?.idsByKey[key] != nil }

    func key(of id: ListID) -> String? { maps?.keysByID[id] }

    mutating func insert(_ id: ListID, key: String) {
        remove(id)
        remove(key: key)
        var new = maps.take() ?? Maps()
        (new.idsByKey[key], new.keysByID[id]) = (id, key)
        maps = new
    }

    /// Returns whether the row was among them.
    @discardableResult
    mutating func remove(key: String) -> Bool {
        guard let id = maps?.idsByKey[key] else { return false }
        return remove(id)
    }

    @discardableResult
    mutating func remove(_ id: ListID) -> Bool {
        guard let key = key(of: id), var new = maps.take() else { return false }
        (new.idsByKey[key], new.keysByID[id]) = (nil, nil)
        if !new.idsByKey.isEmpty { maps = new }
        return true
    }
}
