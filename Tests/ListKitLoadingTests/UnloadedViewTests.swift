import ListKitTesting
import Testing

/// The selection and a restored view, where they concern rows that are not loaded.
@Suite(.timeLimit(.minutes(20))) struct UnloadedViewTests {
    static let all = (1...6).map { Post($0, $0.isMultiple(of: 2) ? "even" : "odd") }

    func service(outlives: Bool = false, identity: ListIdentity = .global, rowLimit: Int? = nil) async -> ListService {
        var options = ListOptions(
            identity: identity, selectionMode: .multiple, loading: ListLoadPolicy(rowLimit: rowLimit))
        options.selectionOutlivesRows = outlives
        let service = ListService(source: .canned(Self.all, pageSize: 2), options: options)
        await service.refresh()
        return service
    }

    @Test(arguments: [false, true], [ListIdentity.global, .path])
    func asAnOptionASelectionOutlivesANewQuery(outlives: Bool, identity: ListIdentity) async {
        let service = await service(outlives: outlives, identity: identity)
        service.select(id(1))
        #expect(service.isSelected(id(1)) && !service.isSelected(id(2)))
        await service.refresh(query: "even")
        #expect(service.snapshot.selectedCount == (outlives ? 1 : 0) && service.snapshot.selectedRows.isEmpty)
        #expect(service.snapshot.viewState.selected.count == service.selectedIDs.count)
        await service.refresh(query: "")
        #expect(service.of(Post.self).selected.map(\.id) == (outlives ? [1] : []))
    }

    @Test func aSelectionOutlivesADroppedPageUntilTheReaderOrTheHostEndsIt() async {
        let service = await service(outlives: true, rowLimit: 2)
        service.selectAll()
        await service.loadMore()
        service.selectedIDs.insert(id(3))
        #expect(
            service.snapshot.ids == [3, 4] && service.selectedIDs == [id(1), id(2), id(3)] && service.isSelected(id(1)))
        #expect(service.deselect(id(1)))
        service.removeItems(ids: [id(2)])
        await service.loadPrevious()
        #expect(service.selectedIDs == [id(3)])
        service.removeAllItems()
        #expect(service.selectedIDs == [])
    }

    @Test func allThatMatchTakesInLaterPagesButNotItsExceptions() async {
        let service = await service()
        service.selectAllMatching()
        service.deselect(id(2))
        #expect(service.isSelected(id(6)) && service.snapshot.selectionExceptions == [id(2)])
        await service.loadMore()
        service.deselect(id(3))
        await service.refresh()
        #expect(!service.isSelected(id(3)))
        await service.loadMore()
        #expect(service.selectedIDs == [id(1), id(4)] && service.snapshot.selectionExceptions == [id(2), id(3)])
        service.select(id(2))
        #expect(service.snapshot.selectionExceptions == [id(3)])
    }

    @Test(arguments: ["query", "search", "deselectAll", "mode"]) func allThatMatchEndsWhenWhatMatchesChanges(
        change: String
    ) async {
        let service = await service()
        service.search("odd")
        service.selectAllMatching()
        await service.loadMore()
        #expect(service.selectedIDs == [id(1), id(3)])
        switch change {
        case "query": await service.refresh(query: "odd")
        case "search": service.search("")
        case "deselectAll": service.deselectAll()
        default: service.selectionMode = .single
        }
        await service.loadMore()
        #expect(service.snapshot.selectionExceptions == nil && !service.isSelected(id(5)))
    }

    @Test func aParentIsNotCoveredByItsLoadedDescendantsAlone() async throws {
        let rig = try await Rig(rows: [1_000])
        try await rig.open(1_000, with: [1_001], next: 1)
        func coverage() -> ListSelectionCoverage? {
            rig.service.select(id(1_000), withDescendants: true)
            return rig.row(1_000)?.descendantSelection
        }
        #expect(coverage() == .someSelected)
        rig.service.send(.loadMore(id(1_000)))
        try await rig.next().answer(posts([1]))
        #expect(coverage() == .someSelected)
        rig.service.selectAllMatching()
        #expect(coverage() == .allSelected)
        rig.service.deselectAll()
        try await rig.open(1_001, with: [2])
        #expect(coverage() == .allSelected)
    }

    @Test func aViewOfAnotherQueryWaitsForThatQuerysRows() async {
        let service = ListService(source: LazyTreeTests.endless(width: 1).answering([.text]))
        func open(query: String) async {
            await service.refresh(query: query)
            service.expand(toDepth: 2)
            await service.settled()
        }
        await open(query: "tea")
        service.enter(id(2))
        service.select(id(3))
        let saved = service.snapshot.viewState
        await open(query: "")
        service.restore(saved)
        await service.settled()
        #expect(
            service.snapshot.viewState == saved && service.selectedID == id(3) && service.snapshot.header.title == "P2")
    }

    @Test(arguments: ["focus", "collapseAll", "query"]) func aRestoredViewYieldsToTheReadersLaterChoice(choice: String)
        async throws
    {
        let rig = try await Rig(.root, ListLoadPolicy(debounce: .zero), rows: [1], next: 1)
        var view = ListViewState()
        if choice == "collapseAll" { view.expanded = ["Post:1000"] } else { view.drillPath = ["Post:1000"] }
        rig.service.restore(view)
        switch choice {
        case "focus": rig.service.focusedID = id(1)
        case "collapseAll": rig.service.collapseAll()
        default: rig.service.query("a")
        }
        rig.service.send(.loadMore())
        try await rig.next().answer(posts([1, 1_000]))
        #expect(rig.ids == [1, 1_000])
        try await rig.expectQuiet()
    }
}
