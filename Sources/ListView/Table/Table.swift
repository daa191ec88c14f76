import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

/// What the command line asks of a table.
struct TableOptions: Sendable, Equatable {
    var filter: String = ""
    var sort: String = ""
    var group: String = ""
    var fields: [String] = []
    var sums: [String] = []

    /// Gives `nil` for rows that are no table, unless the options need one.
    func query(of table: Table?, hasRows: Bool) throws -> ListQuery<Entry>? {
        guard table != nil || !hasRows || self == TableOptions() else { throw Problem.noRecords }
        return try table?.query()
    }
}

/// The columns that have been read so far, as a schema.
struct Table: Sendable {
    var columns: [Column]
    let isFromJSON: Bool
    /// What a query calls each column.
    let names: [String]
    /// Its heading, if no other has the same.
    let titles: [String]
    /// The columns to show.
    let chosen: [Int]
    let schema: ListSchema<Entry>
    private let options: TableOptions
    private let summed: [Int]

    init(_ columns: [Column], isFromJSON: Bool, options: TableOptions) {
        self.isFromJSON = isFromJSON
        let names = ListField<Entry>.names(
            for: columns.enumerated().map { $1.heading.isEmpty ? "column \($0 + 1)" : $1.heading })
        let repeats = Dictionary(grouping: columns, by: \.heading)
        let titles = zip(columns, names).map { $0.heading.isEmpty || repeats[$0.heading]?.count != 1 ? $1 : $0.heading }
        (self.columns, self.names, self.titles, self.options) = (columns, names, titles, options)
        func indices(of typed: [String]) -> [Int] { typed.compactMap { Self.index(of: $0, in: columns, names: names) } }
        let (asked, summed) = (indices(of: options.fields), indices(of: options.sums))
        let usual = columns.indices.filter { !columns[$0].isNested || summed.contains($0) }
        var seen: Set<Int> = []
        let chosen = (asked.isEmpty ? usual : asked + summed).filter { seen.insert($0).inserted }
        (self.chosen, self.summed) = (chosen, summed)
        schema = ListSchema(
            (chosen + columns.indices.filter { !seen.contains($0) }).map { index in
                Self.field(
                    index, of: columns[index], named: names[index], title: titles[index],
                    options: (seen.contains(index) ? [] : [.unlisted]) + (columns[index].isNested ? [] : [.searched]),
                    isSummed: summed.contains(index))
            })
    }

    /// Whether a list that has this table's schema needs another for these columns.
    func differs(from others: [Column]) -> Bool {
        !columns.elementsEqual(others) { $0.kind == $1.kind && $0.heading == $1.heading }
    }

    /// The query that the options ask for, which throws if one of them does not fit the columns.
    fileprivate func query() throws -> ListQuery<Entry> {
        for typed in options.fields + options.sums where index(of: typed) == nil {
            let advice = Suggestion.phrase(for: typed, among: names)
            throw Problem(
                "there is no field '\(typed)'"
                    + (advice.isEmpty ? "; there are " + names.joined(separator: ", ") : advice))
        }
        for index in summed {
            switch columns[index].kind {
            case .integer, .number: continue
            default:
                throw Problem("--sum needs numbers, but " + (columns[index].doubt ?? "\"\(names[index])\" has none"))
            }
        }
        return try schema.query(options.filter, sort: options.sort, group: options.group)
    }

    /// The doubts about the fields that a query compares, and about the numbers that are printed for a program.
    func doubts(about query: ListQuery<Entry>, printsValues: Bool) -> [String] {
        let named =
            query.filters.map(\.field)
            + (query.sort + query.groups).map { String($0.trimmingPrefix("-").prefix { $0 != ":" }) }
        let printed = chosen.filter { if case .date = columns[$0].kind { false } else { printsValues } }
        return Set(named.compactMap(index) + summed + printed).sorted().compactMap { columns[$0].doubt }
    }

    /// The columns that groups have something to show in, if there are groups.
    var fieldsOfGroups: [String]? {
        guard !options.group.isEmpty else { return nil }
        let first = index(of: String(options.group.prefix { $0 != "," && $0 != ":" }))
        return first.map { first in ([first] + summed.filter { $0 != first }).map { names[$0] } }
    }

    func index(of typed: String) -> Int? { Self.index(of: typed, in: columns, names: names) }

    private static func index(of typed: String, in columns: [Column], names: [String]) -> Int? {
        names.firstIndex(of: typed) ?? columns.firstIndex { $0.heading == typed }
            ?? columns.indices.first {
                [names[$0], columns[$0].heading].contains { $0.lowercased() == typed.lowercased() }
            }
    }

    private static func field(
        _ index: Int, of column: Column, named name: String, title: String, options: [ListFieldOption], isSummed: Bool
    ) -> ListField<Entry> {
        let kind = column.kind
        func field<Value: ListFieldValue>(_ more: ListFieldOption?, _ read: @escaping @Sendable (Bytes) -> Value?)
            -> ListField<Entry>
        {
            .field(
                name, options + [more].compactMap { $0 }, title: title,
                value: {
                    $0.withCell(index) { cell, form in
                        form == .null || (kind != .text && Column.isMissing(cell)) ? nil : read(cell)
                    }
                },
                spelling: { $0.text(in: index) }, typed: { Array($0.utf8).withBytes(kind.usualSpelling) })
        }
        let sum: ListFieldOption? = isSummed ? .summed : nil
        switch kind {
        case .text: return field(nil) { $0.text }
        case .integer: return field(sum) { Numeral.whole($0) }
        case .number(let mark, let isLong, let isReal):
            // A `Decimal` is exact, but slow to sort.
            guard isReal || !(isLong || isSummed) else {
                return field(sum) { Decimal(string: Numeral.plain($0, mark: mark.byte)) }
            }
            return field(sum) { Numeral.double($0, mark: mark.byte) }
        case .date(let order, let hasTime):
            return field(hasTime ? nil : .day) {
                WrittenDate($0)?.time(in: order).map(Date.init(timeIntervalSince1970:))
            }
        }
    }
}

extension Column.Kind {
    /// A value that was typed as the column's cells are written, as a query has it.
    fileprivate func usualSpelling(of typed: Bytes) -> String? {
        switch self {
        case .text, .integer: return nil
        case .number(let mark, _, _):
            return Numeral(typed, mark: mark.byte).map { _ in Numeral.plain(typed, mark: mark.byte) }
        case .date(let order, _):
            let isUsual = typed.prefix(4).allSatisfy(\.isDigit) && typed.dropFirst(4).first == .minus
            guard !isUsual, let date = WrittenDate(typed), let time = date.time(in: order) else { return nil }
            return String(Date(timeIntervalSince1970: time).formatted(.iso8601).prefix(date.hasTime ? .max : 10))
        }
    }
}
