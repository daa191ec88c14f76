import ListKit

extension ListEndpoint {
    /// Lets clients change some fields of a row.
    public struct Editor: Sendable {
        let names: [String]
        let itemType: Any.Type
        fileprivate let save: @Sendable (AnyListItem, FieldValues, Choice) async throws -> Void

        /// Makes an editor.
        ///
        /// - Parameters:
        ///   - fields: The names of the fields that can be edited. Each must be a `var` of a struct, and not its id.
        ///   - save: Checks an edit and saves it, as a table's or a collection's `save` does. To refuse a value, throw
        ///     `ListRequestError(field:_:)`.
        public init<Item>(_ fields: [String], _ save: @escaping @Sendable (ListRowEdit<Item>) async throws -> Void) {
            names = fields
            itemType = Item.self
            self.save = { row, values, choice in
                guard let old = row.as(Item.self) else { throw ListFailure(misuse: "The row is no \(Item.self).") }
                try await save(
                    ListRowEdit(of: old, setting: values, among: ListQuery(terms: choice.terms, text: choice.text)))
            }
        }
    }

    func editableFields() throws(ListFailure) -> [Field] {
        try (editor?.names ?? []).map { name throws(ListFailure) in
            let field = try revealedField(name, for: "its editor")
            guard field.isWritable, field != source.queries?.schema.id else {
                throw ListFailure(misuse: "“\(name)” cannot be edited, as it is the id, or no var of a struct.")
            }
            return field
        }
    }

    func edit(json body: some Collection<UInt8>, to queryString: String?) async -> ListResponse {
        let list = under(nil)
        return await list.answer("edit", to: queryString) {
            let request: EditRequest = try decode(body, sizeLimit: ActionRequest.sizeLimit)
            try await list.save(request, at: list.levelToWrite(queryString, under: nil))
            return ListResponse(skipping: [])
        }
    }

    /// Saves a row's form, or gives it back with what was typed.
    func edit(_ key: String, by form: [FormPair], at level: Level) async throws -> ListResponse {
        let request = EditRequest(
            key: key, set: try TypedValues(form: form), was: try TypedValues(form: form, named: "was"))
        if let name = request.set.firstName(notIn: try editableFields()) { throw ListRequestError.notEditable(name) }
        var failure: ListFailure?
        do {
            if !form.isFinding {
                try await save(request, at: level)
                return ListResponse(redirectingTo: (level.parameters.pairsInPlace + [Outcome.saved.pair]).link)
            }
        } catch {
            failure = ListFailure(error)
        }
        return try await withinTimeout { [failure] in
            try await page(ofRow: key, at: level, keeping: request, sent: form, after: failure)
        }
    }

    private func save(_ request: EditRequest, at level: Level) async throws {
        let fields = try editableFields()
        if let name = request.set.firstName(notIn: fields) { throw ListRequestError.notEditable(name) }
        let row = try await withinTimeout { try await self.row(withKey: request.key, at: level) }
        guard row.matches else {
            throw ListRequestError(.refusedAction, "This row no longer matches the filters, so nothing was saved.")
        }
        let changes = try request.changes(to: row.item, among: fields, in: boxStyle)
        guard !changes.isEmpty else { return }
        try await checkReferences(in: changes)
        var choice = try choice(at: level)
        choice.narrow(to: [row.id])
        choice.terms.scopes += try querySupport().scopes
        do {
            try await editor?.save(row.item, changes, choice)
        } catch let error as ListError where error.kind == .conflict {
            throw ListRequestError.conflict
        } catch {
            throw ListFailure(ofWrite: error, "Saving failed. The row may not have been changed.")
        }
    }

    /// Refuses an id whose row is not in the other endpoint's scope.
    func checkReferences(in values: FieldValues) async throws {
        for reference in try references() {
            guard let id = values.first(where: { $0.field == reference.field })?.value else { continue }
            guard try await withinTimeout({ try await reference.referents(withIDs: [id]) }).rows[id] != nil else {
                throw ListRequestError(field: reference.field.name, "Choose one of the values on offer.")
            }
        }
    }
}

extension ListRequestError {
    fileprivate static func notEditable(_ name: String) -> ListRequestError {
        ListRequestError(.forbiddenEdit, "The field “\(name.prefix(40))” cannot be edited. Nothing was changed.")
    }
}
