import ListKit

/// Tells the session's thread that there is something new, with at most one wake-up for each frame.
private final class Doorbell: Sendable {
    private struct State {
        var isConnected: Bool = false
        var hasRung: Bool = false
        var isCancelled: Bool = false
    }

    private let state: Locked<State> = Locked(State())

    var isCancelled: Bool { state.withLock { $0.isCancelled } }

    func ring(cancelling: Bool = false) {
        state.withLock { state in
            if state.isConnected, !state.hasRung || cancelling { SignalRelay.post() }
            state.hasRung = true
            state.isCancelled = state.isCancelled || cancelling
        }
    }

    /// Lets the next update ring. Call it before reading the snapshot.
    func reset() {
        state.withLock {
            $0.isConnected = true
            $0.hasRung = false
        }
    }
}

extension ListSession {
    /// Rows that pour in are drawn no more often than this. Keys are answered at once.
    private static let frameGap: Duration = .milliseconds(30)

    func run(on terminal: TerminalDevice.Options) async throws(TerminalError) -> Outcome {
        var options = terminal
        options.isFullScreen = placement == .fullScreen
        options.usesMouse = usesMouse
        options.color = color
        let doorbell = Doorbell()
        SignalRelay.prepareForOverflow()
        let result = await withTaskCancellationHandler { [options] in
            await OwnerThread.run { () throws(TerminalError) in try own(TerminalDevice(options), doorbell: doorbell) }
        } onCancel: {
            doorbell.ring(cancelling: true)
        }
        return try result.get()
    }

    /// Gives the list the session's selection mode and reports its updates, until the token is cancelled.
    func attach(waking wake: @escaping @Sendable () -> Void) -> SinkToken {
        let mode = service.selectionMode
        if picking != .none { service.selectionMode = picking }
        let updates = service.updates.sink { _ in wake() }
        return SinkToken {
            updates.cancel()
            if picking != .none { service.selectionMode = mode }
        }
    }

    private func own(_ device: TerminalDevice, doorbell: Doorbell) -> Outcome {
        SignalRelay.prepareForOverflow()
        let attachment = attach { doorbell.ring() }
        defer { attachment.cancel() }
        let outcome = loop(on: device, doorbell: doorbell)
        device.finish()
        if let signal = device.endingSignal {
            onTermination?(signal)
            OwnerThread.deliver(signal)
        }
        return device.endingSignal.map { Outcome(reason: .terminated, signal: $0) } ?? outcome
            ?? Outcome(reason: .cancelled)
    }

    private func loop(on device: TerminalDevice, doorbell: Doorbell) -> Outcome? {
        var driver = SessionDriver(self) { doorbell.ring() }
        defer { driver.finish() }
        let start = ContinuousClock.Instant.now
        var nextFrame = start
        var events: [InputEvent] = []
        while device.endingSignal == nil, driver.outcome == nil {
            var deadline: ContinuousClock.Instant? = nextFrame
            if !events.isEmpty || nextFrame <= .now {
                doorbell.reset()
                for request in driver.handle(events) {
                    switch request {
                    case .suspend: device.suspend()
                    case .redraw: device.invalidate()
                    case .origin: device.requestOrigin()
                    case .program(let arguments): driver.programEnded(device.run(arguments))
                    }
                }
                if driver.outcome != nil { break }
                let tick = 1 + Int((ContinuousClock.now - start) / ListTextRenderer.tickLength)
                let frame = driver.draw(size: device.size, tick: tick)
                device.draw(frame.lines)
                nextFrame = .now + Self.frameGap
                deadline = frame.isAnimated ? start + ListTextRenderer.tickLength * tick : nil
            }
            if doorbell.isCancelled { break }
            events = device.endingSignal == nil ? device.wait(until: deadline) : []
        }
        return driver.outcome
    }
}
