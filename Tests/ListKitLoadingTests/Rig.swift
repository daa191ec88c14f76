import ListKitTesting

struct Post: ListItem, Equatable, Codable {
    let id: Int
    var title: String

    init(_ id: Int, _ title: String? = nil) {
        self.id = id
        self.title = title ?? "P\(id)"
    }

    /// Ids from 1000 up are folders, whose children load.
    var isFolder: Bool { id >= 1_000 }
}

func posts(_ ids: some Sequence<Int>) -> [Post] { ids.map { Post($0) } }
func id(_ number: Int) -> ListID { ListID(Post.self, number) }

/// Where the rows under test live. What holds for the top level must hold for the children of a row.
enum Place: CaseIterable {
    case root, node
}

extension ListSnapshot {
    var ids: [Int] { rows.compactMap { $0.item.as(Post.self)?.id } }
}

extension ListLoading {
    var errorKind: ListError.Kind? { (failure?.underlying as? ListError)?.kind }
}

/// A service with a scripted source and a manual clock, and a view of one parent in it.
struct Rig {
    typealias Request = ScriptedRequest<Int>

    let script = ScriptedSource<Int>()
    let clock = ManualClock()
    let service: ListService
    let recorder: ListRecorder
    let parent: ListID?

    /// The first page of the parent has been asked for when this returns.
    init(_ place: Place = .root, _ policy: ListLoadPolicy = ListLoadPolicy(), identity: ListIdentity? = nil)
        async throws
    {
        service = ListService(
            source: script.source.withChildren { (post: Post) in post.isFolder },
            options: ListOptions(identity: identity, selectionMode: .multiple, loading: policy, clock: clock))
        parent = place == .root ? nil : id(9_999)
        service.send(.refresh())
        if let parent {
            try await script.nextRequest().answer([Post(9_999)])
            service.expand(parent)
        }
        recorder = ListRecorder(service)
        await clock.settle()
    }

    /// The first page has been answered when this returns.
    init(
        _ place: Place = .root, _ policy: ListLoadPolicy = ListLoadPolicy(), identity: ListIdentity? = nil,
        rows: some Sequence<Int>, next: Int? = nil, previous: Int? = nil
    ) async throws {
        try await self.init(place, policy, identity: identity)
        try await script.nextRequest().answer(posts(rows), next: next, previous: previous)
        recorder.skip()
    }

    /// The visible rows beneath the parent.
    var ids: [Int] { ids(in: service.snapshot) }
    var loading: ListLoading { loading(in: service.snapshot) }

    func ids(in snapshot: ListSnapshot) -> [Int] { snapshot.ids.filter { $0 != 9_999 } }
    func loading(in snapshot: ListSnapshot) -> ListLoading {
        parent.flatMap { snapshot[$0]?.loading } ?? snapshot.loading
    }
    func row(_ number: Int) -> ListRow? { service.snapshot[id(number)] }

    func next(file: StaticString = #filePath, line: UInt = #line) async throws -> Request {
        try await script.nextRequest(file: file, line: line)
    }

    /// Sends an action about the parent, and takes the request that it causes.
    func request(_ action: (ListID?) -> ListAction, file: StaticString = #filePath, line: UInt = #line) async throws
        -> Request
    {
        service.send(action(parent))
        return try await next(file: file, line: line)
    }

    /// Opens a folder and answers for its children.
    func open(_ folder: Int, with children: some Sequence<Int>, next cursor: Int? = nil) async throws {
        service.expand(id(folder))
        try await next().answer(posts(children), next: cursor)
    }

    func expectQuiet(file: StaticString = #filePath, line: UInt = #line) async throws {
        try await script.expectNoRequest(file: file, line: line)
    }

    /// Reports these of the parent's rows as on screen.
    func show(_ rows: Range<Int>) {
        let offset = parent == nil ? 0 : 1
        service.reportVisibleRows(rows.lowerBound + offset..<rows.upperBound + offset)
    }

    func append(_ post: Post) throws {
        if let parent { try service.appendItems([post], to: parent) } else { service.appendItems([post]) }
    }

    /// Starts an awaited call, and returns once it has finished or is waiting.
    func start(_ call: @escaping @Sendable (ListService) async throws -> Void) async -> Call {
        let hasReturned = StateSubject(false)
        let task = clock.task { [service] in
            try? await call(service)
            hasReturned.send(true)
        }
        await clock.settle()
        return Call(task: task, flag: hasReturned)
    }

    /// Makes an optimistic edit, and returns its server call for the test to answer or fail.
    func optimistically(_ edits: @escaping @Sendable (borrowing ListBatch) throws -> Void) async throws -> Request {
        let server = ScriptedSource<Int>()
        _ = await start { try await $0.optimistically(edits) { _ = try await server.source.page() } }
        return try await server.nextRequest()
    }

    struct Call {
        let task: Task<Void, Never>
        let flag: StateSubject<Bool>
        var hasReturned: Bool { flag.value }
    }
}
