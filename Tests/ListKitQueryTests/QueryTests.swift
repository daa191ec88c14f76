import Foundation
import ListKitTesting
import TestSupport
import Testing

@Suite struct QueryTests {
    func ids(_ query: ListQuery<Order>, among count: Int = 12) async throws -> [Int] {
        let page = try await collection(count, pageSize: count).source.page(for: PageRequest().asking(query))
        return page.items.compactMap { $0.as(Order.self)?.id }
    }

    @Test func aRowPassesEveryFilterAndAnyValueOfEach() async throws {
        let query = schema.all.filter(\.status, in: [.open, .paid])
        #expect(try await ids(query) == [1, 3, 4, 6, 7, 9, 10, 12])
        #expect(try await ids(query.filter(\.cents, in: 600...)) == [6, 7, 9])
        #expect(try await ids(query.filter(\.cents, in: 100..<400)) == [1, 3, 12])
        #expect(try await ids(query.filter(\.status, in: [.refunded])) == [2, 5, 8, 11])
        #expect(try await ids(schema.all.filter(\.status, in: [])) == [])
    }

    @Test func nilPassesNotInAndFailsTheOtherComparisons() async throws {
        #expect(try await ids(schema.all.filter(\.assignee, notIn: ["kim"]), among: 4) == [1, 3])
        #expect(try await ids(schema.all.filter(\.assignee, notIn: [nil]), among: 4) == [2, 4])
        #expect(try await ids(schema.all.filter(\.assignee, in: ..."z"), among: 4) == [2, 4])
        #expect(try await ids(schema.all.filter(ListFilter("assignee", .null, ["true"])), among: 4) == [1, 3])
    }

    @Test func nilComesLastBothWaysAndTiesFollowTheLastKey() async throws {
        #expect(try await ids(schema.all.sorted(by: \.assignee), among: 4) == [2, 4, 1, 3])
        #expect(try await ids(schema.all.sorted(by: \.assignee, descending: true), among: 4) == [4, 2, 3, 1])
        let mixed = schema.all.sorted(by: \.status, descending: true).thenSorted(by: \.assignee)
        #expect(try await ids(mixed, among: 8) == [2, 8, 5, 4, 1, 7, 6, 3])
    }

    @Test func eachWordMustBeInASearchedFieldThatIsRevealed() async throws {
        #expect(try await ids(schema.all.matching(" HOP  grace")) == [5, 10])
        #expect(try await ids(schema.all.matching("grace ada")) == [])
        #expect(try await ids(schema.all.matching("70")) == [])
    }

    @Test func textIsOrderedAndSearchedWithoutCaseOrAccentsAndEqualByItsBytes() async throws {
        let names = ["é", "e\u{301}", "É", "Z", "a", "100%", "\u{FF5E}", "😀"]
        let source = ListCollection(names.enumerated().map { Order(id: $0, customer: $1) }, schema: schema).source
        func ids(_ query: ListQuery<Order>) async -> [Int] {
            await source.snapshot(for: PageRequest().asking(query)).ids
        }
        #expect(await ids(schema.all.sorted(by: \.customer)) == [5, 4, 1, 2, 0, 3, 6, 7])
        #expect(await ids(schema.all.filter(\.customer, in: ["é"])) == [0])
        #expect(await ids(try schema.all.filter(ListFilter("customer", .contains, ["É"]))) == [0, 1, 2])
        #expect(await ids(try schema.all.filter(ListFilter("customer", .contains, ["z"]))) == [3])
        #expect(await ids(try schema.all.filter(ListFilter("customer", .contains, ["%"]))) == [5])
    }

    @Test func queriesThatSayTheSameAreEqual() {
        let one = schema.all.filter(\.status, in: [.paid, .open, .paid]).filter(\.cents, in: 5...)
        let other = schema.all.filter(\.cents, in: 5...).filter(\.status, in: [.open, .paid])
        #expect(Set([one, other]).count == 1 && one != other.matching("a") && one != other.sorted(by: \.id))
        #expect(one.filters == [ListFilter("cents", .gte, ["5"]), ListFilter("status", .in, ["open", "paid"])])
    }

