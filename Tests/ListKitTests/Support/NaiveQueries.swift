import ListKitTesting
import TestSupport

@testable import ListKit

extension Ticket {
    init(_ id: Int, _ random: inout SeededGenerator) {
        self.init(id: id)
        (shop, state, cents) = (random.below(3), random.below(3), random.below(50))
        name = random.one(of: ["Ada", "Müller", "muller tea", "Grace", "TEA", ""])
        owner = random.oneIn(8) ? nil : "o\(random.below(random.oneIn(2) ? 3 : 150))"
    }

    static func anyQuery(_ random: inout SeededGenerator) -> ListQuery<Ticket> {
        var query = schema.all
        if random.oneIn(3) { query = query.filter(\.shop, in: [random.below(3)]) }
        if random.oneIn(3) { query = query.filter(\.state, in: [random.below(3), random.below(3)]) }
        if random.oneIn(5) { query = query.filter(\.owner, in: ["o1", nil]) }
        if random.oneIn(5) { query = query.filter(\.cents, in: random.below(20)...) }
        if random.oneIn(5) { query = query.filter(\.cents, in: ..<(30 + random.below(20))) }
        if random.oneIn(4) { query = query.matching(random.one(of: ["mull", "a", "tea MÜLLER", "ce"])) }
        switch random.below(3) {
        case 0: return query.sorted(by: \.cents, descending: random.oneIn(2))
        case 1: return query.sorted(by: \.id, descending: true)
        default: return query
        }
    }
}

extension ListQuery<Ticket> {
    /// What it finds, by a plain filter and sort.
    func rows(among tickets: some Sequence<Ticket>) -> [Ticket] {
        let (passes, order) = (terms.predicate(searching: text), terms.order)
        let found = tickets.map { AnyListItem(item: $0) }.filter(passes).map { (order.values(of: $0), $0) }
        return found.sorted { order.precedes($0.0, $1.0) }.compactMap { $0.1.as(Ticket.self) }
    }

    func facets(among tickets: some Sequence<Ticket>) -> [String: [ListCount]] {
        let items = tickets.map { AnyListItem(item: $0) }
        let counts = terms.schema.faceted.flatMap { field in
            let values = items.filter(terms.countingFacet(of: field).predicate(searching: text)).map(field.read)
            let chosen = terms.chosenValues(of: field)
            func rank(_ value: FieldValue?, _ count: Int) -> (Int, Int, String) {
                (chosen.contains(value) ? 0 : 1, -count, value?.text ?? "~")
            }
            let counted = Dictionary(grouping: values) { $0 }.map { (value: $0, count: $1.count) }
            let ranked = counted.sorted { rank($0.value, $0.count) < rank($1.value, $1.count) }
            return ranked.prefix(100).map { ListCount(field: field.name, value: $0.value?.text, count: $0.count) }
        }
        let total = ListCount(count: items.count(where: terms.predicate(searching: text)))
        return Counts([total] + counts, of: terms.schema.faceted, under: terms).figures.facets
    }
}
