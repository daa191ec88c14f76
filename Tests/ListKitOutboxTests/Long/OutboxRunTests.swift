import ListKitTesting
import TestSupport
import Testing

/// Random edits, replies, other people's writes and restarts, with several lists compared to plain arrays.
@Suite(.timeLimit(.minutes(20))) struct OutboxRunTests {
    final class Run {
        let desk: Desk
        var random: SeededGenerator
        var rows = jobs(1...6)
        var replies: [String: [Job]] = [:]
        var lists: [(service: ListService, isDone: Bool?)] = []
        var request: ScriptedServer<JobEdit>.Request?
        var story: [String] = []
        var lastID = 100
        /// Whether, since the outbox was last empty, a list that lacks a row can have known it; and any list every row.
        var knowsMissingRows = true
        var knowsRows = true

        init(seed: Int) throws {
            random = SeededGenerator(seed: UInt64(seed))
            desk = try Desk(rows, isOnDisk: seed.isMultiple(of: 4))
        }

        func pick(_ count: Int) -> Int { Int.random(in: 0..<count, using: &random) }

        static func apply(_ edit: JobEdit, to rows: inout [Job]) {
            for index in rows.indices {
                switch edit {
                case .finish(rows[index].id, let isDone): rows[index].isDone = isDone
                case .finishAll: rows[index].isDone = true
                case .place(rows[index].id, let column, let rank):
                    (rows[index].column, rows[index].rank) = (column, rank)
                case .edit(let job) where job.id == rows[index].id: rows[index] = job
                default: break
                }
            }
            if case .delete(let id) = edit { rows.removeAll { $0.id == id } }
            if case .add(let job) = edit, !rows.contains(where: { $0.id == job.id }) { rows.append(job) }
        }

        var expected: [Job] { desk.waiting.reduce(into: rows) { Self.apply($1, to: &$0) } }

        func randomEdit(among rows: [Job]) -> JobEdit {
            lastID += 1
            let (rank, column) = (Double(pick(70)) + Double(lastID) / 1_000, ["open", "done", "other"][pick(3)])
            guard pick(5) > 0, !rows.isEmpty else {
                return .add(Job(id: -lastID, rank: rank, isDone: pick(2) == 0, column: column))
            }
            let row = rows[pick(rows.count)]
            switch pick(12) {
            case 0: return .finishAll
            case 1, 2: return .delete(row.id)
            case 3, 4: return .edit(Job(id: row.id, rank: rank, isDone: pick(2) == 0, column: column))
            case 5, 6, 7: return .place(row.id, column: column, rank: rank)
            default: return .finish(row.id, !row.isDone)
            }
        }

        /// Makes an edit on the server, which gives a draft an id of its own.
        func write(_ edit: JobEdit) -> [Job] {
            var (edit, saved, old) = (edit, [Job](), rows)
            if case .add(let draft) = edit {
                saved = [Job(id: abs(draft.id), rank: draft.rank, isDone: draft.isDone, column: draft.column)]
                edit = .add(saved[0])
            }
            Self.apply(edit, to: &rows)
            for row in rows where !old.contains(row) { desk.table.upsert(row) }
            old.removeAll { row in rows.contains { $0.id == row.id } }
            for row in old { desk.table.remove(id: row.id) }
            return rows.filter { $0.id == saved.first?.id }
        }

        func reply(_ kind: Int) async throws {
            guard let request = try await openRequest() else { return }
            self.request = nil
            story.append("\(["accept", "lose", "fail", "refuse"][kind]) \(request.mutation)")
            let key = request.key.uuidString
            if kind < 2 { replies[key] = replies[key] ?? write(request.mutation) }
            if kind == 1 { knowsRows = false }
            if kind == 3 { knowsMissingRows = false }
            if kind == 2 || kind == 1 { return try await request.fail() }
            if kind == 3, replies[key] == nil { return try await request.refuse() }
            try await request.accept(replies[key] ?? [])
        }

        func openRequest() async throws -> ScriptedServer<JobEdit>.Request? {
            if request == nil, desk.outbox.waiting.first?.status == .sending {
                request = try await desk.server.nextRequest()
            }
            return request
        }

        func openList() async {
            let isDone = lists.isEmpty ? nil : [nil, true, false][pick(3)]
            let shape = pick(3)
            let sectioned = desk.table.source.sectioned(by: \Job.column, sections: shape == 1 ? ["open", "done"] : [])
            story.append("list \(isDone as Any) in shape \(shape)")
            lists.append((await desk.list(shape == 0 ? nil : sectioned, isDone: isDone), isDone))
        }

        func step(isOnDisk: Bool) async throws {
            switch pick(20) {
            case 0...6:
                let edit = randomEdit(among: expected)
                story.append("add \(edit)")
                if edit == .finishAll { knowsMissingRows = false }
                try desk.outbox.add(edit, after: pick(3) == 0 ? .seconds(5) : .zero)
            case 7...11: try await reply(0)
            case 12: try await reply(1 + pick(3))
            case 13, 14:
                let edit = randomEdit(among: rows)
                story.append("someone: \(edit)")
                knowsMissingRows = false
                if desk.waiting.contains(.finishAll) { knowsRows = false }
                _ = write(edit)
            case 15, 16:
                let undoes = pick(3) > 0
                story.append(undoes ? "undo" : "redo")
                knowsMissingRows = false
                _ = try undoes ? desk.outbox.undo() : desk.outbox.redo()
            case 17 where lists.count < 4: await openList()
            case 18 where isOnDisk:
                story.append("restart")
                try await reply(2)
                knowsMissingRows = false
                try desk.restart()
            default:
                let index = pick(lists.count)
                if index > 0 { lists[index].isDone = [nil, true, false][pick(3)] }
                story.append("load \(lists[index].isDone as Any) in \(index)")
                let all = Job.schema.all
                await lists[index].service.load(lists[index].isDone.map { all.filter(\.isDone, in: [$0]) } ?? all)
            }
            // New rows wait that long for a draft.
            await desk.clock.advance(by: .seconds(2))
        }

        func fault() -> String? {
            if desk.waiting.isEmpty { (knowsRows, knowsMissingRows) = (true, true) }
            for (index, (list, isDone)) in lists.enumerated() where knowsRows && (isDone == nil || knowsMissingRows) {
                let wanted = expected.filter { $0.isDone == isDone ?? $0.isDone }.sorted { $0.rank < $1.rank }
                let sections = list.snapshot.sections.map { $0.rows.compactMap { $0.item.as(Job.self) } }
                let inSections = list.snapshot.sections.map { section in
                    wanted.filter { $0.column == section.title ?? $0.column }
                }
                if sections != inSections || sections.joined().count != wanted.count {
                    return "list \(index) has \(list.marks), and not \(wanted.map(\.id))"
                }
                if list.snapshot.loading.totalCount != wanted.count { return "list \(index) counts \(list.counts)" }
                if desk.waiting.isEmpty, list.snapshot.rows.contains(where: \.isPending) {
                    return "list \(index) is pending"
                }
            }
            return nil
        }
    }

    @Test(arguments: seeds(30)) func listsShowTheServersRowsWithTheWaitingEditsOnTop(seed: Int)
        async throws
    {
        let run = try Run(seed: seed)
        for _ in 1...2 { await run.openList() }
        for _ in 1...40 where run.fault() == nil { try await run.step(isOnDisk: seed.isMultiple(of: 4)) }
        while run.fault() == nil, !run.desk.waiting.isEmpty {
            await run.desk.clock.advance(by: .seconds(30))
            try await run.reply(0)
            await run.desk.clock.advance(by: .seconds(2))
        }
        let (fault, story) = (run.fault(), run.story.joined(separator: "\n"))
        #expect(fault == nil, "\(story)")
    }
}
