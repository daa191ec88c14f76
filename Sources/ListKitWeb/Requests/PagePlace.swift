import ListKit

/// What a client's cursor stands for: a page of the source, and a place within it.
///
/// The place matters only when a source gives more rows than were asked for, as one that loads everything does.
struct PagePlace {
    /// The rows of one answer, and the ways on from them.
    struct Part {
        let window: Range<Int>
        let next: PagePlace?
        let previous: PagePlace?
    }

    private static let version: UInt8 = 1
    /// The row that stands for a page's last part, whose index is not known until the page is loaded.
    private static let lastPart: UInt32 = .max

    /// The source's own cursor as text; `nil` for the first page.
    var cursor: String?
    var direction: PageDirection = .forward
    var row: UInt32 = 0

    /// A version, two flags, the row in four bytes, and then the cursor.
    var bytes: [UInt8] {
        let flags: UInt8 = (direction == .backward ? 1 : 0) | (cursor == nil ? 0 : 2)
        return [Self.version, flags] + row.bigEndianBytes + (cursor ?? "").utf8
    }

    func part(of page: ListSnapshot, limit: Int) throws(ListFailure) -> Part {
        let count = page.rows.count
        // Section headers are not the source's rows, so they do not push a page over the limit.
        let size = page.rows.count { !$0.isSectionHeader } > limit ? limit : max(count, 1)
        let start = row == Self.lastPart ? max(count - 1, 0) / size * size : min(Int(clamping: row), count)
        let end = min(start + size, count)
        return Part(
            window: start..<end,
            next: end < count ? moved(to: end) : try PagePlace(page.loading.nextCursor, .forward),
            previous: start > 0
                ? moved(to: max(0, start - size)) : try PagePlace(page.loading.previousCursor, .backward))
    }

    private func moved(to row: Int) -> PagePlace {
        var place = self
        place.row = UInt32(clamping: row)
        return place
    }
}

extension PagePlace {
    init(bytes: [UInt8]) throws(ListRequestError) {
        guard bytes.count >= 6, bytes[0] == Self.version,
            let text = String(validating: bytes[6...], as: UTF8.self)
        else { throw .invalidCursor }
        self.init(
            cursor: bytes[1] & 2 == 0 ? nil : text, direction: bytes[1] & 1 == 0 ? .forward : .backward,
            row: bytes[2..<6].reduce(0) { $0 << 8 | UInt32($1) })
    }

    private init?(_ cursor: ListCursor?, _ direction: PageDirection) throws(ListFailure) {
        guard let cursor else { return nil }
        guard let text = cursor.text else {
            throw ListFailure(
                message: "The cursor \(cursor) cannot go to a client. Make its type Codable.", isRetryable: false)
        }
        self.init(cursor: text, direction: direction, row: direction == .forward ? 0 : Self.lastPart)
    }
}
