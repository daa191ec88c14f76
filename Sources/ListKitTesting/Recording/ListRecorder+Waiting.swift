import ListKit

extension ListRecorder {
    /// The first update after the last one checked, waiting for it if need be. It then counts as checked.
    @discardableResult
    public func nextUpdate(file: StaticString = #filePath, line: UInt = #line) async throws -> ListUpdate {
        try await wait("No update came", file, line) { log in
            log.nextAwaited < log.updates.count ? log.nextAwaited : nil
        }
    }

    /// The first update in a state, after the last one checked, waiting for it if need be. It then counts as checked.
    ///
    /// If there has been no update since, and the list is in that state, it returns at once.
    @discardableResult
    public func wait(for state: ListStatePattern, file: StaticString = #filePath, line: UInt = #line) async throws
        -> ListUpdate
    {
        try await wait("The state \"\(state)\" did not come", file, line) { log in
            log.updates.indices.dropFirst(min(log.nextAwaited, max(log.updates.count - 1, 0)))
                .first { state.matches(log.updates[$0].snapshot) }
        }
    }

    private func wait(_ complaint: String, _ file: StaticString, _ line: UInt, for find: (Log) -> Int?) async throws
        -> ListUpdate
    {
        let found: ListUpdate? = await log.wait(timeout: timeout) { log in
            guard let index = find(log) else { return nil }
            log.check([index])
            return log.updates[index]
        }
        if let found {
            // The thread that delivered it may not be done. Until it is, the test's next edit would be delivered late.
            await service.delivered()
            return found
        }
        try Task.checkCancellation()
        let seen = log.state
        let since = seen.updates.dropFirst(seen.nextAwaited).map(\.summary)
        let happened =
            since.isEmpty
            ? ["The list is still: \(service.snapshot.transcriptHeading)"]
            : ["What did happen:"] + since.abridged.indented
        let requests = service.openRequests.map(\.summary)
        let waiting = requests.isEmpty ? [] : ["The source has not answered:"] + requests.abridged.indented
        throw ListTestFailure(["\(complaint) within \(timeout)."] + happened + waiting, file: file, line: line)
    }
}
