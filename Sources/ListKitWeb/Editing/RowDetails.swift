import ListKit

/// One row's own page: its values, its form and its children.
struct RowDetails: Sendable {
    let item: AnyListItem
    let id: FieldValue
    let key: String
    let title: String
    /// Whether it passes the filters of the list that it was opened from.
    let matches: Bool
    let screen: ListScreen
    var form: FormContent = FormContent([], after: nil)
    /// The form that was posted, if one was.
    var sent: [FormPair] = []
    var children: [(page: ListResponse, field: Field)] = []
}

extension ListEndpoint {
    /// Reads a row through the source, so that no key reaches one outside its scope.
    func row(withKey key: String, at level: Level) async throws -> RowDetails {
        let schema = try querySupport().schema
        let spelling = KeySpelling(schema, in: self)
        let missing = ListRequestError(.unknownKey, "No row has the key “\(key.prefix(128))”.")
        guard let id = spelling.id(in: key) else { throw missing }
        var request = PageRequest<ListCursor>(Question(terms: Terms(schema).naming([id])), parent: level.parentOfRows)
        (request.counting, request.isFlat) = (.nothing, true)
        let snapshot = await source.snapshot(for: request, options: options)
        if let failure = snapshot.listState.error { throw failure }
        guard let row = snapshot[key: spelling.key(of: id)] else { throw missing }
        let matching = try await rows(withIDs: [id], among: choice(at: level), under: level.parentOfRows)
        return RowDetails(
            item: row.item, id: id, key: row.key, title: row.title, matches: !matching.isEmpty,
            screen: ListScreen(snapshot, fields: fields))
    }

    func page(ofRow key: String, at level: Level) async throws -> ListResponse {
        var details = try await row(withKey: key, at: level)
        details.form = FormContent(try boxes(for: details.item), after: nil)
        return ListResponse(status: 200, screen: details.screen, level: level, drawing: .row(details))
    }

    /// The same after its form was posted and not saved. It has the row as it is now, under what was typed.
    func page(
        ofRow key: String, at level: Level, keeping request: EditRequest, sent: [FormPair], after failure: ListFailure?
    ) async throws -> ListResponse {
        var details = try await row(withKey: key, at: level)
        var boxes = try boxes(for: details.item)
        for (index, field) in boxes.map(\.field).enumerated() where request.touches(field) {
            let typed = request.set.texts[field.name].flatMap { $0 } ?? ""
            let hasSeen = try request.hasSeen(field.read(details.item), of: field, in: boxStyle)
            boxes[index].isContested = !hasSeen && typed != boxes[index].text
            boxes[index].text = typed
        }
        var response = failure.map(ListResponse.init) ?? ListResponse(status: 200, screen: details.screen)
        let refusal = failure?.underlying as? ListRequestError
        details.form = FormContent(boxes, after: refusal)
        if refusal == nil { details.form.message = response.screen.error?.message }
        details.sent = sent
        response.level = level
        return try await addingRelatedRows(to: response, of: details)
    }

    func addingRelatedRows(to page: ListResponse, of row: RowDetails) async throws -> ListResponse {
        var details = row
        for (child, field) in try children() {
            var pairs = ListFilter(field.name, .in, [row.id.text]).pairs
            // With no address to go on at, the page has as many as it can.
            if child.address == nil { pairs.append(FormPair("limit", child.maximumLimit.description)) }
            details.children.append((await child.respond(to: pairs.link), field))
        }
        var response = page
        response.related = try await relatedRows(for: row.form, sent: row.sent, about: row.item)
        response.drawing = .row(details)
        return response
    }

    private func boxes(for row: AnyListItem) throws(ListFailure) -> [FieldBox] {
        try editableFields().map { field in
            let value = field.read(row)
            return FieldBox(
                field: field, text: field.boxText(for: value, in: boxStyle),
                was: EditRequest.digests(of: value, of: field, in: boxStyle))
        }
    }
}
