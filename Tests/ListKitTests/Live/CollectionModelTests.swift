import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

extension Ticket {
    init(_ id: Int, _ random: inout SeededGenerator) {
        self.init(id: id)
        (shop, state, cents) = (random.below(3), random.below(3), random.below(50))
        name = random.one(of: ["Ada", "Müller", "muller tea", "Grace", "TEA", ""])
        owner = random.oneIn(8) ? nil : "o\(random.below(random.oneIn(2) ? 3 : 150))"
    }

    static func anyQuery(_ random: inout SeededGenerator) -> ListQuery<Ticket> {
        var query = schema.all
        if random.oneIn(3) { query = query.filter(\.shop, in: [random.below(3)]) }
        if random.oneIn(3) { query = query.filter(\.state, in: [random.below(3), random.below(3)]) }
        if random.oneIn(5) { query = query.filter(\.owner, in: ["o1", nil]) }
        if random.oneIn(5) { query = query.filter(\.cents, in: random.below(20)...) }
        if random.oneIn(5) { query = query.filter(\.cents, in: ..<(30 + random.below(20))) }
        if random.oneIn(4) { query = query.matching(random.one(of: ["mull", "a", "tea MÜLLER", "ce"])) }
        switch random.below(3) {
        case 0: return query.sorted(by: \.cents, descending: random.oneIn(2))
        case 1: return query.sorted(by: \.id, descending: true)
        default: return query
        }
    }
}

extension ListQuery<Ticket> {
    /// What it finds, by a plain filter and sort.
    func rows(among tickets: some Sequence<Ticket>) -> [Ticket] {
        let (passes, order) = (terms.predicate(searching: text), terms.order)
        let found = tickets.map { AnyListItem(item: $0) }.filter(passes).map { (order.values(of: $0), $0) }
        return found.sorted { order.precedes($0.0, $1.0) }.compactMap { $0.1.as(Ticket.self) }
    }

    func facets(among tickets: some Sequence<Ticket>) -> [String: [ListCount]] {
        let items = tickets.map { AnyListItem(item: $0) }
        let counts = terms.schema.faceted.flatMap { field in
            let values = items.filter(terms.countingFacet(of: field).predicate(searching: text)).map(field.read)
            let chosen = terms.chosenValues(of: field)
            func rank(_ value: FieldValue?, _ count: Int) -> (Int, Int, String) {
                (chosen.contains(value) ? 0 : 1, -count, value?.text ?? "~")
            }
            let counted = Dictionary(grouping: values) { $0 }.map { (value: $0, count: $1.count) }
            let ranked = counted.sorted { rank($0.value, $0.count) < rank($1.value, $1.count) }
            return ranked.prefix(100).map { ListCount(field: field.name, value: $0.value?.text, count: $0.count) }
        }
        let total = ListCount(count: items.count(where: terms.predicate(searching: text)))
        return Counts([total] + counts, of: terms.schema.faceted, under: terms).figures.facets
    }
}

/// A collection and its parts against plain arrays.
@Suite(LongRunning()) struct CollectionModelTests {
    @Test(arguments: seeds(short: 1, long: 4)) func anyPageAndCountIsThatOfAPlainSort(seed: Int) async throws {
        var random = SeededGenerator(seed)
        var model = Dictionary(uniqueKeysWithValues: (0..<1_000).map { ($0, Ticket($0, &random)) })
        let collection = ListCollection(model.values.sorted { $0.id < $1.id }, schema: Ticket.schema, pageSize: 20)
        let queries =
            [Ticket.schema.all.sorted(by: \.cents, descending: seed.isMultiple(of: 2))]
            + (0..<4).map { _ in Ticket.anyQuery(&random) }
        for step in 0..<size(short: 10, long: 30) {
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
