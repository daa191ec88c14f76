import ListKit

/// Writes the form that searches and filters, and the list of what is in force.
///
/// Sending the form must not lose a part of the query that it has no control for, so those go in hidden inputs.
struct FilterForm {
    let parameters: QueryParameters
    let facets: [String: [ListCount]]

    private var terms: Terms { parameters.terms }

    var markup: HTMLFragment {
        let fields = terms.schema.revealed.filter(\.isFilterable)
        guard !fields.isEmpty || !terms.schema.searched.isEmpty else { return "" }
        let uncontrolled = terms.conditions.filter { !controlledTests(of: $0.field).contains($0.test) }
        let hidden = (parameters.others + uncontrolled.flatMap(\.filter.pairs) + parameters.arrangement).map {
            HTMLFragment.hidden($0.name, $0.value ?? "")
        }
        // Counted fields come first, as they are the ones that readers use most.
        let groups = (fields.filter(isTicked) + fields.filter { !isTicked($0) }).map(group)
        let filters: HTMLFragment = """
            <details><summary>Filters</summary>
            \(groups)<button class="lk-apply">Apply</button></details>
            """
        return """
            <form class="lk-filters" method="get" role="search" autocomplete="off">\(hidden)\(search)\(fields.isEmpty ? "" : filters)</form>

            """
    }

    private var search: HTMLFragment {
        let titles = terms.schema.searched.map(\.title).joined(separator: ", ")
        guard !titles.isEmpty else { return "" }
        return """
            <div class="lk-search"><input type="search" name="q" value="\(HTMLFragment(exactly: parameters.text))" \
            aria-label="Search" placeholder="\(titles)"><button>Search</button></div>

            """
    }

    /// Whether a field's values are offered as boxes to tick.
    private func isTicked(_ field: Field) -> Bool { field.choices != nil || facets[field.name] != nil }

    /// The tests that the form has controls for.
    private func controlledTests(of field: Field) -> [Condition.Test] {
        let null: [Condition.Test] = field.isOptional ? [.null] : []
        guard !isTicked(field) else { return [.in] + null }
        switch field.kind {
        case .text: return [.contains] + null
        case .uuid, .boolean: return (terms.chosenValues(of: field).count > 1 ? [] : [.in]) + null
        case .integer, .number, .decimal, .date: return [.gte, .lte] + null
        }
    }

    private func group(for field: Field) -> HTMLFragment {
        let controls: [HTMLFragment] = controlledTests(of: field).map { test in
            let name = HTMLFragment(exactly: field.parameterName(for: test))
            let condition = terms.condition(on: field, test)
            let values = condition?.values.compactMap { $0 } ?? []
            if test == .null { return presence(of: field, named: name, isNull: values.first) }
            return isTicked(field)
                ? boxes(for: field, named: name, chosen: values) : box(for: field, test, named: name, condition)
        }
        return #"<fieldset><legend>\#(field.title)</legend><div class="lk-controls">\#(controls)</div></fieldset>\#n"#
    }

