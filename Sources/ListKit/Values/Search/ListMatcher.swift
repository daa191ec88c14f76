/// Decides which rows a search text matches, in what order they show, and which parts of their titles to highlight.
///
/// ```swift
/// let files = ListService(paths: ["json/decoder.py", "codecs.py"], options: ListOptions(matcher: .fuzzy.inPaths()))
/// files.search("jsdec")
/// print(files.snapshot.rows.map(\.title))  // ["json", "decoder.py"]
/// ```
public struct ListMatcher: Sendable {
    private let test: @Sendable (String) -> SearchPattern.Test
    private var subject: SearchPattern.Subject = .title { didSet { stamp = Stamp() } }
    private var rank: (@Sendable (AnyListItem, String) -> Int)? { didSet { stamp = Stamp() } }
    private(set) var stamp: Stamp = Stamp()

    private init(test: @escaping @Sendable (String) -> SearchPattern.Test) {
        self.test = test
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

    /// Finds the text in one piece anywhere in the title, with or without quotes around it. Matches keep their order.
    ///
    /// It ignores case, Unicode normal form, width, the shape of quotes, and the accents and vowel marks of Latin,
    /// Greek, Cyrillic, Hebrew and Arabic.
    public static let standard: ListMatcher = ListMatcher(test: { .folded(FoldedText($0)) })

    /// Finds the letters of each word in order, with anything between them, and shows the best match first.
    ///
    /// The words may come in any order. It ignores what ``standard`` does. `'word` must be there in one piece,
    /// `^word` at the start and `word$` at the end, and `!word` must not be.
    public static let fuzzy: ListMatcher = ListMatcher(test: { .fuzzy(FuzzyText($0)) })

    /// The test that ``standard`` makes of a title, for a host that filters its data before it becomes rows.
    public static func standardTest(for text: String) -> @Sendable (_ title: String) -> Bool {
        let folded = FoldedText(text)
        return { folded.occurs(in: $0) }
    }

    /// The same for ``fuzzy``.
    public static func fuzzyTest(for text: String) -> @Sendable (_ title: String) -> Bool {
        let fuzzy = FuzzyText(text)
        return { fuzzy.score(of: $0) != nil }
    }

    /// The score by which ``fuzzy`` ranks a title, given as UTF-8, or `nil` if it does not match. Higher is better.
    public static func fuzzyScore(for text: String) -> @Sendable (_ title: UnsafeBufferPointer<UInt8>) -> Int? {
        let fuzzy = FuzzyText(text)
        return { bytes in
            bytes.reduce(0, |) < 0x80
                ? fuzzy.score(ofASCII: bytes) : fuzzy.score(of: String(decoding: bytes, as: UTF8.self))
        }
    }

    /// Has ``standard`` or ``fuzzy`` look at a row's whole path: its title, after those of its 64 nearest ancestors.
    /// Section headers are no part of a path.
    public func inPaths(separator: String = "/") -> ListMatcher {
        var matcher = self
        matcher.subject = .path(separator: separator)
        return matcher
    }

    /// Has ``standard`` or ``fuzzy`` look for each word in the fields that are ``ListFieldOption/searched``. Rows of
    /// other types, and all rows if there is no such field, are matched by their titles.
    public func inFields<Item>(of schema: ListSchema<Item>) -> ListMatcher {
        var matcher = self
        let fields = schema.erased.searched
        matcher.subject = fields.isEmpty ? .title : .fields(fields, of: schema.erased)
        return matcher
    }

    /// Shows the matches with the highest score first. The closure may be called from several threads at once.
    public func ranked(by score: @escaping @Sendable (_ match: AnyListItem, _ text: String) -> Int) -> ListMatcher {
        var matcher = self
        matcher.rank = score
        return matcher
    }

    /// A pattern for one text. The searched fields of `schema` stand for the titles of its rows.
    func pattern(for text: String, inFieldsOf schema: Schema? = nil) -> SearchPattern {
        var subject = subject
        if case .title = subject, let schema, !schema.searched.isEmpty {
            subject = .fields(schema.searched, of: schema)
        }
        var pattern = SearchPattern(test: test(text), subject: subject)
        if case .fields = subject { pattern.words = SearchWords.all(in: text).map(FoldedText.init) }
        if let rank { pattern.rank = { rank($0, text) } }
        return pattern
    }
}
