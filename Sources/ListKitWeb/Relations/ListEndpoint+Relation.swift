import ListKit

extension ListEndpoint {
    /// A tie between the rows of two endpoints. It holds a copy of the other, so set that one up first.
    ///
    /// The other's rows are read through its source, so a reader sees only those in its scope.
    public struct Relation: Sendable {
        enum Kind: Sendable {
            case reference(filters: [String])
            case children
        }

        let kind: Kind
        /// The field that holds ids: one of this endpoint's for a reference, and of the other's for children.
        let field: String
        let other: ListEndpoint

        /// A field that holds the id of another endpoint's row. A table shows that row's title in its place, with a
        /// link if the other has an ``ListEndpoint/address``.
        ///
        /// - Parameters:
        ///   - field: The name of the field.
        ///   - other: The endpoint of the rows that it refers to.
        ///   - filters: Fields of the other by which these rows can be filtered, as `filter[customer.country]`.
        /// - Returns: The relation.
        public static func reference(_ field: String, to other: ListEndpoint, filters: [String] = []) -> Relation {
            Relation(kind: .reference(filters: filters), field: field, other: other)
        }

        /// The rows of another endpoint whose `field` holds a row's id. They are listed on that row's own page.
        public static func children(_ other: ListEndpoint, by field: String) -> Relation {
            Relation(kind: .children, field: field, other: other)
        }
    }

    /// The fields of other endpoints that can be filtered through, by their names in a filter.
    var fieldsOfOthers: [String: Field] {
        var fields: [String: Field] = [:]
        for reference in (try? references()) ?? [] {
            for field in reference.filtered { fields[reference.name(of: field)] = field }
        }
        return fields
    }

    func references() throws(ListFailure) -> [Reference] {
        var references: [Reference] = []
        for relation in relations {
            guard case .reference(let filters) = relation.kind else { continue }
            let other = readingAlike(relation.other)
            let field = try revealedField(relation.field, for: "a reference")
            let schema = try other.querySupport().schema
            guard let id = schema.id, id.kind == field.kind else {
                throw ListFailure(
                    misuse: "“\(field.name)” is a \(field.kind), and cannot hold the ids of \(other.title).")
            }
            let filtered = try filters.map { name throws(ListFailure) in try other.filteredField(name) }
            references.append(Reference(field: field, other: other, schema: schema, id: id, filtered: filtered))
        }
        return references
    }

    /// The endpoints whose rows are the children of these, each with the field that holds the parent's id.
    func children() throws(ListFailure) -> [(endpoint: ListEndpoint, field: Field)] {
        var children: [(ListEndpoint, Field)] = []
        for relation in relations {
            guard case .children = relation.kind else { continue }
            let other = readingAlike(relation.other)
            guard source.queries?.schema.hidesID == false else {
                throw ListFailure(misuse: "The id of \(title) is hidden, and links to its children would show it.")
            }
            children.append((other, try other.filteredField(relation.field)))
        }
        return children
    }

    func revealedField(_ name: String, for purpose: String) throws(ListFailure) -> Field {
        guard let field = try querySupport().schema.revealed.first(where: { $0.name == name }) else {
            throw ListFailure(misuse: "\(title) has no revealed field “\(name)” for \(purpose).")
        }
        return field
    }

    private func filteredField(_ name: String) throws(ListFailure) -> Field {
        let field = try revealedField(name, for: "a relation")
        guard field.isFilterable else {
            throw ListFailure(misuse: "A relation filters \(title) by “\(name)”, which is unfiltered.")
        }
        return field
    }
}
