import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

/// A collection and its parts against plain arrays.
@Suite(LongRunning()) struct CollectionModelTests {
    @Test(arguments: seeds(4)) func anyPageAndCountIsThatOfAPlainSort(seed: Int) async throws {
        var random = SeededGenerator(seed)
        var model = Dictionary(uniqueKeysWithValues: (0..<1_000).map { ($0, Ticket($0, &random)) })
        let collection = ListCollection(model.values.sorted { $0.id < $1.id }, schema: Ticket.schema, pageSize: 20)
        let queries =
            [Ticket.schema.all.sorted(by: \.cents, descending: seed.isMultiple(of: 2))]
            + (0..<4).map { _ in Ticket.anyQuery(&random) }
        for step in 0..<30 {
            let query = random.one(of: queries)
            let written = (0..<random.below(30)).map { _ in Ticket(random.below(1_300), &random) }
            let removed = query.rows(among: model.values).prefix(random.below(25)).map(\.id)
            collection.upsert(contentsOf: written)
            collection.remove(ids: removed)
            for ticket in written { model[ticket.id] = ticket }
            for id in removed { model[id] = nil }

            let all = query.rows(among: model.values)
            var request = PageRequest<ListCursor>().asking(query)
            // Late, so that most reads are of a query's first rows alone.
            if step > 20 { request.direction = random.oneIn(3) ? .backward : .forward }
            request.skip = random.below(step > 15 ? 1_100 : 30)
            let page = try await collection.source.page(for: request)
            let wanted =
                request.direction == .forward
                ? all.dropFirst(request.skip).prefix(20) : all.dropLast(request.skip).suffix(20)
            #expect(page.items.compactMap { $0.as(Ticket.self) } == Array(wanted), "seed \(seed), step \(step)")
            #expect(page.totalCount == all.count)
            #expect(page.figures.facets == query.facets(among: model.values), "seed \(seed), step \(step)")
            for (cursor, direction) in [(page.next, PageDirection.forward), (page.previous, .backward)]
            where cursor != nil {
                let other = try await collection.source.page(
                    for: PageRequest(cursor: cursor, direction: direction).asking(query))
                let beyond =
                    direction == .forward ? all[wanted.endIndex...].prefix(20) : all[..<wanted.startIndex].suffix(20)
                #expect(other.items.compactMap { $0.as(Ticket.self) } == Array(beyond), "seed \(seed), step \(step)")
            }
        }
    }

    @Test func sortedRunsAgreeWithAnArray() {
        var random = SeededGenerator(1)
        var (runs, model) = (SortedRuns<Int>([], runLength: 2), [Int]())
        for step in 0..<2_000 {
            if !model.isEmpty, random.below(10) < (step / 250 % 2 == 0 ? 3 : 8) {
                let gone = model.remove(at: random.below(model.count))
                // The place may be wrong, as for an object that has changed.
                let place = random.oneIn(5) ? random.below(1 << 30) : gone
                runs.remove(after: { $0 < place }, where: { $0 == gone })
            } else {
                let new = random.below(1 << 30)
                model = (model + [new]).sorted()
                runs.insert(new) { $0 < new }
            }
            if step % 300 == 0 { runs = SortedRuns(model, runLength: 2) }
            let (start, probe) = (random.below(model.count + 5) - 3, random.below(1 << 30))
            #expect(
                runs[start..<start + 7] == Array(model[(start..<start + 7).clamped(to: model.indices)]), "step \(step)")
            #expect(runs.rank { $0 < probe } == model.count { $0 < probe }, "step \(step)")
        }
    }

    @Test func aSharingDictionaryAgreesWithAPlainOneAndLeavesItsCopiesAlone() {
        var random = SeededGenerator(1)
        var (dictionary, model) = (SharingDictionary<Int, Int>(), [Int: Int]())
        var copy = (dictionary, model)
        for step in 0..<6_000 {
            let (key, value) = (random.below(3_000), random.oneIn(4) ? nil : step)
            (dictionary[key], model[key]) = (value, value)
            if step == 3_000 { copy = (dictionary, model) }
        }
        for (dictionary, model) in [copy, (dictionary, model)] {
            #expect(dictionary.count == model.count)
            #expect(dictionary.keys.sorted() == model.keys.sorted())
            #expect((0..<3_000).map { dictionary[$0] } == (0..<3_000).map { model[$0] })
        }
    }

    @Test func anObjectThatHasChangedInPlaceLeavesItsList() async {
        final class Job: Identifiable, Sendable {
            let id = 1
            let done = Locked(false)
            var isDone: Bool { done.withLock { $0 } }
        }
        let schema = ListSchema<Job>([.field("id", \.id), .field("done", \.isDone)])
        let job = Job()
        let jobs = ListCollection([job], schema: schema)
        let list = ListService(source: jobs.source)
        await list.load(schema.all.filter(\.isDone, in: [false]))
        job.done.withLock { $0 = true }
        jobs.upsert(job)
        await list.settled()
        #expect(list.snapshot.rows.isEmpty)
        #expect(list.snapshot.loading.totalCount == 0)
    }
}
