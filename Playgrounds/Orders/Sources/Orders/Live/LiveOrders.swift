import ListKitSQL
import ListKitWeb

/// The orders as live views. Every write reaches them through the database, whichever process or program made it.
struct LiveOrders {
    private let db: any Driver
    private let table: ListSQL.Table<Order>
    private let source: ListSource
    private let views: ListViews = ListViews(allowing: ListAction.Kind.viewing.union([.filter, .clearFilters, .sort]))
    /// A real backend names the user who is signed in.
    private let owner: String = "visitor"

    init(_ table: ListSQL.Table<Order>, in db: any Driver) {
        self.table = table
        self.db = db
        source = table.source.sharingRequests()
    }

    /// The database sends only ids. Each row is read again, one at a time, so the last that is sent is the newest.
    func relay(onFailure: (any Error) -> Void) async {
        let backoff = ListLoadPolicy.Backoff(retries: .max, initialDelay: .milliseconds(200), maximumDelay: .seconds(5))
        await table.feed.relay(backoff: backoff, onFailure: onFailure) { [db, table] in
            try db.listen().map { id -> ListFeed<Order>.Change in
                let order = try await table.rows(schema.all.filter(\.id, in: [id])).first
                return order.map { .upsert($0) } ?? .remove(id: id)
            }
        }
    }

    func route(_ request: Request, from client: Connection) async {
        let path = request.path.dropFirst().map(String.init)
        do {
            switch (request.method, path.count, path.last) {
            case ("GET", 0, _): await client.send(page: Self.page)
            case ("GET", 1, "listkit.js"): await client.send(script: ListViews.script)
            case ("GET", 1, "page.js"): await client.send(script: Self.script)
            case ("POST", 0, _): await client.send(try views.connect(json: request.body, owner: owner, makeService))
            case ("POST", 1, _):
                try views.send(json: request.body, to: path[0], owner: owner)
                await client.send(status: 204)
            case ("POST", 2, "pay"):
                try await pay(selectedIn: views.service(path[0], owner: owner))
                await client.send(status: 204)
            default: await client.send(status: 404, body: "There is no such page.\n")
            }
        } catch let refusal as ListRequestError {
            await client.send(refusal.response)
        } catch {
            await client.send(status: 503, body: "The database is not answering.\n")
        }
    }

    private func makeService() -> ListService {
        let loading = ListLoadPolicy(backoff: ListLoadPolicy.Backoff(initialDelay: .milliseconds(200)))
        return ListService(source: source, options: ListOptions(selectionMode: .multiple, loading: loading))
    }

    /// Through the view's own query, so that an order which has just left its filters stays as it is.
    private func pay(selectedIn view: ListService) async throws {
        let seen = view.snapshot.query(of: Order.self) ?? schema.all
        let chosen = schema.all.filter(\.id, in: view.of(Order.self).selected.map(\.id))
        try await table.scoped(to: seen).update(chosen, set: \.status, to: .paid)
        view.send(.deselectAll)
    }
}
