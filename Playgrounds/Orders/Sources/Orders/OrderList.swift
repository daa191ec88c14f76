import ListKitSQL
import ListKitWeb

let schema = ListSchema<Order>(
    [
        .field("id", \.id, [.searched]),
        .field("customer", \.customer, [.searched]),
        .field("status", \.status, [.faceted]),
        .field("total", \.total, [.storedAsInteger(places: 2)], sql: "cents", text: dollars),
        .field("placed", \.placed, [.storedAsSeconds]),
        .field("warehouse", \.warehouse, [.faceted]),
    ], sort: "-placed")

func orders(in db: ListSQL.Database) -> ListSQL.Table<Order> { ListSQL.Table(schema, in: db, from: "orders") }

func orderList(of orders: ListSQL.Table<Order>, secret: String) -> ListEndpoint {
    let pay = ListEndpoint.Action.selection("pay", title: "Mark as paid") { (chosen: ListSelection<Order>) in
        try await orders.update(chosen.query, set: \.status, to: .paid)
    }
    return ListEndpoint(orders.source, secret: secret, actions: [pay])
}

func route(_ request: Request, from client: Connection, to list: ListEndpoint, token: String) async {
    let table = HTMLTable(token: token, export: "orders.csv")
    switch (request.method, request.path.joined(separator: "/")) {
    case ("GET", ""): await client.send(list.respond(to: request.query), as: table)
    case ("POST", ""): await client.send(list.perform(form: request.body, to: request.query, token: token), as: table)
    case ("GET", "orders.json"): await client.send(list.respond(to: request.query))
    case ("GET", "orders.csv"): await client.send { () throws(ListRequestError) in try list.export(request.query) }
    default: await client.send(status: 404, body: "There is no such page.\n")
    }
}
