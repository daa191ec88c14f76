import ListKit

/// A ready-made snapshot, for a preview or a test of a renderer.
public struct ListFixture: Sendable, Identifiable {
    /// The model of the rows in ``all``.
    public struct Item: ListItem, Hashable {
        /// A number that is unique in its fixture.
        public let id: Int
        /// The row's text.
        public let title: String
    }

    /// What the fixture shows, such as `append failed`.
    public let id: String
    /// The list.
    public let snapshot: ListSnapshot

    /// Every fixture: the four states, each status at the top level and under a row, selection, search, depth, and
    /// awkward text. Later releases may add to them.
    public static let all: [ListFixture] = all(making: Item.init)

    /// Every fixture, with rows of your own model, which `make` builds from a unique number and a title.
    public static func all<Model: Identifiable & Sendable>(making make: (_ id: Int, _ title: String) -> Model)
        -> [ListFixture] where Model.ID: Sendable
    {
        var lastID = 0
        func models(_ titles: [String]) -> [Model] {
            titles.map { title in
                lastID += 1
                return make(lastID, title)
            }
        }
        func fixture(_ id: String, _ rows: [Model] = [], _ edit: (ListService) -> Void = { _ in }) -> ListFixture {
            let service = ListService(rows)
            edit(service)
            return ListFixture(id: id, snapshot: service.snapshot)
        }
        /// Puts each model under the one before it, and opens them all.
        func nest(_ chain: [Model], in service: ListService) {
            // These cannot throw: each parent has just been added.
            for (parent, child) in zip(chain, chain.dropFirst()) {
                try? service.appendItems([child], to: ListID(parent))
            }
            service.expandAll()
        }
        let fruit = models(plainTitles)
        let top = ListID(fruit[0])
        let items = fixture("items", fruit)
        let parent = fixture("empty parent", fruit) { service in
            try? service.setChildren([], of: top)
            service.expand(top)
        }
        let tree: [Model] = fruit.prefix(1) + models(["Bramley", "Seedling"])
        return [
            fixture("loading") { $0.listState = .loading },
            fixture("error") { $0.fail(failure) },
            fixture("empty"),
            items,
            fixture("no matches", fruit) { $0.search("zzz") },
            fixture("search", fruit) { $0.search("an") },
            fixture("selection", fruit) { service in
                service.select(top)
                service.focusedID = ListID(fruit[1])
            },
            fixture("tree", fruit) { nest(tree, in: $0) },
            fixture("drilled in", fruit) { service in
                nest(tree, in: service)
                service.enter(top)
            },
            fixture("deep", fruit) { nest(fruit.prefix(1) + models((1...60).map { "Level \($0)" }), in: $0) },
            parent,
            fixture("awkward titles", models(awkwardTitles)),
            fixture("awkward error") { $0.fail(ListFailure(message: awkwardMessage, publicMessage: awkwardMessage)) },
        ]
            + statuses.map { ListFixture(id: $0.name, snapshot: items.snapshot.setting($0.loading)) }
            + statuses.prefix(2).map { name, loading in
                var first = loading
                first.hasLoaded = false
                let id = name.replacing("refresh", with: "children")
                return ListFixture(id: id, snapshot: parent.snapshot.setting(first, of: top))
            }
    }

    static let plainTitles: [String] = ["Apple", "Banana", "Cherry", "Damson", "Elderberry"]
    static let failure: ListFailure = ListFailure(message: "The shop is shut", publicMessage: "The shop is shut")
    /// Text that must never reach a terminal as it is.
    static let controls: [String] = ["\u{1B}[2J", "\u{9B}2J", "\u{7}bell", "over\rwrite", "two\nlines", "\u{202E}txt"]
    static let markup: String = "</script><img src=x onerror=alert(1)>"

    private static var awkwardMessage: String { (controls + [markup]).joined(separator: " ") }

    private static var awkwardTitles: [String] {
        controls + [
            markup, "", "   ", "tab\tstop", "日本語のタイトル", "👩‍👩‍👧‍👦 🇳🇿", "e\u{301}\u{302}\u{303}", "שלום", "\"quoted\" \\ & %s",
            String(repeating: "long", count: 100),
        ]
    }

    private static var statuses: [(name: String, loading: ListLoading)] {
        let lanes: [(name: String, lane: WritableKeyPath<ListLoading, ListLoadStatus>)] = [
            ("refresh", \.refresh), ("append", \.append), ("prepend", \.prepend),
        ]
        var more = ListLoading()
        more.hasMore = true
        more.totalCount = 50
        return lanes.flatMap { name, lane in
            [ListLoadStatus.loading, .failed(failure)].map { status in
                var loading = ListLoading()
                loading[keyPath: lane] = status
                loading.showsProgress = status.isLoading
                loading.hasMore = lane == \.append
                loading.hasPrevious = lane == \.prepend
                return ("\(name) \(status.isLoading ? "loading" : "failed")", loading)
            }
        } + [("has more", more)]
    }
}
