// A flaky paged source, taken through the first load, more, a failure, a retry and a refresh.

import ListKitTerminal

struct Post: ListItem, Equatable {
    let id: Int

    var title: String { "Post \(id)" }
}

/// Serves its newest posts first, three at a time, and fails on its third request.
actor Server {
    private var newest: Int = 9
    private var requests: Int = 0

    func publish() {
        newest += 1
    }

    func page(from cursor: Int?) async throws -> ListPage<Int> {
        try await Task.sleep(for: .milliseconds(400))
        requests += 1
        if requests == 3 { throw ListFailure(message: "The server is busy.") }
        let first = cursor ?? newest
        let posts = (max(1, first - 2)...first).reversed().map(Post.init)
        return ListPage(posts, next: first > 3 ? first - 3 : nil, totalCount: newest)
    }
}

let server = Server()
let feed = ListService(source: .pages { [server] in try await server.page(from: $0.cursor) })

/// On a terminal the spinner and the progress bar are redrawn in place. Elsewhere they are plain lines.
@MainActor func step(_ name: String, _ work: () async -> Void) async throws {
    try TerminalOutput.standardOutput.write("\("== \(name)", .color(.cyan))")
    try await ListTextRenderer().show(feed, while: work)
    try TerminalOutput.standardOutput.write("")
}

try await step("First load") { await feed.refresh() }
try await step("More") { await feed.loadMore() }
try await step("A page fails, and the rows stay") { await feed.loadMore() }
try await step("Retry asks for just that page") { await feed.retry() }
await server.publish()
try await step("Refresh starts from the top") { await feed.refresh() }
