extension Dictionary {
    /// Removes a member from a set, and the set if that was its last.
    mutating func remove<Member>(_ member: Member, at key: Key) where Value == Set<Member> {
        self[key]?.remove(member)
        if self[key]?.isEmpty == true { self[key] = nil }
    }
}
