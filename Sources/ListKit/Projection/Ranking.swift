/// The scores of a ranked search, and the order that they give.
///
/// A node ranks as the best match in its subtree. Under each parent the kept children are in order of rank, and ties
/// are in the order from before the search. Hidden children may lie anywhere among them.
struct Ranking: Sendable {
    struct Scores: PageElement, Equatable {
        static var blank: Scores { Scores() }
        static var pageBits: Int { 6 }

        /// `Int.min` where there is no match.
        var own: Int = .min
        var below: Int = .min

        var best: Int { max(own, below) }
    }

    private(set) var scores: PagedArray<Scores> = PagedArray()

    mutating func setScore(_ score: Int?, at slot: Slot) {
        let own = score.map { max($0, .min + 1) } ?? .min
        if scores[slot].own != own { scores[slot].own = own }
    }

    mutating func setBestChild(_ child: Slot?, of parent: Slot) {
        let below = child.map { scores[$0].best } ?? .min
        if scores[parent].below != below { scores[parent].below = below }
    }

    mutating func forget(_ slot: Slot) {
        if scores[slot] != Scores() { scores[slot] = Scores() }
    }

    /// Puts siblings, which come in their unsearched order, in order of rank. Those with no match go last.
    func ordered(_ slots: ArraySlice<Slot>) -> [Slot] {
        var reader = PagedArray.Reader(scores)
        var ranked: [SortWord] = []
        var others: [Slot] = []
        for (slot, index) in zip(slots, Int32(0)...) {
            let best = reader[slot].best
            if best == .min {
                others.append(slot)
            } else {
                ranked.append(SortWord(word: ~Int64(best).sortWord, index: index))
            }
        }
        ranked.sortByWord(in: ranked.indices)
        return ranked.map { slots[slots.startIndex + Int($0.index)] } + others
    }

    /// Where a detached node belongs among the children of `parent`, all of which that show are in order.
    func index(for slot: Slot, under parent: Slot, in outline: Outline, unsearched: Outline) -> Int {
        let best = scores[slot].best
        lazy var offset = unsearched.offset(of: slot, by: .all)
        var range = 0..<outline.tally(under: parent)[.shown]
        var follower: Slot?
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            guard let other = outline.child(of: parent, at: middle, by: .shown)?.slot else { break }
            let rival = scores[other].best
            if best > rival || (best == rival && offset < unsearched.offset(of: other, by: .all)) {
                follower = other
                range = range.lowerBound..<middle
            } else {
                range = middle + 1..<range.upperBound
            }
        }
        return follower.map { outline.offset(of: $0, by: .all) } ?? outline.tally(under: parent)[.all]
    }
}
