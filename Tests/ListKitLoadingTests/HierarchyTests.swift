import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct HierarchyTests {
    /// Node 12 has the children 121, 122 and so on, to four digits.
    struct Digits: ListHierarchy {
        let rootID = 0
        var count: @Sendable (Int) -> Int = { $0 < 1_000 ? 3 : 0 }
        var child: @Sendable (Int, Int) -> Int = { $1 * 10 + $0 + 1 }
        var parent: @Sendable (Int) -> Int? = { $0 / 10 }
        let listed = EventSubject<Int>()

        func childCount(of id: Int) -> Int { count(id) }
        func parentID(of id: Int) -> Int? { parent(id) }
        func title(of id: Int) -> String { "\(id)" }

        func childID(at index: Int, of id: Int) -> Int {
            listed.send(id)
            return child(index, id)
        }
    }

    func node(_ id: Int) -> ListID { ListID(ListHierarchyNode<Int>.self, id) }
    func titles(_ service: ListService) -> String { service.snapshot.rows.map(\.title).joined(separator: " ") }

    @Test func onlyWhatIsOpenedIsListed() async throws {
        let digits = Digits()
        let listed = digits.listed.removeDuplicates().record()
        let service = ListService(source: .hierarchy(digits))
        await service.refresh()
        service.expand(node(2))
        await service.settled()
        #expect(titles(service) == "1 2 21 22 23 3" && listed.values == [0, 2])
        try await SourceChecker().check(.hierarchy(Digits(), pageSize: 2))
    }

    @Test func revealingWalksTheParentsAndPagesOnlyAsFarAsItMust() async throws {
        let service = ListService(source: .hierarchy(Digits(), pageSize: 2))
        #expect(try await service.reveal(loading: node(1_321)))
        #expect(titles(service) == "1 11 12 13 131 132 1321 1322 2")
        #expect(try await !service.reveal(loading: node(19)))
    }

    @Test func revealingFindsRowsInDroppedPagesAndInParentsThatARefreshOutdated() async throws {
        let count = StateSubject(3)
        let options = ListOptions(loading: ListLoadPolicy(rowLimit: 1))
        let service = ListService(
            source: .hierarchy(Digits(count: { $0 == 0 ? 1 : count.value }), pageSize: 1), options: options)
        #expect(try await service.reveal(loading: node(13)))
        #expect(try await service.reveal(loading: node(11)))
        #expect(try await service.reveal(loading: node(13)))
        service.collapseAll()
        count.value = 4
        await service.refresh()
        #expect(try await service.reveal(loading: node(14)))
    }

    @Test func revealingInAnEndlessParentGivesUp() async throws {
        let digits = Digits(count: { $0 == 0 ? .max : 0 }, parent: { _ in 0 })
        let service = ListService(source: .hierarchy(digits, pageSize: 1))
        let diagnostics = service.diagnostics.record()
        #expect(try await !service.reveal(loading: node(-1)))
        #expect(diagnostics.values.map(\.kind) == [.nodeLimit])
    }

    @Test func aCountThatChangesBetweenPagesIsAnErrorUntilARefresh() async {
        let count = StateSubject(3)
        let service = ListService(source: .hierarchy(Digits(count: { _ in count.value }), pageSize: 2))
        await service.refresh()
        count.value = 1
        await service.loadMore()
        #expect(titles(service) == "1 2" && service.snapshot.loading.errorKind == .inconsistentSource)
        await service.refresh()
        #expect(titles(service) == "1" && service.snapshot.loading.failure == nil)
    }

    @Test func hierarchiesThatContradictThemselvesGiveTypedErrors() async {
        let calls = StateSubject(0)
        let restless: @Sendable (Int) -> Int = { _ in
            calls.value += 1
            return calls.value
        }
        let table: [(Digits, ListError.Kind)] = [
            (Digits(count: restless), .inconsistentSource), (Digits(count: { _ in -1 }), .inconsistentSource),
            (Digits(child: { _, parent in parent }), .cycle), (Digits(child: { _, _ in 1 }), .cycle),
        ]
        for (digits, kind) in table {
            let service = ListService(source: .hierarchy(digits))
            await service.refresh()
            service.expandAll()
            await service.settled()
            #expect((service.snapshot.rows.first?.loading ?? service.snapshot.loading).errorKind == kind)
        }
    }

    @Test func parentsThatLoopOrNeverEndThrow() async {
        let table: [(Digits, ListError.Kind)] = [
            (Digits(parent: { $0 }), .cycle), (Digits(parent: { $0 + 1 }), .nodeLimit),
        ]
        for (digits, kind) in table {
            let service = ListService(source: .hierarchy(digits))
            #expect(await #expect(throws: ListError.self) { try await service.reveal(loading: node(5)) }?.kind == kind)
        }
    }
}
