import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

#if DEBUG
/// The costs of queries, feeds and pending edits, in the way of `CostTests`.
@Suite(LongRunning()) struct LoadingCostTests {
    /// A row that counts how often its field is read, on any thread.
    struct Counted: Identifiable, Sendable {
        let id: Int
        let reads: Locked<Int>

        var rank: Int {
            reads.withLock { $0 += 1 }
            return id % 97
        }
    }

    let reads = Locked(0)
    let schema = ListSchema<Counted>([.field("id", \.id), .field("rank", \.rank)], sort: "rank")

    func counted(_ count: Int) -> [Counted] { (0..<count).map { Counted(id: $0, reads: reads) } }

    /// The reads since the last call.
    func takeReads() -> Int { reads.withLock { exchange(&$0, with: 0) } }

    func steps(_ work: () -> Void) -> Int {
        _ = takeReads()
        let start = StepCounter.count
        work()
        return StepCounter.count - start + takeReads()
    }

    /// How many times a cost grows with ten times the size.
    func growth(_ cost: @Sendable (Int) async throws -> Int) async throws -> Double {
        let small = try await cost(400)
        try #require(small > 0)
        return Double(try await cost(4_000)) / Double(small)
    }

    @Test func aQueryInPlaceGrowsWithTheList() async throws {
        let ratio = try await growth { count in
            let list = ListService(counted(count))
            return steps { list.withDraft { $0.ask($0.contents.query.asking(schema.all.filter(\.rank, in: 3...))) } }
        }
        #expect(ratio < 14)
    }

    @Test func aCollectionReadsEachRowOnceAndThenFewForAPageOrAWrite() async throws {
        let ratio = try await growth { count in
            let collection = ListCollection(counted(count), schema: schema, pageSize: 5)
            let list = ListService(source: collection.source)
            await list.refresh()
            #expect(takeReads() < count * 5 / 4)
            await list.loadMore()
            collection.upsert(Counted(id: count / 2, reads: reads))
            await list.settled()
            #expect(list.snapshot.itemCount >= 10)
            return takeReads()
        }
        #expect(ratio < 2.5)
    }

    @Test(arguments: [false, true]) func aFeedsInsertHardlyGrowsWithRowsThatAreInUse(isSectioned: Bool) async throws {
        let ratio = try await growth { count in
            let source = ListCollection(counted(count), schema: schema, pageSize: count / 2).source
            var options = ListOptions(selectionMode: .multiple, loading: ListLoadPolicy(rowLimit: 100))
            options.selectionOutlivesRows = isSectioned
            let list = ListService(
                source: isSectioned ? source.sectioned { (row: Counted) in row.id / 4 } : source, options: options)
            await list.refresh()
            list.selectAll()
            list.focusedID = list.snapshot.rows.last?.id
            list.reportVisibleRows(0..<5)
            func insert(_ id: Int) {
                let change = RowChange(putting: Counted(id: id, reads: reads), mayBeNew: true)
                list.commit { draft, state in state.loader.hear([.change(change)], from: 0, in: &draft) }
            }
            insert(-1)
            return steps { insert(-2) }
        }
        #expect(ratio < 2.5)
    }

    @Test func aFeedsChangeHardlyGrowsWithTheList() async throws {
        let ratio = try await growth { count in
            let list = ListService(source: ListCollection(counted(count), schema: schema, pageSize: count).source)
            await list.refresh()
            // Told on this thread, where the steps are counted.
            // Several, as one id may be unlucky in the index.
            let news = (50..<70).map {
                FeedEvent.change(RowChange(putting: Counted(id: count + $0, reads: reads), mayBeNew: true))
            }
            defer { #expect(list.snapshot.itemCount == count + news.count) }
            return steps { list.commit { draft, state in state.loader.hear(news, from: 0, in: &draft) } }
        }
        #expect(ratio < 2.5)
    }

    @Test func showingANewRowHardlyGrowsWithTheList() async throws {
        let ratio = try await growth { count in
            let first = Locked(0)
            var policy = ListLoadPolicy()
            policy.holdsNewRows = true
            let source = ListSource.pages { (_: PageRequest<Int>) in
                ListPage(rows(first.withLock { $0 }..<count), next: Int?.none)
            }
            let list = ListService(source: source, options: ListOptions(loading: policy))
            await list.refresh()
            first.withLock { $0 = -1 }
            await list.loadNewer()
            #expect(list.snapshot.itemCount == count)
            defer { #expect(list.snapshot.itemCount == count + 1) }
            return steps(list.showNewRows)
        }
        #expect(ratio < 2.5)
    }

    /// Answers the latest request on this thread, where the steps are counted.
    func answer(_ list: ListService, with numbers: Range<Int>) {
        let page = ListPage(rows(numbers), next: ListCursor(numbers.upperBound))
        list.receive(.page(page, continues: false), of: list.state.withLock { $0.loader.time })
    }

    /// A list with so many rows, whose source leaves all requests to `answer`.
    func loaded(_ count: Int) -> ListService {
        let source = ListSource.pages { (_: PageRequest<Int>) -> ListPage<Int> in
            for await _ in AsyncStream<Never>(Never.self, { _ in }) {}
            throw CancellationError()
        }
        let list = ListService(source: source)
        list.commit { draft, state in state.loader.load(.refresh, of: .root, in: &draft) }
        answer(list, with: 0..<count)
        return list
    }

    @Test func aPageOfNewerRowsGrowsNoFasterThanTheList() async throws {
        let ratio = try await growth { count in
            let list = loaded(count)
            list.commit { draft, state in state.loader.loadNewer(in: &draft) }
            defer { #expect(list.snapshot.itemCount == count + 5) }
            return steps { answer(list, with: -5..<5) }
        }
        #expect(ratio < 14)
    }

    @Test func anAnswerGrowsNoFasterThanThePendingEdits() async throws {
        let ratio = try await growth { count in
            let list = loaded(count)
            for number in stride(from: 0, to: count, by: 20) {
                _ = list.beginCall { draft in ListBatch.lend(&draft) { _ = $0.updateItems([Row(number, "new")]) } }
            }
            list.commit { draft, state in state.loader.load(.append, of: .root, in: &draft) }
            defer { #expect(list.snapshot.itemCount == count + 5 && list.titles[20] == "new") }
            return steps { answer(list, with: count..<count + 5) }
        }
        #expect(ratio < 14)
    }

    func live(_ count: Int) async -> ListService {
        let list = ListService(source: ListCollection(counted(count), schema: schema, pageSize: count).source)
        await list.refresh()
        return list
    }

    @Test func aConfirmedEditOfALiveListHardlyGrowsWithThePendingEdits() async throws {
        let ratio = try await growth { count in
            let list = await live(count)
            let calls = stride(from: 0, to: count, by: 10).map { number in
                list.beginCall { _ = $0.patch(ListID(Counted.self, number)) { (_: inout Counted) in } }
            }
            let change = RowChange(putting: Counted(id: 50, reads: reads), mayBeNew: false)
            return steps {
                list.commit { draft, state in state.loader.hear([.change(change)], from: 0, in: &draft) }
                list.confirmCall(calls[6])
            }
        }
        #expect(ratio < 2.5)
    }

    @Test func aConfirmedEditHardlyGrowsWithTheEditsThatWaitForAnother() async throws {
        let ratio = try await growth { count in
            let list = ListService([Linked(id: -1)], parentID: \.parent)
            _ = list.beginCall { $0.insert(Linked(id: -2), at: nil) }
            list.appendItems((0..<count / 10).map { Linked(id: $0, parent: -2) })
            let call = list.beginCall { _ = $0.remove(ids: [ListID(Linked.self, -1)]) }
            return steps { list.confirmCall(call) }
        }
        #expect(ratio < 2.5)
    }

    @Test func aConfirmedEditHardlyGrowsWithTheEditsOfItsTwins() async throws {
        let ratio = try await growth { count in
            let list = ListService(paths: (0..<count / 10).map { "\($0)/index.js" })
            let calls = list.snapshot.depthFirst().filter { $0.depth == 1 }.map { row in
                list.beginCall { _ = $0.remove(ids: [row.id]) }
            }
            return steps { list.confirmCall(calls[3]) }
        }
        #expect(ratio < 2.5)
    }

    @Test func updatingEveryRowOfALiveListGrowsWithTheList() async throws {
        let ratio = try await growth { count in
            let list = await live(count)
            return steps { list.updateItems(counted(count)) }
        }
        #expect(ratio < 16)
    }

    @Test func aFailedEditHardlyGrowsWithTheListOrThePendingEdits() async throws {
        let ratio = try await growth { count in
            let list = ListService(rows(0..<count))
            let calls = stride(from: 0, to: count, by: 20).map { number in
                list.beginCall { draft in ListBatch.lend(&draft) { _ = $0.removeItems([Row(number)]) } }
            }
            defer { #expect(list.snapshot.itemCount == count - calls.count + 1) }
            return steps { list.failCall(calls[calls.count / 2]) }
        }
        #expect(ratio < 2.5)
    }
}
#endif
