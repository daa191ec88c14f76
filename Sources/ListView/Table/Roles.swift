/// The field names given on the command line. Each replaces the usual names for its purpose, and may be dotted.
struct RecordKeys: Sendable, Equatable {
    var title: String?
    var children: String?
    var id: String?
    var parent: String?
}

/// What a field means for its record's place in a tree. One can have several roles, as with `--id-key name`.
struct Roles: Sendable {
    /// Lower ranks are preferred when a record has more than one title.
    let titleRank: Int?
    let isID: Bool
    let isParent: Bool

    init(of name: String, given keys: RecordKeys) {
        func rank(_ given: String?, usual: [String]) -> Int? {
            given.map { [$0].firstIndex(of: name) } ?? usual.firstIndex(of: name.lowercased())
        }
        titleRank = rank(keys.title, usual: ["name", "title", "label"])
        isID = rank(keys.id, usual: ["id"]) != nil
        let isParentsID =
            keys.parent.map { name == $0 + "." + (keys.id ?? "id") } ?? (name == "parent." + (keys.id ?? "id"))
        isParent = isParentsID || rank(keys.parent, usual: ["parent", "parent_id", "parentid"]) != nil
    }
}
