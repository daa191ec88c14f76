import Foundation
import ListKitTesting
import Testing

struct AwaitedCallTests {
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
