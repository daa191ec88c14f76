import Foundation
import ListKitWeb

struct Note: ListItem, Equatable, Codable {
    let id: Int
    var title: String
    var tags: [String: Int] = [:]

    init(_ id: Int, _ title: String? = nil) {
        self.id = id
        self.title = title ?? "Note \(id)"
    }
}

struct Folder: ListItem, Equatable {
    let id: String
    var children: [Folder]?
    var title: String { id }

    init(_ id: String, _ children: [Folder]? = nil) {
        self.id = id
        self.children = children
    }
}

/// docs (guide, api (index)), empty, readme; keyed as `Folder:docs`.
func folders(_ options: ListOptions = ListOptions(identity: .global)) -> ListService {
    let docs = Folder("docs", [Folder("guide"), Folder("api", [Folder("index")])])
    return ListService([docs, Folder("empty", []), Folder("readme")], children: \.children, options: options)
}

func folder(_ name: String) -> ListID { ListID(Folder.self, name) }

let awkwardTitles = [
    "</script><img src=x onerror=alert(1)>", "a\n\nevent: screen\rdata: {}\r\n", "\"\u{301} '\u{301} <\u{338} &amp; \\",
    "\u{0}\u{1B}[2J\u{7F}\u{85}\u{9B}", "\u{202E}gpj.exe\u{2066}\u{2028}", "", "👩‍👩‍👧 é e\u{301}",
]

let privateFailure = ListFailure(message: "password hunter2 was refused")

func refusal(_ body: () throws -> Void) -> ListRequestError? {
    do { try body() } catch { return error as? ListRequestError }
    return nil
}

func encoded(_ value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return String(decoding: try encoder.encode(value), as: UTF8.self)
}

func decoded<Value: Decodable>(_ json: String, as type: Value.Type = Value.self) throws -> Value {
    try JSONDecoder().decode(type, from: Data(json.utf8))
}