    @Test func aFacetCountsUnderEveryFilterButItsOwn() async {
        let query = schema.all.filter(\.status, in: [.paid]).filter(\.assignee, in: ["kim", "lee"])
        let snapshot = await collection(13).source.snapshot(for: PageRequest().asking(query))
        #expect(snapshot.loading.totalCount == 2 && snapshot.facets.keys.sorted() == ["assignee", "status"])
        #expect(snapshot.facets["status"]?.summary == "open 2, paid 2, refunded 2")
        #expect(snapshot.facets["assignee"]?.summary == "kim 2, lee 0, nil 3")
    }

    @Test func aFacetKeepsItsCommonestValuesAndTheChosenOnes() async {
        let rows = (1...300).map { Order(id: $0, assignee: "n\(1000 + min($0, 250))") }
        let query = schema.all.filter(\.assignee, in: ["n1200"])
        let facet = await ListCollection(rows, schema: schema).source.snapshot(for: PageRequest().asking(query))
            .facets["assignee"]
        #expect(facet?.count == 100 && facet.map { Array($0.suffix(3)).summary } == "n1098 1, n1200 1, n1250 51")
    }

    @Test func aCursorIsGoodOnlyForItsQuery() async throws {
        let source = collection(12).source
        let next = try await source.page(for: PageRequest().asking(schema.all.sorted(by: \.cents))).next
        let other = PageRequest(cursor: next).asking(schema.all.sorted(by: \.cents, descending: true))
        let error = await #expect(throws: ListError.self) { try await source.page(for: other) }
        #expect(error?.kind == .invalidCursor)
    }

    @Test func aCursorIsRefusedUnderAnotherValueOfItsFilter() async throws {
        let source = collection(30).source
        let next = try await source.page(for: PageRequest().asking(schema.all.filter(\.status, in: [.open]))).next
        let other = PageRequest(cursor: next).asking(schema.all.filter(\.status, in: [.paid]))
        let error = await #expect(throws: ListError.self) { try await source.page(for: other) }
        #expect(error?.kind == .invalidCursor)
    }

    @Test(arguments: 0..<20) func aWalkGivesEachUnchangedRowOnceWhileOthersWrite(seed: Int) async throws {
        var random = SeededGenerator(seed)
        let rows = collection(60, pageSize: random.int(1...7))
        let query = schema.all.sorted(by: \.assignee, descending: random.oneIn(2))
            .thenSorted(by: \.cents, descending: random.oneIn(2))
        let expected = try await ids(query, among: 60).filter { $0 <= 40 }
        func walk(_ direction: PageDirection) async throws -> [Int] {
            var request = PageRequest<ListCursor>(direction: direction).asking(query)
            var seen: [Int] = []
            repeat {
                let page = try await rows.source.page(for: request)
                let ids = page.items.compactMap { $0.as(Order.self)?.id }
                seen = direction == .forward ? seen + ids : ids + seen
                request.cursor = direction == .forward ? page.next : page.previous
                rows.remove(id: random.int(41...60))
                rows.upsert(Order(id: random.int(41...60), cents: random.below(10) * 100))
            } while request.cursor != nil
            return seen.filter { $0 <= 40 }
        }
        #expect(try await walk(.forward) == expected)
        #expect(try await walk(.backward) == expected)
    }

    @Test func aCollectionAnswersAfreshAfterAWrite() async {
        let rows = collection(3)
        #expect(await rows.source.snapshot().ids == [1, 2, 3])
        rows.remove(id: 2)
        rows.upsert(Order(id: 0))
        #expect(await rows.source.snapshot().ids == [0, 1, 3])
    }
}
