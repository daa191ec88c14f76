/// What a source has been seen to read of the questions of one kind.
///
/// It holds for its later requests too, as a source may read the query only for its first page, and keep it in its
/// cursors from then on.
final class QueryReads: Sendable {
    private let state: Locked<(parts: Set<ListQueryPart>, isKnown: Bool)> = Locked(([], false))

    var parts: Set<ListQueryPart> { state.withLock { $0.parts } }

    /// Whether the source has given a first page, and so shown what it reads.
    var isKnown: Bool { state.withLock { $0.isKnown } }

    func note(_ parts: Set<ListQueryPart>) { state.withLock { $0.parts.formUnion(parts) } }

    func noteFirstPage() { state.withLock { $0.isKnown = true } }
}

/// The reads of one source. It may take a text on one tab and not on another, or only as part of a ``ListQuery``.
final class SourceHabits: Sendable {
    private struct Kind: Equatable, Sendable {
        let parametersHash: Int?
        let hasTerms: Bool
    }

    /// What is forgotten is learned again.
    private static var kindLimit: Int { 256 }

    /// The last to be used comes last.
    private let known: Locked<[(kind: Kind, reads: QueryReads)]> = Locked([])

    func reads(of question: Question) -> QueryReads {
        let kind = Kind(parametersHash: question.parametersHash, hasTerms: question.terms != nil)
        return known.withLock { known in
            let entry =
                known.lastIndex { $0.kind == kind }.map { known.remove(at: $0) } ?? (kind: kind, reads: QueryReads())
            if known.count == Self.kindLimit { known.removeFirst() }
            known.append(entry)
            return entry.reads
        }
    }
}

/// Who has sent a request to a source.
final class Asker: Sendable {
    /// Where to note what the source reads of it.
    let reads: QueryReads
    /// For a source that hands the request on to another.
    let options: ListOptions

    init(reads: QueryReads, options: ListOptions) {
        self.reads = reads
        self.options = options
    }
}
