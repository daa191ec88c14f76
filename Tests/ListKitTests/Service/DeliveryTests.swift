import Foundation
import ListKit
import Observation
import TestSupport
import Testing

/// An observer that keeps its own copy of the rows from the changes alone.
final class RowMirror: Sendable {
    let rows = Locked([DrawnRow]())

    func apply(_ update: ListUpdate) {
        rows.withLock { $0 = replay(update.changes, on: $0) { DrawnRow(update.snapshot.rows[$0]) } }
    }

    func agrees(with snapshot: ListSnapshot) -> Bool { rows.withLock { $0 } == snapshot.rows.map(DrawnRow.init) }
}

struct DeliveryTests {
    @Test func anObserverGetsThePresentFirstAndHasRunWhenTheEditReturns() {
        let service = ListService([Row(1)])
        let seen = Locked([String]())
        let tokens = ["a", "b"].map { name in
            service.updates.sink { update in seen.withLock { $0.append("\(name)\(update.snapshot.rows.count)") } }
        }
        service.appendItems([Row(2)])
        #expect(seen.withLock { $0 } == ["a1", "b1", "a2", "b2"])
        withExtendedLifetime(tokens) {}
    }

    @Test func anEditFromAnObserverAppliesAtOnceAndIsDeliveredNext() {
        let service = ListService()
        let seen = Locked([Int]())
        let editor = service.updates.sink { [unowned service] update in
            guard update.snapshot.itemCount == 1 else { return }
            service.appendItems([Row(2)])
            seen.withLock { $0.append(-service.snapshot.itemCount) }
        }
        let reader = service.updates.dropFirst().sink { update in seen.withLock { $0.append(update.snapshot.itemCount) }
        }
        service.appendItems([Row(1)])
        #expect(seen.withLock { $0 } == [-2, 1, 2])
        withExtendedLifetime((editor, reader)) {}
    }

    @Test func twoServicesWhoseObserversEditEachOtherFinish() async {
        let pair = [ListService(), ListService()]
        let tokens = [0, 1].map { index in
            pair[index].updates.sink { update in
                for row in update.snapshot.items(of: Row.self) where pair[1 - index].snapshot[id(row.id)] == nil {
                    pair[1 - index].appendItems([row])
                }
            }
        }
        await onThreads(2) { index in
            for number in 0..<40 { pair[index].appendItems([Row(number * 2 + index)]) }
        }
        for service in pair + pair { await service.settled() }
        #expect(pair.map(\.snapshot.itemCount) == [80, 80])
        withExtendedLifetime(tokens) {}
    }

    @Test func editsThatChangeNothingPublishNothing() throws {
        let service = ListService(files, children: \.children)
        service.select(service.file("license"))
        let updates = service.updates.dropFirst().record()
        service.setItems(files)
        service.appendItems([File]())
        service.collapseAll()
        service.collapse(service.file("src"))
        service.select(service.file("license"))
        service.search("")
        service.clearSort()
        service.listState = .items
        service.batch { _ in }
        try service.moveItem(service.file("src"), before: service.file("docs"))
        try service.moveItems(fromOffsets: [0, 1], toOffset: 2)
        service.restore(service.snapshot.viewState)
        #expect(updates.values.isEmpty)
        service.sortByTitle()
        service.sortByTitle()
        #expect(updates.values.count == 1)
    }

    @Test func aBatchPublishesOnceAndOneThatThrowsChangesNothing() {
        let service = ListService([Row(1)])
        let updates = service.updates.dropFirst().record()
        let reports = service.diagnostics.record()
        #expect(throws: Boom.self) {
            try service.batch { list in
                list.appendItems([Row(1, "repeat"), Row(2)])
                list.listState = .loading
                throw Boom()
            }
        }
        #expect(service.titles == ["1"] && service.listState == .items && reports.values.isEmpty)
        service.batch { list in
            list.appendItems([Row(2)])
            list.appendItems([Row(list.items.count + service.items.count)])
        }
        #expect(updates.values.map(\.changes) == [[.insert(1..<3)]])
        #expect(service.titles == ["1", "2", "3"])
    }

    @Test func aSlowLoopGetsOneUpdateThatBridgesTheGap() async {
        var service: ListService? = ListService()
        let stream = service?.updates.values
        let recording = service?.updates.record()
        for number in 0..<500 { service?.insertItems([Row(number)], at: number / 2) }
        let last = service?.snapshot
        service = nil
        let mirror = RowMirror()
        var count = 0
        guard let stream, let last else { return }
        for await update in stream {
            mirror.apply(update)
            count += 1
        }
        #expect(count < 100 && recording?.values.count == 501)
        #expect(mirror.agrees(with: last))
    }

    @Test func aDroppedServiceIsReleasedAndEndsItsStreams() {
        var service: ListService? = ListService([Row(1)])
        weak var weakService: ListService?
        weakService = service
        let updates = service?.updates.record()
        let activations = service?.activations.record()
        service = nil
        #expect(weakService == nil && updates?.isFinished == true && activations?.isFinished == true)
    }

    @Test func fourThreadsEditWhileOthersSubscribeAndCancel() async {
        let service = ListService()
        let mirrors = Locked([(RowMirror, SinkToken)]())
        await onThreads(6) { index in
            for step in 0..<120 {
                if index < 4 {
                    service.insertItems([Row(index * 1_000 + step)], at: 0)
                    if step % 4 != 0 { service.removeItems([Row(index * 1_000 + step - 1)]) }
                } else {
                    let mirror = RowMirror()
                    let token = service.updates.sink(mirror.apply)
                    if step % 30 == 0 { mirrors.withLock { $0.append((mirror, token)) } } else { token.cancel() }
                }
            }
        }
        await service.settled()
        #expect(service.snapshot.itemCount == 120 && service.snapshot.brokenInvariants == [])
        #expect(mirrors.withLock { $0 }.map { $0.0.agrees(with: service.snapshot) } == Array(repeating: true, count: 8))
    }

    @Test func editingAnyServiceInsideACommitStopsWithAMessage() async {
        let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
            let first = ListService([Row(1)])
            let second = ListService()
            first.removeItems { _ in
                second.appendItems([Row(2)])
                return false
            }
        }
        let message = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
        #expect(message.contains("edited from inside a commit"))
    }

    @MainActor
    @Test func theObservableModelFollowsTheService() async {
        let service = ListService(files, children: \.children)
        let model = ObservableList(service)
        let stateChanges = Locked(0)
        withObservationTracking {
            _ = model.listState
        } onChange: {
            stateChanges.withLock { $0 += 1 }
        }
        model.send(.toggle(service.file("docs")))
        #expect(model.rows.count == 5 && stateChanges.withLock { $0 } == 0)
        await withCheckedContinuation { continuation in
            withObservationTracking {
                _ = model.rows
            } onChange: {
                continuation.resume()
            }
            service.removeAllItems()
        }
        #expect(model.rows.isEmpty && model.listState == .empty && stateChanges.withLock { $0 } == 1)
    }
}
