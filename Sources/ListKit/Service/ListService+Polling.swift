extension ListService {
    /// Starts the timer for the next load. It holds the list only while that loads.
    func poll(after interval: Duration) {
        let timekeeper = state.withLock { $0.runner.timekeeper }
        let timer = timekeeper.after(interval) { [weak self] in
            self?.invalidate()
            timekeeper.spawn { [weak self] in
                await self?.settled()
                self?.poll(after: interval)
            }
        }
        _ = state.withLock { exchange(&$0.pollTimer, with: timer) }
    }
}
