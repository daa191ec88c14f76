// Two questions: one answered with a single call, and one from a table. Without a terminal, it prints the choices.

import ListKitTerminal

struct Topping: ListItem {
    let id: Int
    let title: String
    let kind: String
    let cents: Int
}

let sizes = ListService(values: ["Small", "Medium", "Large"])
let toppings = ListService([
    Topping(id: 1, title: "Mozzarella", kind: "Cheese", cents: 150),
    Topping(id: 2, title: "Gruyère", kind: "Cheese", cents: 220),
    Topping(id: 3, title: "Shiitake 椎茸", kind: "Vegetable", cents: 180),
    Topping(id: 4, title: "Jalapeño", kind: "Vegetable", cents: 60),
    Topping(id: 5, title: "Basil", kind: "Herb", cents: 40),
])

var table = ListTextRenderer(columns: [
    ListColumn("Topping"), ListColumn("Kind", \Topping.kind), ListColumn("Cents", \Topping.cents),
])

if !TerminalOutput.standardOutput.isInteractive {
    try table.write(toppings.snapshot)
    print("Run this in a terminal to pick a size and toppings.")
} else if let size = try await sizes.pick(title: "Which size?").first {
    table.title = "Which toppings?"
    var session = ListSession(toppings, renderer: table)
    session.placement = .inline()
    session.picking = .multiple
    let chosen = try await session.run().rows.compactMap { $0.item.as(Topping.self) }
    let names = chosen.isEmpty ? "nothing on it" : chosen.map(\.title).joined(separator: ", ")
    print("\(size.title), with \(names).")
} else {
    print("No order.")
}
