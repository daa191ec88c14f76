/// A client's end of one connection: it takes the bytes of an event stream as they come, and keeps the screen.
///
/// ```swift
/// let service = ListService(values: ["Assam"])
/// var reader = ScreenEventReader()
/// for await event in service.events().prefix(1) where try reader.read(event.text.utf8) {
///     print(reader.screen?.rows.map(\.title) ?? [])  // ["Assam"]
/// }
/// ```
///
/// After an error or the end of the stream, connect again with the last ``ticket`` and a new reader.
public struct ScreenEventReader: Sendable {
    /// The screen as of the last whole event.
    public private(set) var screen: ListScreen?
    /// What the view resumes from, if the stream is from ``ListViews``.
    public private(set) var ticket: ListViewTicket?

    private let sizeLimit: Int
    private var line: [UInt8] = []
    private var isAtStart: Bool = true
    private var isAfterReturn: Bool = false
    private var name: [UInt8] = []
    private var data: [UInt8] = []

    /// Makes a reader. An event of more than `sizeLimit` bytes is an error.
    public init(sizeLimit: Int = 64 << 20) {
        self.sizeLimit = sizeLimit
    }

    /// Reads the next bytes, which may end anywhere.
    ///
    /// - Returns: Whether they changed the screen.
    /// - Throws: `ListRequestError`, if an event is too large, does not decode, or is a patch that does not fit.
    @discardableResult
    public mutating func read(_ bytes: some Sequence<UInt8>) throws(ListRequestError) -> Bool {
        var didChange = false
        for byte in bytes {
            let endsLine = byte == UInt8(ascii: "\r") || (byte == UInt8(ascii: "\n") && !isAfterReturn)
            isAfterReturn = byte == UInt8(ascii: "\r")
            if endsLine {
                didChange = try endLine() || didChange
            } else if byte != UInt8(ascii: "\n") {
                line.append(byte)
            }
            guard line.count + data.count <= sizeLimit else {
                throw ListRequestError(.bodyTooLarge, "An event is over the limit of \(sizeLimit) bytes.")
            }
        }
        return didChange
    }

    private mutating func endLine() throws(ListRequestError) -> Bool {
        let mark = "\u{FEFF}".utf8
        let text = line.dropFirst(isAtStart && line.starts(with: mark) ? mark.count : 0)
        line = []
        isAtStart = false
        guard !text.isEmpty else { return try endEvent() }
        let field = text.prefix { $0 != UInt8(ascii: ":") }
        var value = text.dropFirst(field.count + 1)
        if value.first == UInt8(ascii: " ") { value.removeFirst() }
        if field.elementsEqual("event".utf8) { name = Array(value) }
        if field.elementsEqual("data".utf8) { data += value + [UInt8(ascii: "\n")] }
        return false
    }

    private mutating func endEvent() throws(ListRequestError) -> Bool {
        let body = exchange(&data, with: [])
        switch String(decoding: exchange(&name, with: []), as: UTF8.self) {
        case "screen": screen = try decode(body, sizeLimit: .max) as ListScreen
        case "patch":
            guard let old = screen else { throw ListRequestError(.malformedBody, "A patch came before any screen.") }
            screen = try old.applying(decode(body, sizeLimit: .max))
        case "view":
            ticket = try decode(body, sizeLimit: .max) as ListViewTicket
            return false
        default: return false
        }
        return true
    }
}
