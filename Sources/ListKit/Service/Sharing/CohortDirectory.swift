/// Where a list finds the cohorts that it might join, and the lists that are alone and might share with it.
enum CohortDirectory {
    struct Entry: Sendable {
        fileprivate let number: Int
        fileprivate let isCohort: Bool
        fileprivate(set) weak var cohort: Cohort?
        fileprivate(set) weak var list: ListService?
    }

    private struct State: Sendable {
        var entries: [Cohort.Key: [Entry]] = [:]
        var lastNumber: Int = 0
    }

    /// Lists with one key may have loaded different rows. Only the latest of each sort are compared with a newcomer.
    private static var entryLimit: Int { 4 }
    private static let state: Locked<State> = Locked(State())

    static func entries(for key: Cohort.Key) -> [Entry] { state.withLock { $0.entries[key] ?? [] } }

    /// Lists a cohort or a list, until the token is dropped.
    static func add(_ key: Cohort.Key, cohort: Cohort? = nil, list: ListService? = nil) -> SinkToken {
        let isCohort = cohort != nil
        let number = state.withLock { state in
            state.lastNumber += 1
            // No list is retained here, as it might then be released under the lock.
            var entries = state.entries[key] ?? []
            let alike = entries.indices.filter { entries[$0].isCohort == isCohort }
            if alike.count == entryLimit { entries.remove(at: alike[0]) }
            entries.append(Entry(number: state.lastNumber, isCohort: isCohort, cohort: cohort, list: list))
            state.entries[key] = entries
            return state.lastNumber
        }
        return SinkToken {
            state.withLock { state in
                state.entries[key]?.removeAll { $0.number == number }
                if state.entries[key]?.isEmpty == true { state.entries[key] = nil }
            }
        }
    }
}
