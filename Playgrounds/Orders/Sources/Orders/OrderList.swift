import ListKitSQL
import ListKitWeb

let schema = ListSchema<Order>(
    [
        .field("id", \.id, [.searched]),
        .field("customer", \.customer, [.searched]),
        .field("status", \.status, [.faceted]),
        .field("total", \.total, [.money("USD"), .storedAsInteger(places: 2)], sql: "cents"),
        .field("placed", \.placed, [.storedAsSeconds]),
        .field("warehouse", \.warehouse, [.faceted]),
    ], sort: "-placed")

func orders(in db: ListSQL.Database) -> ListSQL.Table<Order> { ListSQL.Table(schema, in: db, from: "orders") }

func orderList(of orders: ListSQL.Table<Order>, secret: String) -> ListEndpoint {
    let pay = ListEndpoint.Action.selection("pay", title: "Mark as paid") { (chosen: ListSelection<Order>) in
        try await orders.update(chosen.query, set: \.status, to: .paid)
    }
    var list = ListEndpoint(orders.source, secret: secret, title: "Orders")
    list.actions = [pay.only(for: schema.all.filter(\.status, in: [.open]))]
    list.editor = .init(["customer", "status", "total", "warehouse"]) { (edit: ListRowEdit<Order>) in
        guard edit.new.total >= 0 else { throw ListRequestError(field: "total", "A total cannot be negative.") }
        try await orders.save(edit)
    }
    list.table.tabs = [("To ship", "filter[status]=paid&sort=placed"), ("By warehouse", "group=warehouse")]
    list.views = ListViews(allowing: ListAction.Kind.viewing.union([.filter, .clearFilters, .sort]))
    return list
}