    private func boxes(for field: Field, named name: HTMLFragment, chosen: [FieldValue]) -> HTMLFragment {
        let counted = facets[field.name]?.compactMap { count in
            count.value.flatMap { FieldValue($0, as: field.kind) }.map { (value: $0, count: Optional(count.count)) }
        }
        let boxes: [HTMLFragment] = (counted ?? (field.choices ?? []).map { ($0, nil) }).map { value, count in
            // A blank parameter is no filter, and a value that the field's type lacks would be refused.
            let isOffered = !value.text.isEmpty && field.decode(value) != nil
            let state: HTMLFragment = chosen.contains(value) ? " checked" : isOffered ? "" : " disabled"
            let tally: HTMLFragment = count.map { #" <span class="lk-count">\#($0.grouped)</span>"# } ?? ""
            let text =
                value.text.isEmpty ? "(blank)" : (count == 0 ? field.display(typed: value) : field.display(value)) ?? ""
            return """
                <label><input type="checkbox" name="\(name)" value="\(HTMLFragment(exactly: value.text))"\(state)> \
                <bdi>\(text)</bdi>\(tally)</label>
                """
        }
        return #"<div class="lk-boxes">\#(boxes)</div>"#
    }

    private func box(for field: Field, _ test: Condition.Test, named name: HTMLFragment, _ condition: Condition?)
        -> HTMLFragment
    {
        var text = condition?.texts.first.flatMap { $0 } ?? ""
        var type = "text"
        // A browser empties a box whose type cannot hold its value, which would drop the filter.
        if field.kind == .date {
            if terms.timeZone == nil, text.hasSuffix("Z"), !text.contains(".") { text.removeLast() }
            if text.count <= 10 { type = "date" }
            if text.count == 19 { type = "datetime-local" }
        } else if [.integer, .number, .decimal].contains(field.kind), !text.hasSuffix("Infinity") {
            type = "number"
        }
        let step: HTMLFragment = field.kind == .integer || type == "text" || type == "date" ? "" : #" step="any""#
        let hint = test == .gte ? "from" : test == .lte ? "to" : test == .contains ? "contains" : "is"
        let zone = field.kind == .date && !field.traits.isDay ? ", in " + (terms.timeZone?.identifier ?? "UTC") : ""
        let input: HTMLFragment = """
            <input type="\(type)"\(step) name="\(name)" value="\(HTMLFragment(exactly: text))" placeholder="\(hint)" \
            aria-label="\(field.title) \(hint)\(zone)">
            """
        // A box for a date shows no placeholder.
        return field.kind == .date ? #"<label class="lk-bound"><span>\#(hint)</span>\#(input)</label>"# : input
    }

    private func presence(of field: Field, named name: HTMLFragment, isNull: FieldValue?) -> HTMLFragment {
        let count = facets[field.name]?.first { $0.value == nil }.map { " (\($0.count.grouped))" } ?? ""
        let choices = [("", "With or without a value"), ("false", "With a value"), ("true", "Without a value" + count)]
        let options: [HTMLFragment] = choices.map { value, text in
            #"<option value="\#(value)"\#(value == isNull?.text ?? "" ? " selected" : "")>\#(text)</option>"#
        }
        return #"<select name="\#(name)" aria-label="Whether \#(field.title) has a value">\#(options)</select>"#
    }

    /// A link for each part of the query, which takes it away.
    var chips: HTMLFragment {
        var chips = terms.conditions.map { condition in
            (
                text: sentence(for: condition),
                link: parameters.link { $0.terms.removeConditions { $0 == condition } }
            )
        }
        if !parameters.text.isEmpty { chips.insert(("“\(parameters.text)”", parameters.link { $0.text = "" }), at: 0) }
        guard !chips.isEmpty else { return "" }
        var links: [HTMLFragment] = chips.map {
            #"<a class="lk-chip" href="\#($0.link)" aria-label="Remove \#($0.text)"><bdi>\#($0.text)</bdi></a>"#
        }
        let clearing = parameters.link { all in
            all.text = ""
            all.terms.removeConditions { _ in true }
        }
        if chips.count > 1 { links.append(#"<a href="\#(clearing)">Clear all</a>"#) }
        return #"<nav class="lk-chips" aria-label="Filters in force">\#(links)</nav>\#n"#
    }

    /// A link for each level of groups, which takes it away, and for each that can be added.
    var grouping: HTMLFragment {
        let levels = terms.groups
        let fields = terms.schema.revealed.filter { $0.isGroupable && $0 != terms.schema.id && !$0.traits.isSummed }
        let others = fields.flatMap(\.groupLevels).filter { other in !levels.contains { $0.name == other.name } }
        var links: [HTMLFragment] = levels.map { level in
            let link = parameters.link(groupedBy: levels.filter { $0 != level })
            return
                #"<a class="lk-chip" href="\#(link)" aria-label="Stop grouping by \#(level.title)">By \#(level.title)</a>"#
        }
        if !others.isEmpty, levels.count < Terms.keyLimit {
            let offers: [HTMLFragment] = others.map {
                #"<a href="\#(parameters.link(groupedBy: levels + [$0]))">\#($0.title)</a>"#
            }
            links.append(
                "<details><summary>\(levels.isEmpty ? "Group" : "Then") by</summary><div>\(offers)</div></details>")
        }
        return links.isEmpty ? "" : #"<nav class="lk-grouping" aria-label="Groups">\#(links)</nav>\#n"#
    }

    private func sentence(for condition: Condition) -> String {
        let field = condition.field
        func values() -> String {
            let times = condition.times.map { $0.text.replacing("T", with: " ") }
            let others = condition.values.map { field.display(typed: $0, in: terms.timeZone) ?? "" }
            return (times + others).joined(separator: ", ")
        }
        let rest =
            switch condition.test {
            case .in: ": " + values()
            case .ne: ": not " + values()
            case .gt: " > " + values()
            case .gte: " ≥ " + values()
            case .lt: " < " + values()
            case .lte: " ≤ " + values()
            case .contains: " contains “\(Condition.part(in: condition.values[0]?.text ?? ""))”"
            case .null: condition.values[0] == .boolean(true) ? " has no value" : " has a value"
            }
        return field.title + rest
    }
}
