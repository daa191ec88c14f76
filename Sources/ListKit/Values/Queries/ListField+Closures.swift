// Fields that are known only at run time, such as the columns of a file.
extension ListField {
    /// Declares a field that a closure reads. Queries name it by text, as it has no key path.
    ///
    /// ```swift
    /// struct Line: Identifiable { let id: Int; let cells: [String] }
    ///
    /// let headings = ["Unit price", "Stock"]
    /// let fields = ListField<Line>.names(for: headings).enumerated().map { column, name in
    ///     ListField<Line>.field(name, title: headings[column], value: { Double($0.cells[column]) })
    /// }
    /// print(try ListSchema(fields).query("unit_price>5").filters.map(\.field))  // ["Unit_price"]
    /// ```
    ///
    /// - Parameters:
    ///   - name: What clients call it. For a name that comes from data, use ``names(for:)``.
    ///   - options: How it may be used. It is the schema's id only with ``ListFieldOption/id``.
    ///   - title: Its heading. By default, the name as words.
    ///   - value: What filters, sorts and sums go by.
    ///   - spelling: The value as its source wrote it, such as `1.50`. A terminal's table shows and prints that, and a
    ///     search looks in it.
    ///   - typed: Lets a typed query have such spellings too. It gives the usual one, such as `9.5` for `9,50`, or `nil`.
    /// - Returns: The field.
    public static func field<Value: ListFieldValue>(
        _ name: String, _ options: [ListFieldOption] = [], title: String? = nil,
        value: @escaping @Sendable (Item) -> Value?, spelling: (@Sendable (Item) -> String?)? = nil,
        typed: (@Sendable (String) -> String?)? = nil
    ) -> ListField {
        let coding = FieldCoding<Value>.plain
        var spell: (@Sendable (AnyListItem) -> String?)?
        if let spelling {
            spell = { row in if let item = row.as(Item.self) { spelling(item) } else { nil } }
        }
        let field = Field(
            name, coding.optional, options: options, title: title,
            read: { [encode = coding.encode] row in
                guard let item = row.as(Item.self), let own = value(item) else { return nil }
                return encode(own)
            }, spell: spell, respell: typed)
        return ListField(erased: field)
    }

    /// A distinct name for each heading, which a typed query can hold. Signs and spaces become underscores, and a
    /// repeat gets a number.
    public static func names(for headings: [String]) -> [String] {
        var taken: Set<String> = []
        return headings.map { heading in
            let words = heading.unicodeScalars.split { !TypedQuery.isOfName($0) }
                .map { String($0.drop(while: isMark)) }
                .filter { !$0.isEmpty }
            let trimmed = words.joined(separator: "_").unicodeScalars.drop { $0 == "-" || isMark($0) }
            let stem = trimmed.isEmpty ? "column" : String(trimmed)
            var (name, number) = (stem, 1)
            while !taken.insert(name).inserted {
                number += 1
                name = "\(stem)_\(number)"
            }
            return name
        }
    }

    /// Whether it joins the sign before it, as an emoji's variation selector does. No one could type it apart.
    private static func isMark(_ scalar: Unicode.Scalar) -> Bool { "-\(scalar)".count == 1 }
}
