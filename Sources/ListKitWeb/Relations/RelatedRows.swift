import ListKit

/// What a page needs from the endpoints that its own is related to.
struct RelatedRows: Sendable {
    /// By the name of the field that refers to them, as a filter has it.
    var referents: [String: Referents] = [:]
    /// The filters that go through other tables.
    var filters: [FilterTarget] = []
}

extension ListEndpoint {
    /// How many rows the filter of a reference offers at once.
    private static var offerLimit: Int { 20 }

    /// A table, with the names of the rows that it refers to and the choices of its filters.
    func addingRelatedRows(to page: ListResponse) async throws -> ListResponse {
        if case .row(let details) = page.drawing { return try await addingRelatedRows(to: page, of: details) }
        guard case .table = page.drawing, !relations.isEmpty, let level = page.level, let content = page.content else {
            return page
        }
        let parameters = level.parameters
        let groups = level.path.compactMap(\.group) + content.snapshot.rows.compactMap(\.group)
        var response = page
        for reference in try references() {
            let field = reference.field
            let own = FilterTarget(field, asked: parameters, counts: page.screen.facets[field.name])
            let grouped = groups.filter { $0.field == field.name }.map(\.step.key)
            let shown = content.snapshot.rows.map { field.read($0.item) } + grouped
            response.related.referents[own.name] = try await referents(of: reference, for: own, shown, in: parameters)
            try await addFilters(through: reference, to: &response.related, in: parameters)
        }
        return response
    }

    private func addFilters(through reference: Reference, to related: inout RelatedRows, in parameters: ListParameters)
        async throws
    {
        let other = reference.other
        let asked = try reference.parameters(for: parameters.indirect)
        var facets: [String: [ListCount]] = [:]
        if reference.filtered.contains(where: reference.schema.faceted.contains) {
            facets = try await other.source.queries?.count?(PageRequest(asked.question)).figures.facets ?? [:]
        }
        for field in reference.filtered {
            var target = FilterTarget(field, asked: asked, counts: facets[field.name])
            target.through = reference.field
            related.filters.append(target)
            guard let next = try other.references().first(where: { $0.field == field }) else { continue }
            related.referents[target.name] = try await referents(of: next, for: target, [], in: parameters)
        }
    }

    private func referents(
        of reference: Reference, for target: FilterTarget, _ shown: [FieldValue?], in parameters: ListParameters
    ) async throws -> Referents {
        let named = shown + target.conditions.flatMap(\.values) + (target.counts ?? []).map(\.value)
        let ids = Set(named.compactMap { $0 })
        let text = try parameters.lasting.value(of: Referents.findPrefix + target.name)
        guard target.field.isFilterable, text != nil || target.counts == nil else {
            return try await reference.referents(withIDs: ids)
        }
        return try await reference.referents(withIDs: ids, finding: text ?? "", limit: Self.offerLimit)
    }
}
