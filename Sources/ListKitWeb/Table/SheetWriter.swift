import ListKit

/// Writes the pages that are no table: a row's own, the one that confirms an action, and an error.
struct SheetWriter {
    private let table: HTMLTable
    private let response: ListResponse
    private let values: ValueWriter

    init(table: HTMLTable, response: ListResponse) {
        self.table = table
        self.response = response
        values = response.values
    }

    private var words: Wording { values.words }
    private var listPairs: [FormPair] { response.level?.parameters.pairsInPlace ?? [] }
    private var fields: [Field] { response.endpoint?.source.queries?.schema.revealed ?? [] }

    // MARK: A row

    func page(of row: RowDetails) -> HTMLFragment {
        // A row that has left the filters cannot be reached through them, and its reader now has it before them.
        let pairs = row.matches ? listPairs : Level.omittingRows(from: ListParameters.hosts(listPairs))
        let boxes = table.token.isEmpty ? [] : row.form.boxes
        let lines = fields.map { field in
            boxes.first { $0.field == field }.map { BoxWriter(box: $0, values: values, row: row.item).markup }
                ?? line(values.title(of: field), table.content(of: field, in: row.item, values))
        }
        var content: HTMLFragment = #"<div class="lk-form">\#(lines)</div>"#
        if !boxes.isEmpty {
            content = form(to: pairs.link(toRow: row.key), "\(lines)", error: row.form.message, button: words("Save"))
        }
        return sheet(
            """
            <div class="lk-heading"><h2><bdi>\(row.title)</bdi></h2>\(actions(on: row, posting: pairs.link))\
            <a href="\(listPairs.link)">\(words("Back to the list"))</a></div>
            \(content)\(row.children.map { children($0.page, by: $0.field) })
            """)
    }

    private func actions(on row: RowDetails, posting link: String) -> HTMLFragment {
        let actions = table.token.isEmpty ? [] : response.endpoint?.actions.filter { $0.target == .row } ?? []
        let buttons = ActionBar.buttons(
            of: actions, for: row.item, key: row.key, title: row.title, form: "lk-row", in: words)
        guard !buttons.isEmpty else { return "" }
        return
            #"<form method="post" id="lk-row" action="\#(link)">\#(ActionBar.asking(with: table.token))\#(buttons)</form>"#
    }

    private func children(_ response: ListResponse, by field: Field) -> HTMLFragment {
        guard let endpoint = response.endpoint else { return "" }
        let title = response.wording.hosts(endpoint.title)
        let theirs = endpoint.table.served(with: table.token, isLive: false)
        guard let page = TablePage(response, drawnBy: theirs, label: title, nestedBy: field) else {
            return
                #"<section><div class="lk-heading"><h3>\#(title)</h3></div>\#(alert(response.screen.error?.message))</section>"#
        }
        let all: HTMLFragment? = endpoint.address.map {
            #"<a href="\#($0 + page.parameters.pairs.link)">\#(words("Open as a list"))</a>"#
        }
        return """
            <section><div class="lk-heading"><h3>\(title)</h3><p class="lk-hint">\(Pagination(page: page).range)</p>\(all ?? "")</div>
            \(TableWriter(page: page).markup)</section>
            """
    }

    // MARK: An action

    func page(of confirmation: Confirmation) -> HTMLFragment {
        let title = words.hosts(confirmation.action.title)
        let boxes = confirmation.form.boxes.map { BoxWriter(box: $0, values: values).markup }
        let content: HTMLFragment = "\(.hidden(confirmation.hidden))\(rows(of: confirmation))\(boxes)"
        let form = form(to: listPairs.link, content, error: confirmation.form.message, button: title)
        return sheet(#"<div class="lk-heading"><h2>\#(title)</h2></div>\#n\#(form)"#)
    }

    private func rows(of confirmation: Confirmation) -> HTMLFragment {
        guard confirmation.action.target != .noRow else { return "" }
        var sentences = [words("This will be done for {0}.", words.rows(confirmation.count))]
        if confirmation.skippedCount > 0 {
            sentences.append(words("It will be skipped for {0}.", words.rows(confirmation.skippedCount)))
        }
        var items: [HTMLFragment] = confirmation.titles.map { "<li><bdi>\($0)</bdi></li>" }
        let restCount = confirmation.count - items.count
        if restCount > 0 {
            items.append(#"<li class="lk-hint">\#(words("and {0} more", words.number(restCount)))</li>"#)
        }
        return #"<p class="lk-question">\#(sentences.joined(separator: " "))</p><ul class="lk-titles">\#(items)</ul>"#
    }

    // MARK: An error

    /// What was typed is shown as text. In a form, it would let another site lay a write ready for one click.
    func error(keeping typed: [String: String?]) -> HTMLFragment {
        let lines = typed.sorted { $0.key < $1.key }.map { name, text in
            line(fields.first { $0.name == name }.map(values.title) ?? name, "<bdi>\(text ?? "")</bdi>")
        }
        let kept: HTMLFragment =
            #"<div class="lk-form"><p class="lk-question">\#(words("This is what was typed."))</p>\#(lines)</div>"#
        let back: HTMLFragment? = response.wayBack.map { #"<p><a href="\#($0)">\#(words("Back to the list"))</a></p>"# }
        let message = words.message(response.screen.error?.message ?? "")
        return sheet(
            #"<div class="lk-state lk-error"><p role="alert">\#(message)</p>\#(back ?? "")</div>\#(.flag(kept, !lines.isEmpty))"#
        )
    }

    // MARK: Parts

    private func sheet(_ content: HTMLFragment) -> HTMLFragment {
        #"<div class="listkit lk-admin lk-sheet">\#n\#(content)</div>"#
    }

    private func line(_ title: String, _ content: HTMLFragment) -> HTMLFragment {
        #"<div class="lk-line"><span>\#(title)</span><div>\#(content)</div></div>\#n"#
    }

    private func alert(_ message: String?) -> HTMLFragment {
        message.map { #"<p class="lk-error lk-alert" role="alert">\#(words.message($0))</p>"# } ?? ""
    }

    /// Enter presses a form's first button, so one that does what the last does comes before any that finds.
    private func form(to link: String, _ content: HTMLFragment, error: String?, button: String) -> HTMLFragment {
        """
        <form method="post" class="lk-form" action="\(link)" autocomplete="off" data-kept>\(.hidden("token", table.token))\
        <button class="lk-aside" tabindex="-1" aria-hidden="true"></button>\(alert(error))
        \(content)<div class="lk-finish"><button class="lk-main">\(button)</button>\
        <a class="lk-cancel" href="\(listPairs.link)">\(words("Cancel"))</a></div></form>

        """
    }
}
