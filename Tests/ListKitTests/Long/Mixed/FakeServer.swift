import ListKitTesting
import TestSupport

@testable import ListKit

struct Doc: ListItem, Equatable {
    let id: Int
    var version = 0
    var group = 0
    var isFolder = false

    var title: String { "\(id)\(isFolder ? "/" : "")v\(version)" }
}

/// A tree of documents, each at a rank among its siblings, that answers as each kind of source does.
final class FakeServer: Sendable {
    enum Paging: CaseIterable {
        case cursors, offsets, countedOffsets, stream
    }

    struct Record {
        var doc: Doc
        var parent: Int?
        var rank: Double
    }

    let records = Locked([Int: Record]())

    init(_ random: inout SeededGenerator) {
        var folders: [Int?] = [nil, nil, nil]
        for id in 0..<random.int(4...24) {
            let doc = Doc(id: id, group: random.below(3), isFolder: random.oneIn(4))
            add(doc, under: random.one(of: folders), first: false)
            if doc.isFolder { folders.append(id) }
        }
    }

    subscript(id: Int) -> Record? { records.withLock { $0[id] } }

    var ids: [Int] { records.withLock { $0.keys.sorted() } }

    /// Any query but the empty one keeps the folders and the even ids.
    func children(of parent: Int?, query: String = "") -> [Record] {
        records.withLock { $0.values.filter { $0.parent == parent } }
            .filter { query.isEmpty || $0.doc.isFolder || $0.doc.id.isMultiple(of: 2) }.sorted { $0.rank < $1.rank }
    }

    func sketch(under parent: Int?) -> [String] {
        children(of: parent).flatMap { [$0.doc.title] + sketch(under: $0.doc.id).map { "." + $0 } }
    }

    // Each change says whether it could be made.

    @discardableResult
    func add(_ doc: Doc, under parent: Int?, first: Bool) -> Bool {
        guard parent.map({ self[$0]?.doc.isFolder == true }) ?? true else { return false }
        // Ranks are never used again, so that no new row falls behind a cursor that has reached the end.
        let rank = Double(ticks.withLock { exchange(&$0, with: $0 + 1) }) * (first ? -1 : 1)
        records.withLock { $0[doc.id] = Record(doc: doc, parent: parent, rank: rank) }
        return true
    }

    @discardableResult
    func update(_ id: Int, _ change: (inout Doc) -> Void) -> Bool {
        guard var record = self[id] else { return false }
        change(&record.doc)
        records.withLock { $0[id] = record }
        return true
    }

    @discardableResult
    func remove(_ id: Int) -> Bool {
        for child in children(of: id) { remove(child.doc.id) }
        return records.withLock { $0.removeValue(forKey: id) } != nil
    }

    @discardableResult
    func move(_ id: Int, to parent: Int?, first: Bool) -> Bool {
        let trail = sequence(first: parent) { $0.map { self[$0]?.parent } }
        guard let record = self[id], !trail.contains(id) else { return false }
        return add(record.doc, under: parent, first: first)
    }

    private let ticks = Locked(1)

    func source(_ paging: Paging, pageSize: Int) -> ListSource {
        @Sendable func docs(_ parent: AnyListItem?, _ query: String) -> [Record] {
            children(of: parent?.as(Doc.self)?.id, query: query)
        }
        @Sendable func page(_ request: OffsetRequest) -> (items: [Doc], totalCount: Int) {
            let all = docs(request.parent, request.query)
            return (all.dropFirst((request.pageNumber - 1) * request.limit).prefix(request.limit).map(\.doc), all.count)
        }
        let source: ListSource =
            switch paging {
            case .offsets: .offsets(pageSize: pageSize) { page($0).items }
            case .countedOffsets: .countedOffsets(pageSize: pageSize) { page($0) }
            // The run decides when a stream gives its next list.
            case .stream:
                .pages { (request: PageRequest<Double>) in ListPage(docs(request.parent, request.query).map(\.doc)) }
            case .cursors:
                .pages { (request: PageRequest<Double>) in
                    let rest = docs(request.parent, request.query).filter { $0.rank > request.cursor ?? -.infinity }
                    let page = rest.prefix(pageSize)
                    return ListPage(page.map(\.doc), next: rest.count > pageSize ? page.last?.rank : nil)
                }
            }
        return source.withChildren { (doc: Doc) in doc.isFolder }
    }
}

/// A clock that starts no task and fires no timer, so that a test can play the part of both.
struct StoppedClock: Clock, WorkTracking {
    private static let nothing = Task {}

    var now: ContinuousClock.Instant { .now }
    var minimumResolution: Duration { .zero }

    func sleep(until deadline: ContinuousClock.Instant, tolerance: Duration?) async throws { throw CancellationError() }

    func after(_ delay: Swift.Duration, _ action: @escaping @Sendable () -> Void) -> SinkToken { SinkToken {} }

    func spawn(_ work: @escaping @Sendable () async -> Void) -> Task<Void, Never> { Self.nothing }
}
