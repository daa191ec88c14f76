import ListKit

/// One column of a table. Give a renderer its columns as ``ListTextRenderer/columns``.
///
/// A column is as wide as its widest cell among the rows that are drawn. When the table is too wide, prose is
/// shortened first, then fractions are rounded and names shortened, and then columns are dropped. A number, a date or a UUID is
/// never cut. A row that no column has a cell
/// for, such as a section's header, is drawn across the table. A summed field's column has the sums of groups and
/// parents, and a total beneath it.
public struct ListColumn: Sendable {
    /// The column's heading. A table whose headings are all empty has no heading line.
    public var title: String
    /// Where cells sit in the column.
    public var alignment: CellAlignment
    /// The cells that the column takes at the least. It keeps a column steady while a session scrolls.
    public var minimumWidth: Int = 0
    /// When the table is too wide, the columns with the lowest go first, and of those the last.
    public var priority: Int = 0

    /// Nil for the column of the row's own text.
    private(set) var cell: (@Sendable (ListRow) -> StyledText?)?
    /// What a program is given for a row's cell. Without it, that is the cell's text.
    var value: (@Sendable (ListRow) -> FieldValue?)?
    /// What a program knows it by, if not its title.
    var name: String?
    private(set) var styleOfCell: (@Sendable (ListRow) -> TerminalStyle?)?
    var holdsNumbers: Bool = false
    /// Whether the host has chosen how its cells read, so that they are not rounded.
    private(set) var hasOwnFormat: Bool = false
    var field: Field?
    var schema: Schema?

    /// A column of the rows' own text: their titles with matches highlighted, or what a row presenter gives.
    public init(_ title: String) {
        self.title = title
        alignment = .leading
        cell = nil
    }

    /// A column of one property. Numbers are aligned at the end, unless you say otherwise.
    public init<Item: Sendable, Value: CustomStringConvertible & Sendable>(
        _ title: String, _ property: any KeyPath<Item, Value> & Sendable, alignment: CellAlignment? = nil
    ) {
        self.init(title, alignment: alignment, reading: { (item: Item) -> Value? in item[keyPath: property] })
    }

    /// A column of an optional property. A cell is empty where it is `nil`.
    public init<Item: Sendable, Value: CustomStringConvertible & Sendable>(
        _ title: String, _ property: any KeyPath<Item, Value?> & Sendable, alignment: CellAlignment? = nil
    ) {
        self.init(title, alignment: alignment, reading: { (item: Item) -> Value? in item[keyPath: property] })
    }

    /// A column whose cells are made from each `Item`. A cell may have several lines.
    public init<Item: Sendable>(
        _ title: String, alignment: CellAlignment = .leading, cell: @escaping @Sendable (Item) -> StyledText
    ) {
        self.title = title
        self.alignment = alignment
        self.cell = { $0.item.as(Item.self).map(cell) }
    }

    private init<Item: Sendable, Value: CustomStringConvertible & Sendable>(
        _ title: String, alignment: CellAlignment?, reading read: @escaping @Sendable (Item) -> Value?
    ) {
        let isNumeric = Value.self is any Numeric.Type
        self.init(title, alignment: alignment ?? (isNumeric ? .trailing : .leading)) { (item: Item) in
            StyledText(read(item)?.description ?? "")
        }
        holdsNumbers = isNumeric
        let kinds: [FieldKind] = isNumeric ? [.decimal, .number] : Value.self == Bool.self ? [.boolean] : []
        value = { row in
            guard let text = row.item.as(Item.self).flatMap(read)?.description else { return nil }
            return kinds.lazy.compactMap { FieldValue(text, as: $0) }.first ?? .text(text)
        }
    }

    init(_ field: Field, of schema: Schema) {
        title = field.title
        name = field.name
        holdsNumbers = [.integer, .number, .decimal].contains(field.kind)
        alignment = holdsNumbers ? .trailing : .leading
        self.field = field
        self.schema = schema
        value = { field.exported(from: $0.item) }
        cell = { row in
            let isSummed = field.traits.isSummed && row.expansion != .leaf
            if isSummed, let sum = row.sum(of: field, in: schema) { return StyledText(field.display(sum: sum)) }
            guard schema.describes(row.item) else { return nil }
            return StyledText(row.display(of: field) ?? "")
        }
    }

    /// Draws the cell of each `Item` in another way. Sorting, sums and scripts still go by its value.
    public mutating func format<Item: Sendable>(_ text: @escaping @Sendable (Item) -> StyledText) {
        hasOwnFormat = true
        cell = { [usual = cell, isSummed] row in
            let showsSum = isSummed && row.expansion != .leaf
            return (showsSum ? nil : row.item.as(Item.self).map(text)) ?? usual?(row)
        }
    }

    /// Gives the cell of each `Item` a style.
    public mutating func style<Item: Sendable>(_ style: @escaping @Sendable (Item) -> TerminalStyle) {
        styleOfCell = { $0.item.as(Item.self).map(style) }
    }
}

extension ListColumn {
    static func all(of schema: Schema) -> [ListColumn] {
        schema.revealed.filter(\.traits.isListed).map { ListColumn($0, of: schema) }
    }

    var isSummed: Bool { field?.traits.isSummed == true }

    /// Its cell on the line of totals.
    func total(in snapshot: ListSnapshot) -> StyledText? {
        guard isSummed, let field, let schema else { return nil }
        return snapshot.sum(of: field, in: schema).map { StyledText(field.display(sum: $0)) }
    }
}

extension ListTextRenderer {
    /// The column of the field with this name, or else the one with this title. Any other stops the program.
    public subscript(column name: String) -> ListColumn {
        get { columns[index(ofColumn: name)] }
        set { columns[index(ofColumn: name)] = newValue }
    }

    private func index(ofColumn name: String) -> Int {
        guard
            let index = columns.firstIndex(where: { $0.name == name })
                ?? columns.firstIndex(where: { $0.title == name })
        else { preconditionFailure("The table has no column “\(name)”.") }
        return index
    }

    /// The cells of the line of totals, if any sum is known.
    func totals(of snapshot: ListSnapshot) -> [StyledText]? {
        let cells = columns.map { $0.total(in: snapshot) }
        return cells.contains { $0 != nil } ? cells.map { $0 ?? StyledText() } : nil
    }

    /// The schema that its columns come from, if they do.
    var schema: Schema? { columns.lazy.compactMap(\.schema).first }
}
