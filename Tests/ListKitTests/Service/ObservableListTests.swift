import Foundation
import ListKitTesting
import Observation
import TestSupport
import Testing

@MainActor @Suite(.timeLimit(.minutes(20))) struct ObservableListTests {
    func list(_ count: Int = 5, locked: Int? = nil) -> ObservableList {
        let isFree: @Sendable (AnyListItem) -> Bool = { $0.as(Row.self)?.id != locked }
        let options = ListOptions(selectionMode: .multiple, canDelete: isFree, canMove: isFree)
        return ObservableList(ListService(rows(0..<count), options: options))
    }

    func titles(_ list: ObservableList) -> String { list.rows.map(\.title).joined() }

    /// Whether an observer of what `read` reads has been told of a change.
    func watch(_ read: () -> Void) -> StateSubject<Bool> {
        let didChange = StateSubject(false)
        withObservationTracking(read) { didChange.send(true) }
        return didChange
    }

    @Test func everyAwaitedCallHasBeenShownAndAnnouncedWhenItReturns() async {
        for _ in 0..<size(short: 20, long: 200) {
            let list = ObservableList(ListService(source: .canned(rows(0..<3), pageSize: 1, failingPages: [3])))
            let calls: [(call: () async -> Void, titles: String)] = [
                (list.refresh, "0"), (list.loadMore, "01"), (list.loadMore, "01"), (list.retry, "012"),
                ({ await list.service.refresh(from: 1) }, "1"), (list.loadPrevious, "01"),
            ]
            for (call, wanted) in calls {
                let didChange = watch { _ = list.rows }
                await call()
                #expect(titles(list) == wanted && didChange.value)
            }
        }
    }

    @Test func anEditOfTheServiceShowsAtOnceFromHereAndAfterAnAwaitFromElsewhere() async {
        let list = list(1)
        for number in 1..<200 {
            #expect(list.rows.count == number)
            let service = list.service
            if number.isMultiple(of: 2) {
                service.appendItems([Row(number)])
            } else {
                await Elsewhere().append(Row(number), to: service)
            }
        }
    }

    @Test func anEditFromElsewhereShowsAfterAnAwaitThoughItsDeliveryIsHeldUp() async {
        let service = ListService(rows(0..<1))
        let (edits, edited) = AsyncStream<Void>.makeStream()
        let release = DispatchSemaphore(value: 0)
        let slow = service.updates.dropFirst().sink { _ in
            edited.finish()
            release.wait()
        }
        let list = ObservableList(service)
        await Task {}.value
        #expect(titles(list) == "0")
        // The next turn of the main actor starts the edit, so that this one has ended by then.
        Task { Thread.detachNewThread { service.appendItems([Row(1)]) } }
        for await _ in edits {}
        #expect(titles(list) == "01")
        release.signal()
        slow.cancel()
    }

    @Test func anotherThreadCannotChangeTheRowsUnderALoopOrShiftAnOffset() {
        let list = list()
        #expect(titles(list) == "01234")
        onAnotherThread { [service = list.service] in service.insertItems([Row(9)], at: 0) }
        #expect(titles(list) == "01234")
        list.delete(atOffsets: [0])
        #expect(titles(list) == "91234")
    }

    @Test func selectionAndSearchTextAreSetAndAnnouncedAtOnce() {
        let list = list()
        let state = watch { _ = list.listState }
        let selection = watch { _ = list.selection }
        list.selection = [id(1), id(3)]
        #expect(selection.value && list.of(Row.self).selected == rows([1, 3]))
        let lens = watch { _ = list.of(Row.self).visible }
        list.searchText = "3"
        #expect(lens.value && list.searchText == "3" && titles(list) == "3" && !state.value)
        list.searchText = "none"
        #expect(state.value && list.listState == .empty)
    }

    @Test func aLongListAndASourceKeepTheTextThatWasTyped() async throws {
        let long = list(10_001)
        long.searchText = "10000"
        #expect(long.searchText == "10000")
        await long.service.settled()
        #expect(titles(long) == "10000")

        let clock = ManualClock()
        let options = ListOptions(loading: ListLoadPolicy(searchesSource: true), clock: clock)
        let remote = ObservableList(ListService(source: .canned(rows(0..<5)), options: options))
        remote.searchText = "2"
        #expect(remote.searchText == "2")
        await clock.advance(by: .seconds(1))
        #expect(titles(remote) == "2")
    }

    @Test func offsetsFollowItsOwnCallsWithNoReadingBetweenThem() async {
        let options = ListOptions(canDelete: { _ in true })
        let list = ObservableList(ListService(source: .canned(rows(0..<3)), options: options))
        await list.refresh()
        #expect(list.delete(atOffsets: [0]) == nil && list.delete(atOffsets: [0]) == nil && titles(list) == "2")
    }

    @Test func deletingIsOneCommitThatIsPublishedForEachRow() {
        let list = list()
        let updates = list.service.updates.record()
        let deletions = list.service.deletions.record()
        #expect(list.delete(atOffsets: [3, 1, 3]) == nil)
        #expect(titles(list) == "024" && updates.values.count == 2 && deletions.values.map(\.title) == ["1", "3"])
    }

    @Test func movingAgreesWithAnArray() {
        for mask in 0..<32 {
            let offsets = (0..<5).filter { mask >> $0 & 1 == 1 }
            for destination in 0...5 {
                let list = list()
                let moves = list.service.moves.record()
                let others = (0..<5).filter { !offsets.contains($0) }
                let wanted = others.filter { $0 < destination } + offsets + others.filter { $0 >= destination }
                #expect(list.move(fromOffsets: offsets, toOffset: destination) == nil)
                #expect(list.of(Row.self).visible == rows(wanted))
                #expect(moves.values.map(\.id) == offsets.filter { wanted[$0] != $0 }.map { id($0) })
            }
        }
    }

    @Test func whatIsForbiddenOrOutOfRangeIsADiagnosticAndChangesNothing() {
        let list = list(locked: 2)
        let diagnostics = list.service.diagnostics.record()
        let errors = [
            list.delete(atOffsets: [0, 2]), list.move(fromOffsets: [0, 2], toOffset: 5),
            list.delete(atOffsets: [0, 5]), list.delete(atOffsets: [.min]), list.move(fromOffsets: [.max], toOffset: 0),
            list.move(fromOffsets: [0], toOffset: 6), list.move(fromOffsets: [0], toOffset: -1),
        ]
        #expect(errors.map(\.?.kind) == [.refused, .refused] + Array(repeating: .outOfRange, count: 5))
        #expect(diagnostics.values == errors && titles(list) == "01234")
    }

    @Test func offsetsCountTheRowsOfASectionAsItIsShown() {
        let options = ListOptions(canDelete: { _ in true }, canMove: { _ in true })
        let models = rows([1, 2, 3, 11, 12, 13, 14])
        let list = ObservableList(ListService(models, sectionedBy: { $0.id / 10 }, options: options))
        list.delete(atOffsets: [1], in: list.sections[1])
        list.move(fromOffsets: [0], toOffset: 3, in: list.sections[1])
        list.move(fromOffsets: [2], toOffset: 0, in: list.sections[0])
        #expect(list.of(Row.self).visible == rows([3, 1, 2, 13, 14, 11]))
        list.searchText = "4"
        list.delete(atOffsets: [0], in: list.sections[0])
        #expect(list.of(Row.self).all == rows([3, 1, 2, 13, 11]))
        list.searchText = ""
        #expect(list.move(fromOffsets: [1], toOffset: 6)?.kind == .refused)
    }
}

private actor Elsewhere {
    func append(_ row: Row, to service: ListService) { service.appendItems([row]) }
}

/// Returns when the work is done, without leaving the caller's turn.
private func onAnotherThread(_ work: @escaping @Sendable () -> Void) {
    let done = DispatchSemaphore(value: 0)
    Thread.detachNewThread {
        work()
        done.signal()
    }
    done.wait()
}
