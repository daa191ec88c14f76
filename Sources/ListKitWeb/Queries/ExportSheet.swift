import ListKit

/// The columns of a CSV file of rows or, if it has levels, of the innermost groups.
struct ExportSheet: Sendable {
    private struct Column: Sendable {
        let heading: FieldValue
        let read: @Sendable (AnyListItem) -> FieldValue?
        /// If there is one, the cell has the title of the row whose id was read.
        var reference: Reference?
    }

    let levelCount: Int
    private let csv: CSV
    private var columns: [Column] = []

    init(of schema: Schema, at level: Level, in endpoint: ListEndpoint) throws(ListFailure) {
        let values = ValueWriter(words: endpoint.wording, zone: endpoint.options.timeZone, related: RelatedRows())
        let words = values.words
        let references = try endpoint.references()
        let levels = level.groups.isEmpty ? [] : level.parameters.terms?.groups ?? []
        let fields = level.parameters.columns ?? schema.revealed
        levelCount = levels.count
        csv = CSV(zone: values.zone, hasDecimalComma: words.hasDecimalComma)

        func add(_ heading: FieldValue, of field: Field?, _ read: @escaping @Sendable (AnyListItem) -> FieldValue?) {
            columns.append(Column(heading: heading, read: read))
            guard let reference = references.first(where: { $0.field == field }) else { return }
            columns.append(Column(heading: .text(words("{0} (name)", heading.text)), read: read, reference: reference))
        }
        guard !levels.isEmpty else {
            for field in fields {
                add(csv.heading(values.title(of: field), of: field), of: field) { field.exported(from: $0) }
            }
            return
        }
        for (depth, level) in levels.enumerated() {
            add(.text(values.title(of: level)), of: level.field) { $0.group?.path[depth].key }
        }
        add(.text(words("Count")), of: nil) { $0.group.map { .integer(Int64($0.count)) } }
        for field in fields where field.traits.isSummed {
            add(.text(values.title(of: field)), of: nil) { $0.totals?[field]?.sumValue }
        }
    }

    var heading: String { csv.line(columns.map(\.heading)) }

    func lines(_ items: [AnyListItem]) async throws -> String {
        var readers = columns.map(\.read)
        for (index, column) in columns.enumerated() {
            guard let named = try await column.reference?.referents(withIDs: Set(items.compactMap(column.read))).rows
            else { continue }
            readers[index] = { item in column.read(item).flatMap { named[$0] }.map { .text($0.title) } }
        }
        return items.map { item in csv.line(readers.map { $0(item) }) }.joined()
    }
}
