import ListKit

/// Where a page of a query is read from. A client's cursor stands for one.
///
/// A database cannot tell how many rows lie before a key without reading them, so each cursor carries the offset and
/// the total that its page knew.
struct QueryPlace: Sendable {
    private static let version: UInt8 = 2

    /// The source's cursor, or `nil` to read from an end of the list.
    var key: String?
    var direction: PageDirection = .forward
    /// How many rows lie before the place, if that is known.
    var offset: Int? = 0
    /// The total that an earlier page knew. With none, the source is asked for its counts.
    var total: Int?

    static let end: QueryPlace = QueryPlace(direction: .backward, offset: nil)

    var bytes: [UInt8] {
        let parts = [key, direction == .backward ? "" : nil, offset?.description, total?.description]
        return [Self.version] + String(packing: parts).utf8
    }

    /// The request for up to `limit` rows from here, which passes over as few as it can.
    ///
    /// - Returns: The request, and the number of rows before the first that it reads or, going backward, after which
    ///   it starts; `nil` if that is not known.
    func request(like first: PageRequest<ListCursor>, limit: Int, total: Int?) -> (
        request: PageRequest<ListCursor>, edge: Int?
    ) {
        var request = first
        (request.cursor, request.direction) = (key.map(ListCursor.init(text:)), direction)
        request.counting = .nothing
        request.pageSize = limit
        guard key == nil else { return (request, offset) }
        // The last page is as long as it would be by number.
        guard let offset = offset ?? total else { return (request, nil) }
        let size = self.offset == nil ? max(offset - 1, 0) % limit + 1 : limit
        let rows = direction == .forward ? offset..<offset + size : max(offset - size, 0)..<offset
        guard let total, rows.lowerBound < total, rows.lowerBound > total - rows.upperBound, rows.lowerBound > 0 else {
            request.direction = .forward
            request.skip = rows.lowerBound
            request.pageSize = max(rows.count, 1)
            return (request, rows.lowerBound)
        }
        let end = min(rows.upperBound, total)
        request.direction = .backward
        request.skip = total - end
        request.pageSize = end - rows.lowerBound
        return (request, end)
    }
}

extension QueryPlace {
    init(bytes: [UInt8]) throws(ListRequestError) {
        guard bytes.first == Self.version, let parts = String(decoding: bytes.dropFirst(), as: UTF8.self).unpacked,
            parts.count == 4
        else { throw .invalidCursor }
        func count(_ text: String?) throws(ListRequestError) -> Int? {
            guard let text else { return nil }
            // Half the range leaves room to add a page.
            guard let count = Int(text), (0...Int.max / 2).contains(count) else { throw .invalidCursor }
            return count
        }
        self.init(
            key: parts[0], direction: parts[1] == nil ? .forward : .backward, offset: try count(parts[2]),
            total: try count(parts[3]))
    }
}
