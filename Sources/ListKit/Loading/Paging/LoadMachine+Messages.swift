// What goes into a machine, and what comes out.
extension LoadMachine {
    struct Fetch: Sendable {
        enum Purpose: Sendable {
            case page
            /// The first page of a refresh that starts in the middle.
            case startFromCursor
            /// One of the pages from the first on, which are read until they meet the loaded rows.
            case newerRows
            /// The outermost loaded page, read again to see whether others have shifted its offsets.
            case overlap
        }

        var id: Int = 0
        /// Refresh, append or prepend.
        let lane: Lane
        let key: PageKey
        let query: Question
        /// How many times back-off has tried it again.
        var retries: Int = 0
        /// How many of the parent's rows had been removed and inserted when the key was worked out.
        let drift: Drift
        /// The pages read so far on the way to the loaded rows.
        var held: [Answer] = []
        var purpose: Purpose = .page
    }

    enum Urgency: Sendable {
        case atOnce, debounced
        /// A stream has changed the parent. The refresh takes its turn after the reader's loads, and keeps their pages.
        case background
    }

    /// What the machine cannot see of an answer's circumstances.
    struct Arrival: Sendable {
        /// The request is a stream, and may answer again.
        let continues: Bool
        /// Edits are pending that may have added or removed rows on the server.
        let isInDoubt: Bool
        let endsOnLoadedRow: Bool
        /// It is a page of offsets, and has a row that is loaded.
        let hasLoadedRow: Bool
        /// How far the pages have come, if they are read for newer rows or as a reload.
        var approach: Approach?
    }

    enum Event: Sendable {
        /// `from` is where to start, if not at the first page.
        case refresh(query: Question, Urgency, from: ListCursor? = nil)
        /// The rows may be out of date. A background refresh is to read at least this many again.
        case invalidate(rows: Int)
        case load(Lane)
        case loadNewer
        /// The rows are now a cache's, for this question. The cache may have had none.
        case seeded(Question, hasRows: Bool)
        case retry
        case cancel
        case answer(id: Int, ListSource.Page, Arrival)
        /// `hasRows` says whether the parent has rows to keep showing.
        case failure(id: Int, ListFailure, hasRows: Bool)
        case waitEnded(id: Int)
        case streamEnded(id: Int)
        /// Whether the last page showed the reader anything new.
        case merged(Lane, addedRows: Bool)
        case dropped(Bookmark, at: Lane)
        /// The rows beyond this cursor have been dropped.
        case cut(at: Lane, ListCursor)
        /// The source has counted the rows again.
        case counted(total: Int?, facets: [String: [ListCount]], askedAt: Int)
        /// Changes have shifted the rows.
        case edited(Shift)
        /// The pages that a failed refresh holds are out of date, so a retry has to start again.
        case discardRefreshPages
        /// What would load next must not.
        case halt(ListFailure)
        /// Every command has been carried out, so what was put off may start.
        case resume
    }

    enum Command: Sendable {
        case start(Fetch)
        case debounce(id: Int)
        case backOff(id: Int, retry: Int, atLeast: Duration?)
        case cancel(id: Int)

        case beginRefresh
        case swap(Replacement)
        case merge(Answer, at: Lane)
        /// The pages from the first up to the loaded rows, as one.
        case addNewer(Answer)
        /// The rows answer another query, and must go.
        case clearRows
        case endRefresh
    }
}
