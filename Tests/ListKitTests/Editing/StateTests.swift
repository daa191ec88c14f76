import Foundation
import ListKit
import Testing

struct StateTests {
    @Test func itemsAndEmptyFollowTheVisibleRows() {
        let service = ListService()
        #expect(service.listState == .empty && service.snapshot.emptyReason == .noData)
        service.listState = .items
        #expect(service.listState == .empty)
        service.appendItems([Row(1)])
        service.listState = .empty
        #expect(service.listState == .items && service.snapshot.emptyReason == nil)
        service.search("z")
        #expect(service.listState == .empty && service.snapshot.emptyReason == .noMatches)
        service.refreshStatus = .loading
        #expect(service.snapshot.emptyReason == .noMatchesSoFar)
    }

    @Test(arguments: [ListState.loading, .error(ListFailure(Boom()))])
    func aStateThatTheHostSetStaysUntilSetItemsOrAnAssignment(state: ListState) {
        let service = ListService(rows(1...2))
        service.listState = state
        service.appendItems([Row(3)])
        #expect(service.listState == state && service.titles == ["1", "2", "3"])
        service.removeAllItems()
        #expect(service.listState == state)
        service.setItems([])
        #expect(service.listState == .empty)
        service.listState = state
        service.appendItems([Row(4)])
        service.listState = .empty
        #expect(service.listState == .items)
    }

    @Test func aHostsOwnRefreshStatusShowsBesideTheRows() {
        let service = ListService()
        service.refreshStatus = .loading
        #expect(service.listState == .loading)
        service.appendItems([Row(1)])
        service.refreshStatus = .failed(ListFailure(Boom()))
        #expect(service.listState == .items && service.snapshot.loading.failure != nil)
        service.removeAllItems()
        #expect(service.listState.error?.underlying is Boom)
    }

    @Test func aFailureGivesItsErrorBackAndAReadableMessage() {
        struct Localized: LocalizedError { var errorDescription: String? { "No signal" } }
        enum Plain: Error { case diskFull }
        let service = ListService()
        service.fail(Boom())
        #expect(service.listState.error?.underlying as? Boom == Boom())
        #expect(ListFailure(Localized()).message == "No signal")
        #expect(ListFailure(Plain.diskFull).message == "diskFull")
        #expect(ListFailure(ListFailure(Boom(), code: "x")) == ListFailure(Boom(), code: "x"))
        #expect(ListFailure(Boom()).publicMessage == nil)
    }

    @Test func presentersDrawEachStateAndEachType() {
        let service = ListService()
        let list = AdvancedList(
            listService: service, row: { row in row.item.title }, empty: { reason in "No data (\(reason))" },
            error: { failure in "Failed: \(failure.message)" }, loading: { "Loading" }
        ).presenting(Contact.self) { contact, _ in "@\(contact.name)" }
        let frames = list.frames.record()
        service.listState = .loading
        service.setItems([AnyListItem(item: Row(1)), AnyListItem(item: Contact(id: 1, name: "Ada"))])
        #expect(list.render(window: 1..<5) == "@Ada")
        service.fail(ListFailure(message: "down"))
        #expect(frames.values == ["No data (noData)", "Loading", "1\n@Ada", "Failed: down"])
    }

    @Test func aRendererIsAskedOnlyForItsWindowAndGetsItsHeader() {
        struct Titles: ListRenderer {
            func loading(in context: RenderContext) -> [String] { [] }
            func error(_ failure: ListFailure, in context: RenderContext) -> [String] { [] }
            func empty(_ reason: ListEmptyReason, in context: RenderContext) -> [String] { [] }
            func items(_ rows: ListRows, in context: RenderContext) -> [String] { rows.map(\.title) }
            func header(in context: RenderContext) -> [String]? { ["of \(context.snapshot.rows.count)"] }
        }
        #expect(Titles().render(ListService(rows(0..<500)).snapshot, window: 250..<252) == ["of 500", "250", "251"])
    }

    @Test func setItemsEndsTheHostsOwnRefresh() {
        let list = ListService()
        list.refreshStatus = .loading
        list.setItems([])
        #expect(list.listState == .empty)
    }
}
