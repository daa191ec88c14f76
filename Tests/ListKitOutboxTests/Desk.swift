import Foundation
import ListKitTesting

struct Job: ListItem, Codable, Hashable {
    let id: Int
    var rank = 0.0
    var isDone = false
    var column = "open"

    var title: String { "\(id)" }

    static let schema = ListSchema<Job>(
        [.field("id", \.id), .field("rank", \.rank), .field("done", \.isDone, [.faceted]), .field("column", \.column)],
        sort: "rank")
}

func jobs(_ ids: some Sequence<Int>) -> [Job] { ids.map { Job(id: $0, rank: Double($0 * 10)) } }

enum JobEdit: ListMutation, Equatable {
    case finish(Job.ID, Bool)
    case finishSeen(Job)
    case finishAll
    case place(Job.ID, column: String, rank: Double)
    case edit(Job)
    case delete(Job.ID)
    case add(Job)

    func apply(to jobs: inout ListEdits<Job>) {
        switch self {
        case .finish(let id, let isDone): jobs.update(id) { $0.isDone = isDone }
        case .finishSeen(let job): jobs.update(job) { $0.isDone = true }
        case .finishAll: jobs.update(where: { !$0.isDone }, { $0.isDone = true })
        case .place(let id, let column, let rank): jobs.update(id) { ($0.column, $0.rank) = (column, rank) }
        case .edit(let job): jobs.update(job.id) { $0 = job }
        case .delete(let id): jobs.remove(id)
        case .add(let draft): jobs.insert(draft)
        }
    }

    var inverse: JobEdit? {
        switch self {
        case .finish(let id, let isDone): .finish(id, !isDone)
        case .add(let draft): .delete(draft.id)
        default: nil
        }
    }
}

final class Folder: Sendable {
    let url = FileManager.default.temporaryDirectory.appending(path: "outbox-\(UUID())")
    var file: URL { url.appending(path: "edits") }

    deinit { try? FileManager.default.removeItem(at: url) }
}

/// An outbox, its server, and a collection of jobs for lists to read.
final class Desk {
    let clock = ManualClock()
    let server = ScriptedServer<JobEdit>()
    let table: ListCollection<Job>
    let folder = Folder()
    private var running: [ListOutbox<JobEdit>] = []

    var outbox: ListOutbox<JobEdit> { running[0] }

    init(_ rows: [Job] = jobs(1...3), pageSize: Int = 50, isOnDisk: Bool = false) throws {
        table = ListCollection(rows, schema: Job.schema, pageSize: pageSize)
        running = [try ListOutbox(table.feed, file: isOnDisk ? folder.file : nil, clock: clock, send: server.send)]
    }

    func quit() { running = [] }

    func restart() throws {
        quit()
        running = [try ListOutbox(table.feed, file: folder.file, clock: clock, send: server.send)]
    }

    var waiting: [JobEdit] { outbox.waiting.map(\.mutation) }

    nonisolated(nonsending) func list(
        _ source: ListSource? = nil, isDone: Bool? = nil, options: ListOptions = ListOptions()
    ) async -> ListService {
        var options = options
        options.clock = clock
        let list = ListService(source: source ?? table.source, options: options)
        if let isDone { await list.load(Job.schema.all.filter(\.isDone, in: [isDone])) } else { await list.refresh() }
        return list
    }
}

extension ListService {
    /// Each row's title, with `✓` if it is done and `…` if it is pending.
    var marks: [String] {
        snapshot.rows.map { $0.title + ($0.item.as(Job.self)?.isDone == true ? "✓" : "") + ($0.isPending ? "…" : "") }
    }

    var counts: [String] {
        let facets = (snapshot.facets["done"] ?? []).map { "\($0.value ?? "") \($0.count)" }
        return ["all \(snapshot.loading.totalCount ?? -1)"] + facets.sorted()
    }
}

func id(_ number: Int) -> ListID { ListID(Job.self, number) }

func header(_ column: String) -> ListID { ListID(ListSectionHeader<String>.self, column) }
