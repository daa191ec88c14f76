import ListKit

struct Row: ListItem, Equatable {
    let id: Int
    var title: String

    init(_ id: Int) {
        self.id = id
        self.title = "Node \(id)"
    }

    init(id: Int, title: String) {
        self.id = id
        self.title = title
    }

    static func many(_ count: Int, from first: Int = 0) -> [Row] { (first..<first + count).map(Row.init) }
}

struct TreeNode: ListItem {
    let id: Int
    let title: String
    var children: [TreeNode]?

    /// `count` nodes: 0 to 9 are the roots, and the children of i are 10(i+1) to 10(i+1)+9.
    static func roots(count: Int) -> [TreeNode] {
        func siblings(from first: Int) -> [TreeNode]? {
            guard first < count else { return nil }
            return (first..<min(first + 10, count)).map {
                TreeNode(id: $0, title: "Node \($0)", children: siblings(from: 10 * ($0 + 1)))
            }
        }
        return siblings(from: 0) ?? []
    }
}

/// A service with one observer, which holds on to the latest snapshot as a screen does.
final class ObservedList: Sendable {
    let service: ListService
    /// The observer's count of updates, or of changes if it reads them.
    let seen: StateCounter
    private let token: SinkToken

    init(_ service: ListService, readsChanges: Bool = true) {
        let seen = StateCounter()
        self.service = service
        self.seen = seen
        token = service.updates.dropFirst().sink { seen.add(readsChanges ? $0.changes.count : 1, keeping: $0.snapshot) }
    }
}

// Unchecked: a publisher calls its observer one value at a time, and the count is read only after that.
final class StateCounter: @unchecked Sendable {
    private(set) var count: Int = 0
    private var latest: ListSnapshot?

    func add(_ amount: Int, keeping snapshot: ListSnapshot? = nil) {
        count += amount
        latest = snapshot
    }
}
