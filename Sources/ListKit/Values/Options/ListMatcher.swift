/// Decides which rows a search text matches, and which parts of their titles to highlight.
public struct ListMatcher: Sendable {
    /// A matcher made ready for one search text.
    enum Pattern: Sendable {
        case folded(FoldedText)
        case custom(@Sendable (AnyListItem) -> [Range<String.Index>]?)

        @inline(__always)
        func matches(_ item: AnyListItem) -> Bool {
            switch self {
            case .folded(let text): text.occurs(in: item.title)
            case .custom(let ranges): ranges(item) != nil
            }
        }

        func ranges(in item: AnyListItem) -> [Range<String.Index>] {
            switch self {
            case .folded(let text): text.ranges(in: item.title)
            case .custom(let ranges): ranges(item) ?? []
            }
        }
    }

    let pattern: @Sendable (String) -> Pattern

    private init(pattern: @escaping @Sendable (String) -> Pattern) {
        self.pattern = pattern
    }

    /// A matcher that gives the matched ranges of `item.title`, an empty array for a match with nothing to
    /// highlight, or `nil` for no match. It may be called from any thread.
    public init(ranges: @escaping @Sendable (_ item: AnyListItem, _ text: String) -> [Range<String.Index>]?) {
        self.init { text in .custom { ranges($0, text) } }
    }

    /// A matcher that only says yes or no, and highlights nothing.
    public init(where isMatch: @escaping @Sendable (_ item: AnyListItem, _ text: String) -> Bool) {
        self.init(ranges: { isMatch($0, $1) ? [] : nil })
    }

    /// Finds the text anywhere in the title, ignoring case, Unicode normal form and Latin accents.
    public static let standard: ListMatcher = ListMatcher(pattern: { .folded(FoldedText($0)) })

    /// The test that ``standard`` makes of a title, for a host that filters its data before it becomes rows.
    public static func standardTest(for text: String) -> @Sendable (_ title: String) -> Bool {
        let folded = FoldedText(text)
        return { folded.occurs(in: $0) }
    }
}
