/// Makes and reads the cursors of one query. Each is a hash of the query, and one row's values for its order.
///
/// Values that are too long for a link stay out of a cursor's text. That names the row instead, and the nine next to it
/// on its page. If the row has changed since, the nearest that has not marks the same place among the unchanged rows.
struct QueryCursors {
    /// A row that a cursor names, with a hash of the values that it had.
    struct Anchor {
        let id: FieldValue
        let hash: String
    }

    enum Place {
        case values([FieldValue?])
        /// What a source has put in place of the model's values.
        case stored([String?])
        case rows([Anchor])
    }

    /// A cursor has all its values for as long as it stays in this process.
    private struct Cursor: Hashable, LosslessStringConvertible {
        let whole: String
        var description: String

        init(_ text: String) {
            whole = text
            description = text
        }
    }

    private static let byteLimit: Int = 2_000
    private static let anchorLimit: Int = 10

    private let order: [SortKey]
    private let mark: String

    init(_ terms: Terms, text: String) {
        order = terms.order
        // It catches mistakes; an endpoint's seal stops forgeries.
        let hash = Question(text: text, terms: terms).signature.shortHash
        mark = order.contains { $0.field.hasPeoplesOrder && !$0.isByValue } ? hash + "'" : hash
    }

    /// Whether a cursor of this query is from a walk in the order of bytes and raw values, which is not the query's
    /// own.
    func isByValue(_ cursor: ListCursor) -> Bool {
        mark.hasSuffix("'") && Self.parts(of: cursor)?.first??.contains("'") == false
    }

    private static func parts(of cursor: ListCursor) -> [String?]? {
        (cursor.as(Cursor.self)?.whole ?? cursor.as(String.self))?.unpacked
    }

    /// The cursor at one end of a page, whose rows are given from that end.
    func cursor(atFirstOf boxes: some Collection<ItemBox>, stored: [String?]? = nil) -> ListCursor {
        let parts = stored.map { [mark + " stored"] + $0 } ?? [mark] + texts(of: boxes[boxes.startIndex])
        var cursor = Cursor(String(packing: parts))
        guard cursor.whole.utf8.count > Self.byteLimit else { return ListCursor(cursor) }

        cursor.description = String(packing: [mark + " rows"])
        for box in boxes.prefix(Self.anchorLimit) where cursor.description.utf8.count < Self.byteLimit / 2 {
            cursor.description += String(packing: [texts(of: box)[order.count - 1], hash(of: box)])
        }
        return ListCursor(cursor)
    }

    func place(of cursor: ListCursor) throws(ListError) -> Place {
        guard let all = Self.parts(of: cursor), let start = all.first else { throw .invalidCursor }
        let parts = Array(all.dropFirst())
        switch start {
        case mark where parts.count == order.count:
            return .values(try zip(order, parts).map { key, text throws(ListError) in try value(text, of: key) })
        case mark + " stored":
            return .stored(parts)
        case mark + " rows" where parts.count <= 2 * Self.anchorLimit:
            var anchors: [Anchor] = []
            for index in stride(from: 1, to: parts.count, by: 2) {
                guard let id = try value(parts[index - 1], of: order[order.count - 1]), let hash = parts[index] else {
                    throw .invalidCursor
                }
                anchors.append(Anchor(id: id, hash: hash))
            }
            return .rows(anchors)
        default: throw .invalidCursor
        }
    }

    func values(atFirstUnchanged anchors: [Anchor], among boxes: [ItemBox]) throws(ListError) -> [FieldValue?] {
        for anchor in anchors {
            for box in boxes where hash(of: box) == anchor.hash {
                let values = order.values(of: AnyListItem(box))
                if values.last == anchor.id { return values }
            }
        }
        throw ListError(.invalidCursor, "The rows that the cursor names have all changed")
    }

    private func texts(of box: ItemBox) -> [String?] {
        order.values(of: AnyListItem(box)).map { value in
            if case .date(let instant) = value { instant.seconds.description } else { value?.text }
        }
    }

    private func hash(of box: ItemBox) -> String { String(packing: texts(of: box)).shortHash }

    private func value(_ text: String?, of key: SortKey) throws(ListError) -> FieldValue? {
        guard let text else { return nil }
        let kind = key.field.kind
        let value = kind == .date ? Double(text).flatMap(Instant.init).map { .date($0) } : FieldValue(text, as: kind)
        guard let value else { throw .invalidCursor }
        return value
    }
}
