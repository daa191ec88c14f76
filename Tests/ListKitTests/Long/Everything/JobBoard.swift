import ListKitTesting
import TestSupport

/// A row of the seeded runs that mix every live feature.
struct Job: ListItem, Equatable {
    static let schema = ListSchema<Job>([
        .field("id", \.id), .field("rank", \.rank), .field("team", \.team, [.faceted]),
        .field("tag", \.tag, [.searched]),
    ])

    let id: Int
    var rank: Int
    var team: Int
    var tag = "x"
    /// The job that it is a step of. Only a tree has any, and only under the jobs that are projects.
    var project: Int?
    var version = 0

    var isProject: Bool { project == nil && id.isMultiple(of: 3) }
    var title: String { "\(id):r\(rank)t\(team)\(tag)" }
}

/// What a list asks for, as the server understands it.
struct JobQuestion {
    var teams: [Int]?
    var tag = ""
    var isByRank = true
    var sign = 1
    var project: Int?

    /// Jobs are in the order of their keys.
    func key(of job: Job) -> [Int] { (isByRank ? [job.rank, job.id] : [job.id]).map { $0 * sign } }

    func answer(among jobs: [Int: Job]) -> [Job] {
        jobs.values.filter {
            $0.project == project && (tag.isEmpty || $0.tag == tag) && teams?.contains($0.team) != false
        }
        .sorted { key(of: $0).lexicographicallyPrecedes(key(of: $1)) }
    }

    func countsByTeam(among jobs: [Int: Job]) -> [Int] {
        var anyTeam = self
        anyTeam.teams = nil
        return (0..<3).map { team in anyTeam.answer(among: jobs).count { $0.team == team } }
    }
}

extension JobQuestion {
    init(_ query: ListQuery<Job>) {
        teams = query.filters.first?.values.compactMap { $0.flatMap(Int.init) }
        tag = query.text
        isByRank = query.sort.first?.hasSuffix("rank") == true
        sign = query.sort.first?.hasPrefix("-") == true ? -1 : 1
    }
}

/// A server whose requests take a seeded time, both before and after they read its rows, and sometimes fail.
final class JobBoard: Sendable {
    enum Kind: CaseIterable {
        case collection, database, versionedDatabase, sortedPages, timeline, offsets, countedOffsets, offsetTimeline,
            tree

        var hasSchema: Bool { self == .collection || self == .database || self == .versionedDatabase }
        var isTimeline: Bool { self == .timeline || self == .offsetTimeline }
        var hasOffsets: Bool { self == .offsets || self == .countedOffsets || self == .offsetTimeline }
    }

    let kind: Kind
    let clock = ManualClock()
    let jobs: StateSubject<[Int: Job]>
    let mayFail = StateSubject(true)
    let feed: ListFeed<Job>
    let collection: ListCollection<Job>
    private let pageSize: Int
    private let random: Locked<SeededGenerator>

    init(_ kind: Kind, jobs: [Job], pageSize: Int, seed: UInt64) {
        self.kind = kind
        self.jobs = StateSubject(Dictionary(uniqueKeysWithValues: jobs.map { ($0.id, $0) }))
        self.pageSize = pageSize
        random = Locked(SeededGenerator(seed: seed))
        feed = kind == .versionedDatabase ? ListFeed(version: \.version) : ListFeed()
        collection = ListCollection(jobs, schema: Job.schema, pageSize: pageSize)
    }

    /// What a source with no schema answers.
    var fixedQuestion: JobQuestion { kind.isTimeline ? JobQuestion(isByRank: false, sign: -1) : JobQuestion() }

    var source: ListSource {
        let byRank = ListPlacement<Job>.sorted { ($0.rank, $0.id) < ($1.rank, $1.id) }
        switch kind {
        case .collection: return collection.source
        case .database, .versionedDatabase: return database.following(feed, where: { _ in true })
        case .sortedPages: return pages.following(feed, newRows: byRank)
        case .timeline: return pages.following(feed, newRows: .first)
        case .tree: return pages.withChildren(where: \Job.isProject).following(feed, newRows: .reloading)
        case .offsets, .offsetTimeline:
            let source = ListSource.offsets(pageSize: pageSize) { try await self.page(at: $0).items }
            return source.following(feed, newRows: kind.isTimeline ? .first : byRank)
        case .countedOffsets:
            return ListSource.countedOffsets(pageSize: pageSize) { try await self.page(at: $0) }.following(
                feed, newRows: byRank)
        }
    }

    private func read() async throws -> [Int: Job] {
        try await travel()
        let jobs = jobs.value
        try await travel()
        return jobs
    }

    private func travel() async throws {
        let (seconds, fails) = random.withLock { ($0.below(3), $0.oneIn(30)) }
        try await clock.sleep(for: .seconds(seconds))
        if fails, mayFail.value { throw SimulatedError() }
    }

    /// The jobs on one side of a key, nearest first.
    private func read(_ question: JobQuestion, from key: [Int]?, isBackward: Bool) async throws -> [Job] {
        let all = question.answer(among: try await read())
        guard isBackward else { return all.filter { key?.lexicographicallyPrecedes(question.key(of: $0)) ?? true } }
        return all.reversed().filter { job in key.map { question.key(of: job).lexicographicallyPrecedes($0) } ?? true }
    }

    private var database: ListSource {
        .queries(Job.schema, pageSize: pageSize) { request in
            let question = JobQuestion(request.query)
            let key = request.boundary?.compactMap { $0.flatMap(Int.init) }.map { $0 * question.sign }
            let jobs = try await self.read(question, from: key, isBackward: request.isBackward)
            return request.page(Array(jobs.dropFirst(request.skip).prefix(request.limit)))
        } counts: { request in
            let (question, jobs) = (JobQuestion(request.query), try await self.read())
            return [ListCount(count: question.answer(among: jobs).count)]
                + zip(0..., question.countsByTeam(among: jobs)).map {
                    ListCount(field: "team", value: "\($0)", count: $1)
                }
        }
    }

    private var pages: ListSource {
        .pages { (request: PageRequest<[Int]>) in
            var question = self.fixedQuestion
            question.project = request.parent?.as(Job.self)?.id
            let isBackward = request.direction == .backward
            let rest = try await self.read(question, from: request.cursor, isBackward: isBackward)
            let jobs = rest.prefix(self.pageSize)
            let onward = rest.count > jobs.count ? jobs.last.map(question.key) : nil
            let back = request.cursor == nil ? nil : jobs.first.map(question.key)
            return isBackward
                ? ListPage(jobs.reversed(), next: back, previous: onward) : ListPage(jobs, next: onward, previous: back)
        }
    }

    private func page(at request: OffsetRequest) async throws -> (items: [Job], totalCount: Int) {
        let all = fixedQuestion.answer(among: try await read())
        return (Array(all.dropFirst(request.offset).prefix(request.limit)), all.count)
    }
}
