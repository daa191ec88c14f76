import ListKit

/// Writes one field of a form: its label, its control and its error.
struct BoxWriter {
    /// A longer text gets a box of several lines.
    private static let lineLimit: Int = 80

    let box: FieldBox
    let values: ValueWriter
    /// The row that is being edited, if one is.
    var row: AnyListItem?

    private var field: Field { box.field }
    private var words: Wording { values.words }
    private var id: String { "lk-set-" + field.name.shortHash }

    var markup: HTMLFragment {
        var notes: [HTMLFragment] = []
        if let hint = values.zoneHint(for: field) { notes.append(hint) }
        if let error { notes.append(#"<p class="lk-error" role="alert" id="\#(id)-error">\#(error)</p>"#) }
        let was = box.was.map { HTMLFragment.hidden("was[\(field.name)]", $0) } ?? ""
        let title = values.title(of: field) + (field.unitName.map { " (\($0))" } ?? "")
        return """
            <div class="lk-line" data-field="\(HTMLFragment(exactly: field.name))"><label for="\(id)">\(title)</label>\
            <div>\(was)\(control)\(notes)</div></div>

            """
    }

    private var error: String? {
        var sentences = box.error.map { [words.message($0)] } ?? []
        if box.isContested, let row {
            let current = values.label(values.text(field.read(row), of: field))
            sentences.append(words("It is now “{0}”. Save again to replace that.", current))
        }
        return sentences.isEmpty ? nil : sentences.joined(separator: " ")
    }

    private var control: HTMLFragment {
        var attributes: HTMLFragment = #"id="\#(id)" name="set[\#(HTMLFragment(exactly: field.name))]""#
        if error != nil { attributes += #" aria-invalid="true" aria-describedby="\#(id)-error" autofocus"# }
        let referents = values.related.referents[field.name]
        if let choices = referents?.offered ?? field.choices {
            return finder(of: referents) + "<select \(attributes)>\(options(choices))</select>"
        }
        let text = HTMLFragment(exactly: box.text)
        // A browser drops a line break that follows the tag, so a text that starts with one needs another.
        guard !box.text.hasLineBreak, box.text.count <= Self.lineLimit else {
            return #"<textarea \#(attributes) rows="4">\#n\#(text)</textarea>"#
        }
        return #"<input \#(field.boxType(for: box.text)) \#(attributes) value="\#(text)">"#
    }

    private func options(_ choices: [FieldValue]) -> [HTMLFragment] {
        let namesakes = values.related.referents[field.name]?.namesakes ?? [:]
        var options = choices.map { (value: $0.text, text: namesakes[$0] ?? values.text(typed: $0, of: field)) }
        // A select that lacks its value would send another.
        if !box.text.isEmpty, !options.contains(where: { $0.value == box.text }) {
            let text = field.value(spelled: box.text).map { values.text(typed: $0, of: field) }
            options.insert((box.text, text ?? box.text), at: 0)
        }
        if field.isOptional || box.text.isEmpty { options.insert(("", values.label(nil)), at: 0) }
        return options.map { .option($0.value, $0.text, isChosen: $0.value == box.text) }
    }

    private func finder(of referents: Referents?) -> HTMLFragment {
        guard let referents, referents.hasMore || !referents.searchText.isEmpty else { return "" }
        return """
            <div class="lk-search">\(referents.finder(named: field.name, filling: id, in: words))\
            <button name="find" value="1" formnovalidate>\(words("Find"))</button></div>
            """
    }
}
