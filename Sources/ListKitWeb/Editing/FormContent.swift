import ListKit

/// One field of a form.
struct FieldBox: Sendable {
    let field: Field
    var text: String
    /// For an edit, the digests of what the reader is shown.
    var was: String?
    var error: String?
    /// Whether someone else has changed the value while the reader typed.
    var isContested: Bool = false
}

/// The boxes of a row's form or of an action's inputs, and why they were refused if they were.
struct FormContent: Sendable {
    private(set) var boxes: [FieldBox]
    /// An error that is about none of the boxes.
    var message: String?

    init(_ boxes: [FieldBox], after refusal: ListRequestError?) {
        self.boxes = boxes
        guard let index = boxes.firstIndex(where: { $0.field.name == refusal?.field }) else {
            message = refusal?.description
            return
        }
        self.boxes[index].error = refusal?.description
    }
}

extension [FormPair] {
    /// Whether a form was sent to search for the rows that one of its fields can refer to.
    var isFinding: Bool { contains { $0.name == "find" } }
}

extension ListEndpoint {
    /// How many rows a form offers at once for a reference.
    private static var optionLimit: Int { 200 }

    /// The choices of a form's references, and the names of the rows that `row` refers to.
    func relatedRows(for form: FormContent, sent: [FormPair], about row: AnyListItem? = nil) async throws -> RelatedRows
    {
        var related = RelatedRows()
        for reference in try references() {
            let field = reference.field
            let box = form.boxes.first { $0.field == field }
            let ids = Set([row.flatMap(field.read), box.flatMap { field.value(spelled: $0.text) }].compactMap { $0 })
            if box == nil {
                related.referents[field.name] = try await reference.referents(withIDs: ids)
            } else {
                let text = try sent.value(of: Referents.findPrefix + field.name) ?? ""
                related.referents[field.name] = try await reference.referents(
                    withIDs: ids, finding: text, limit: Self.optionLimit)
            }
        }
        return related
    }
}
