/// A matcher made ready for one search text.
struct SearchPattern: Sendable {
    enum Test: Sendable {
        case folded(FoldedText)
        case fuzzy(FuzzyText)
        case custom(@Sendable (AnyListItem) -> [Range<String.Index>]?)
    }

    /// What a test of the library's own looks at.
    enum Subject: Sendable {
        case title
        case path(separator: String)
        case fields([Field], of: Schema)
    }

    /// How many ancestors count towards a path. It keeps a search of a very deep tree linear.
    static let pathDepth: Int = 64

    let test: Test
    let subject: Subject
    /// For a standard search of fields, the words, of which any field may hold each.
    var words: [FoldedText] = []
    /// The types whose ids are hidden. A row of one that has no title but its id is not found by it.
    var typesWithHiddenIDs: [Any.Type] = []
    /// The host's score for a match, in place of the test's.
    var rank: (@Sendable (AnyListItem) -> Int)?

    var isRanked: Bool {
        if case .fuzzy = test { true } else { rank != nil }
    }

    var readsPaths: Bool {
        if case .path = subject { true } else { false }
    }

    var readsTitles: Bool {
        if case .fields = subject { false } else { !isCustom }
    }

    var isCustom: Bool {
        if case .custom = test { true } else { false }
    }

    /// Whether all that this matches is matched by `other`, a pattern of the same matcher.
    func narrows(_ other: SearchPattern) -> Bool {
        switch (test, other.test) {
        case (.folded(let new), .folded(let old)):
            new.narrows(old) && other.words.allSatisfy { old in words.contains { $0.narrows(old) } }
        case (.fuzzy(let new), .fuzzy(let old)): new.narrows(old)
        default: false
        }
    }

    /// How well an item matches, or `nil` if it does not. `ancestors` gives their titles, from the top down.
    func score(of item: AnyListItem, ancestors: () -> [String]) -> Int? {
        let score: Int? =
            switch (test, subject) {
            case (.custom(let ranges), _): ranges(item).map { _ in 0 }
            case (_, .path(let separator)): score(of: Self.prefix(ancestors(), separator) + item.title)
            case (_, .fields(let fields, let schema)) where schema.describes(item):
                score(among: fields.compactMap { $0.searchedText(of: item) })
            case _ where typesWithHiddenIDs.contains(where: item.isTitledByID): nil
            default: score(of: item.title)
            }
        return score.map { rank?(item) ?? $0 }
    }

    /// How well a text passes a test of the library's own.
    @inline(__always)
    func score(of text: String) -> Int? {
        switch test {
        case .folded(let folded): folded.occurs(in: text) ? 0 : nil
        case .fuzzy(let fuzzy): fuzzy.score(of: text)
        case .custom: nil
        }
    }

    /// The parts of a match's title to highlight.
    func ranges(in item: AnyListItem, ancestors: () -> [String]) -> [Range<String.Index>] {
        if case .custom(let ranges) = test { return ranges(item) ?? [] }
        let title = item.title
        guard case .path(let separator) = subject else { return ranges(in: title) }
        let prefix = Self.prefix(ancestors(), separator)
        let path = prefix + title
        func inTitle(_ index: String.Index) -> String.Index {
            let offset = path.utf8.distance(from: path.startIndex, to: index) - prefix.utf8.count
            return title.utf8.index(title.startIndex, offsetBy: max(offset, 0))
        }
        return ranges(in: path).map { inTitle($0.lowerBound)..<inTitle($0.upperBound) }.filter { !$0.isEmpty }
    }

    private func score(among texts: [String]) -> Int? {
        if case .fuzzy(let fuzzy) = test { return fuzzy.score(among: texts) }
        return words.allSatisfy { texts.contains(where: $0.occurs) } ? 0 : nil
    }

    private func ranges(in text: String) -> [Range<String.Index>] {
        switch test {
        case .folded(let folded): folded.ranges(in: text)
        case .fuzzy(let fuzzy): fuzzy.ranges(in: text)
        case .custom: []
        }
    }

    private static func prefix(_ ancestors: [String], _ separator: String) -> String {
        // The root of an absolute path is a separator already.
        ancestors.reduce(into: "") { $0 += $1 == separator ? $1 : $1 + separator }
    }
}
