import ListKit

struct Contact: Identifiable, Sendable {
    let id: Int
    var name: String
}

struct Row: ListItem, Equatable {
    let id: Int
    var title: String

    init(_ id: Int, _ title: String? = nil) {
        self.id = id
        self.title = title ?? "\(id)"
    }
}

struct File: ListItem, Equatable {
    var id: String { title }
    let title: String
    var children: [File]?

    init(_ title: String, _ children: [File]? = nil) {
        self.title = title
        self.children = children
    }
}

struct Linked: ListItem, Equatable {
    let id: Int
    var parent: Int?
    var title: String { "n\(id)" }
}

struct Boom: Error, Equatable {}

func id(_ number: Int) -> ListID { ListID(Row.self, number) }

func id(_ name: String) -> ListID { ListID(File.self, name) }

func rows(_ ids: some Sequence<Int>) -> [Row] { ids.map { Row($0) } }

/// A small project, in which `readme` is there twice.
let files = [
    File("src", [File("app", [File("main"), File("readme")]), File("lib", [File("util")]), File("void", [])]),
    File("docs", [File("guide"), File("readme")]),
    File("license"),
]

extension ListService {
    var titles: [String] { snapshot.rows.map(\.title) }

    /// The visible rows on one line, each with a dot for every level of depth.
    var outline: String {
        snapshot.rows.map { String(repeating: ".", count: $0.depth) + $0.title }.joined(separator: " ")
    }

    var focusedTitle: String? { snapshot.focusedRow?.title }

    var selectedTitles: [String] { snapshot.selectedRows.map(\.title) }

    /// The id of the file at a path such as `src/app`.
    func file(_ path: String) -> ListID {
        snapshot[path: path.split(separator: "/").map { id(String($0)) }]?.id ?? id("no file at \(path)")
    }
}

/// The kind of the `ListError` that `body` throws.
func errorKind(_ body: () throws -> Void) -> ListError.Kind? {
    do {
        try body()
        return nil
    } catch {
        return (error as? ListError)?.kind
    }
}

struct Tagged: ListItem, Equatable {
    let id: Int
    var group: Int
    var parent: Int?
    var title: String
}

/// Each row is the child of the one before.
func chain(_ count: Int) -> [Linked] { (0..<count).map { Linked(id: $0, parent: $0 == 0 ? nil : $0 - 1) } }

/// A model that says when it is released.
final class Noisy: Identifiable, Sendable {
    let id: Int
    let onDeinit: @Sendable () -> Void
    init(_ id: Int, _ onDeinit: @escaping @Sendable () -> Void) {
        self.id = id
        self.onDeinit = onDeinit
    }
    deinit { onDeinit() }
}
