import Foundation
import ListKitTesting
import TestSupport
import Testing

struct AwaitedCallTests {
    enum Call: CaseIterable { case load, refresh, refreshQuery, loadMore, loadPrevious, retry, reveal }

    /// So of two loads that one actor makes, the later wins.
    @MainActor @Test(arguments: Call.allCases) func aLoadBeginsBeforeItsCallersNextTurn(call: Call) async {
        for _ in 0..<size(short: 20, long: 100) {
            let requests = Locked(0)
            let service = ListService(
                source: .pages { (_: PageRequest<Int>) in
                    let isFirst = requests.withLock { exchange(&$0, with: $0 + 1) == 0 }
                    if isFirst, call == .retry { throw SimulatedError("Not yet") }
                    return ListPage(posts([isFirst ? 1 : 2]), next: isFirst ? 2 : nil, previous: isFirst ? 0 : nil)
                })
            await service.refresh()
            let updates = service.updates.dropFirst().record()
            let load = Task {
                switch call {
                case .load: await service.load("a")
                case .refresh: await service.refresh()
                case .refreshQuery: await service.refresh(query: "a")
                case .loadMore: await service.loadMore()
                case .loadPrevious: await service.loadPrevious()
                case .retry: await service.retry()
                case .reveal: await service.reveal(path: [ListID(Post.self, 2)])
                }
            }
            let hasBegun = await Task { service.snapshot.loading.isLoading || !updates.values.isEmpty }.value
            #expect(hasBegun)
            await load.value
        }
    }

    @Test func aCallReturnsOnlyOnceItsCommitsAreDelivered() async {
        let clock = ManualClock()
        let service = ListService(source: .all { [ListPathPart("a")] }, options: ListOptions(clock: clock))
        let (isHeld, signal) = AsyncStream.makeStream(of: Void.self)
        let gate = DispatchSemaphore(value: 0)
        let log = Locked([String]())
        let token = service.updates.dropFirst().sink { update in
            if update.snapshot.listState == .items { log.withLock { $0.append("delivered") } }
            guard update.previous?.isEditing == false else { return }
            signal.yield()
            gate.wait()
        }
        // Another thread is now delivering, and is held there, so the refresh's commits can only queue.
        Thread.detachNewThread { service.isEditing = true }
        await isHeld.first { true }
        let call = clock.task {
            await service.refresh()
            log.withLock { $0.append("returned") }
        }
        await clock.settle()
        #expect(service.listState == .items)
        gate.signal()
        _ = await call.result
        #expect(log.withLock { $0 } == ["delivered", "returned"])
        token.cancel()
    }
}
