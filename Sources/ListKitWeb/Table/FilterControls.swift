import ListKit

/// Writes the controls that filter by one field.
struct FilterControls {
    /// A list of boxes that is no longer than this starts open, and needs no search.
    private static let shortListLimit: Int = 8

    let target: FilterTarget
    let values: ValueWriter

    private var field: Field { target.field }
    private var words: Wording { values.words }
    private var referents: Referents? { values.related.referents[target.name] }
    private var chosen: [FieldValue] { target.condition(.in)?.values.compactMap { $0 } ?? [] }

    /// Whether its values are offered as boxes to tick.
    var isTicked: Bool { field.choices != nil || target.counts != nil || referents != nil }

    /// Whether its facet may leave values out.
    private var isCut: Bool { (target.counts?.count ?? 0) >= Counts.valueLimit && referents?.offered == nil }

    /// The tests that have a box to type in.
    private var typedTests: [Condition.Test] {
        guard !isTicked || (isCut && referents == nil) else { return [] }
        switch field.kind {
        case .text: return [.contains]
        case .uuid, .boolean: return chosen.count > 1 ? [] : [.in]
        case .integer, .number, .decimal, .date: return [.gte, .lte]
        }
    }

    func controls(_ filter: ListFilter) -> Bool {
        let tests = typedTests + (isTicked ? [.in] : []) + [.null]
        return filter.field == target.name && (filter.op == .during || tests.contains { $0.op == filter.op })
    }

    var markup: HTMLFragment {
        let title = target.title(values)
        let offered = offered
        var controls: [HTMLFragment] = isTicked ? [finder(among: offered), boxes(for: offered)] : []
        if field.kind == .date { controls.append(spans) }
        controls += typedTests.map(box)
        if let hint = values.zoneHint(for: field) { controls.append(hint) }
        if field.isOptional { controls.append(presence) }
        let isShort = isTicked && offered.count <= Self.shortListLimit
        let isOpen = target.isInForce || isShort || referents?.searchText.isEmpty == false
        return """
            <details data-key="\(target.name)"\(.flag(" open", isOpen))><summary>\(title)</summary>\
            <fieldset aria-label="\(title)">\(controls)</fieldset></details>

            """
    }

    private func name(_ op: ListFilter.Operator) -> String { ListFilter(target.name, op, []).parameter }

    // MARK: Boxes to tick

    private var offered: [FieldValue] {
        if let found = referents?.offered { return chosen + found.filter { !chosen.contains($0) } }
        let counted = target.counts?.compactMap(\.value) ?? field.choices ?? []
        guard referents != nil else { return counted }
        return counted.map { (id: $0, title: target.text(of: $0, values)) }
            .sorted { Folding.precedes($0.title, $1.title) }.map(\.id)
    }

    private func boxes(for offered: [FieldValue]) -> HTMLFragment {
        let namesakes = referents?.namesakes ?? [:]
        let labels: [HTMLFragment] = offered.map { value in
            let title = namesakes[value] ?? target.text(of: value, values)
            let pair = ListFilter(target.name, .in, []).pair(for: value.text)
            // A value that the field's type lacks would be refused.
            let state: HTMLFragment =
                chosen.contains(value) ? " checked" : .flag(" disabled", field.decode(value) == nil)
            // The counts of another table's rows would mislead.
            let count = target.through == nil ? target.counts?.first { $0.value == value }?.count : nil
            let tally: HTMLFragment = count.map { #" <span class="lk-count">\#(words.number($0))</span>"# } ?? ""
            return """
                <label data-key="\(value.text.shortHash)"><input type="checkbox" name="\(HTMLFragment(exactly: pair.name))" \
                value="\(HTMLFragment(exactly: pair.value ?? ""))"\(state)> <bdi>\(title)</bdi>\(tally)</label>
                """
        }
        var hint: String?
        if isCut { hint = words("These are the {0} commonest values.", words.number(Counts.valueLimit)) }
        if referents?.hasMore == true { hint = words("Search to find others.") }
        if labels.isEmpty { hint = words("No matches") }
        let note: HTMLFragment = hint.map { #"<p class="lk-hint">\#($0)</p>"# } ?? ""
        return #"<div id="\#(boxesID)"><div class="lk-boxes">\#(labels)</div>\#(note)</div>"#
    }

    private var boxesID: String { "lk-boxes-" + target.name.shortHash }

    private func finder(among offered: [FieldValue]) -> HTMLFragment {
        guard let referents, offered.count > Self.shortListLimit || !referents.searchText.isEmpty else { return "" }
        return referents.finder(named: target.name, filling: boxesID, in: words)
    }

    // MARK: Other controls

    private func box(for test: Condition.Test) -> HTMLFragment {
        let condition = target.condition(test)
        var text = field.shown(number: condition?.texts.first.flatMap { $0 } ?? "", in: values.boxStyle)
        if field.kind == .date, values.zone == nil, text.hasSuffix("Z") { text.removeLast() }
        let type = field.kind == .date && text.isEmpty ? #"type="date""# : field.boxType(for: text)
        let name = name(test.op) + (field.showsFraction ? ListFilter.shownSuffix : "")
        let hint =
            switch test {
            case .gte: words("from")
            case .lte: words("to")
            case .contains: words("contains")
            default: words("is")
            }
        return """
            <label class="lk-bound"><span>\(hint)</span><input \(type) name="\(HTMLFragment(exactly: name))" \
            value="\(HTMLFragment(exactly: text))" placeholder="\(field.unitName ?? "")"></label>
            """
    }

    private var spans: HTMLFragment {
        let options = DaySpan.allCases.map {
            HTMLFragment.option($0.rawValue, $0.title(in: words), isChosen: $0 == target.span)
        }
        return """
            <select name="\(HTMLFragment(exactly: name(.during)))" aria-label="\(words("Period"))">\
            \(.option("", words("Any time")))\(options)</select>
            """
    }

    private var presence: HTMLFragment {
        let count = target.through == nil ? target.counts?.first { $0.value == nil }?.count : nil
        let choices = [
            ("", words("With or without a value")), ("false", words("With a value")),
            ("true", words("Without a value") + (count.map { " (\(words.number($0)))" } ?? "")),
        ]
        let current = target.condition(.null)?.texts.first.flatMap { $0 } ?? ""
        let options = choices.map { HTMLFragment.option($0, $1, isChosen: $0 == current) }
        let label = words("Whether {0} has a value", target.title(values))
        return #"<select name="\#(HTMLFragment(exactly: name(.null)))" aria-label="\#(label)">\#(options)</select>"#
    }
}

extension Referents {
    /// The box that searches for them. Sending its form does that, and the script fills in the element `id` as one types.
    func finder(named name: String, filling id: String, in words: Wording) -> HTMLFragment {
        """
        <input type="search" name="\(HTMLFragment(exactly: Self.findPrefix + name))" value="\(HTMLFragment(exactly: searchText))" \
        placeholder="\(words("Find"))" aria-label="\(words("Find"))" data-finds="\(id)">
        """
    }
}
