import ListKitWeb

struct Aisle: ListItem, Equatable {
    let title: String
    var id: String { title }
}

struct Product: ListItem, Equatable, Encodable {
    let id: Int
    let title: String
    let price: String
    let aisle: String
}

/// Stands in for a database or another service. The page can make it stall or fail.
actor Shop {
    enum Health: String {
        case working, stalled, failing
    }

    private static let stock: KeyValuePairs<String, [String]> = [
        "Bakery": ["Baguette", "Crumpets", "Rye loaf"],
        "Fruit": ["Apples", "Blueberries", "Cherries", "Figs", "Lemons", "Pears", "Plums", "Strawberries"],
        "Tea and coffee": ["Assam tea", "Espresso beans", "Green tea", "Mint tea"],
        "Dairy": ["Butter", "Crème fraîche", "Yoghurt"],
        "Awkward names": ["</script><img src=x onerror=alert(1)>", "Two\n\ndata: lines"],
        "Pantry": ["Honey", "Lentils", "Olive oil"],
        "Vegetables": ["Carrots", "Leeks", "Spinach"],
    ]

    private let products: [Product] = stock.flatMap { aisle, titles in titles.map { (aisle, $0) } }.enumerated().map {
        Product(id: $0 + 1, title: $1.1, price: "€\($0 * 7 % 5 + 1).\($0 % 9 + 1)0", aisle: $1.0)
    }
    private var health: Health = .working

    func setHealth(_ health: Health) {
        self.health = health
    }

    func aisles() async throws -> [Aisle] {
        try await answer(Shop.stock.map { Aisle(title: $0.key) })
    }

    func products(in aisle: Aisle?, matching query: String) async throws -> [Product] {
        try await answer(
            products.filter {
                (aisle == nil || $0.aisle == aisle?.title)
                    && (query.isEmpty || $0.title.lowercased().contains(query.lowercased()))
            })
    }

    private func answer<Value>(_ value: Value) async throws -> Value {
        while health == .stalled { try await Task.sleep(for: .milliseconds(100)) }
        guard health == .failing else { return value }
        // The message is for the log. Clients see only the code and the public message.
        throw ListFailure(
            message: "The stock database refused the connection.", code: "stockUnavailable",
            publicMessage: "The shop is not answering.", retryAfter: .seconds(2))
    }
}

/// One page of `items`.
func page<Item: ListItem>(of items: [Item], for request: PageRequest<Int>) -> ListPage<Int> where Item.ID: Sendable {
    let size = request.pageSize ?? 6
    let start = request.cursor ?? 0
    return ListPage(
        items.dropFirst(start).prefix(size), next: start + size < items.count ? start + size : nil,
        previous: start > 0 ? max(0, start - size) : nil, totalCount: items.count)
}
