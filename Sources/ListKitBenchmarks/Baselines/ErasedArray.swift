/// The usual way to hold mixed rows: an array with `AnyHashable` ids, searched from the start.
struct ErasedArray {
    struct Element {
        let id: AnyHashable
        let item: any Sendable

        init(_ row: Row) {
            id = row.id
            item = row
        }
    }

    private(set) var elements: [Element]
    /// What an observer still holds, which makes each edit copy the array.
    private var published: [Element]

    init(_ rows: [Row]) {
        elements = rows.map(Element.init)
        published = elements
    }

    func index(of id: Int) -> Int? {
        let wanted: AnyHashable = id
        return elements.firstIndex { $0.id == wanted }
    }

    mutating func edit(_ change: (inout [Element]) -> Void) {
        change(&elements)
        published = elements
    }
}
