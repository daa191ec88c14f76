import ListKit

/// Writes the links above a table that change its query: the named views, the filters in force, groups and columns.
struct QueryBar {
    let page: TablePage
    let targets: [FilterTarget]

    private var words: Wording { page.words }
    private var values: ValueWriter { page.values }
    private var parameters: ListParameters { page.parameters }

    var tabs: HTMLFragment {
        guard !page.table.tabs.isEmpty else { return "" }
        func essence(_ parameters: ListParameters?) -> String? { parameters?.link { $0.others = [] } }
        let hosts = ListParameters.hosts(parameters.lasting).filter {
            !["columns", "inRow", "openRow"].contains($0.name)
        }
        let all = [(title: words("All"), query: "")] + page.table.tabs.map { (words.hosts($0.title), $0.query) }
        let links: [HTMLFragment] = all.map { title, query in
            let own = (try? ListParameters.pairs(in: query)) ?? []
            let kept = hosts.filter { pair in !own.contains { $0.name == pair.name } }
            let isCurrent = essence(try? page.endpoint.parameters(query)) == essence(parameters)
            return #"<a href="\#((kept + own).link)"\#(.flag(#" aria-current="true""#, isCurrent))>\#(title)</a>"#
        }
        return #"<nav class="lk-views" aria-label="\#(words("Views"))">\#(links)</nav>\#n"#
    }

    /// A link for each part of the query, which takes it away.
    var chips: HTMLFragment {
        var links: [HTMLFragment] = []
        func add(_ text: String, removing change: (inout ListParameters) -> Void) {
            links.append(chip(text, label: words("Remove {0}", text), link: parameters.link(change)))
        }
        if !parameters.query.isEmpty { add(words("“{0}”", parameters.query)) { $0.query = "" } }
        for target in targets {
            let spans = target.span.map {
                [(ListFilter.Operator.during, words("{0}: {1}", target.title(values), $0.title(in: words)))]
            }
            for (op, text) in (spans ?? []) + target.conditions.map({ ($0.test.op, sentence(for: $0, of: target)) }) {
                add(text) { $0.filters.removeAll { $0.field == target.name && $0.op == op } }
            }
        }
        guard !links.isEmpty else { return "" }
        if links.count > 1 {
            let clearing = parameters.link { ($0.query, $0.filters) = ("", []) }
            links.append(#"<a href="\#(clearing)">\#(words("Clear all"))</a>"#)
        }
        return #"<nav class="lk-chips" aria-label="\#(words("Filters in force"))">\#(links)</nav>\#n"#
    }

    /// A link for each level of groups, which takes it away, and for each that can be added.
    var grouping: HTMLFragment {
        let (levels, schema) = (page.terms.groups, page.terms.schema)
        let fields = schema.revealed.filter { $0.isGroupable && $0 != schema.id && !$0.traits.isSummed }
        let others = fields.flatMap(\.groupLevels).filter { other in !levels.contains { $0.name == other.name } }
        var links = levels.map { level in
            let title = values.title(of: level)
            let link = parameters.link(groupedBy: levels.filter { $0 != level })
            return chip(words("By {0}", title), label: words("Stop grouping by {0}", title), link: link)
        }
        if !others.isEmpty, levels.count < Terms.keyLimit {
            let offers: [HTMLFragment] = others.map {
                #"<a href="\#(parameters.link(groupedBy: levels + [$0]))">\#(values.title(of: $0))</a>"#
            }
            links.append(menu(levels.isEmpty ? words("Group by") : words("Then by"), "<div>\(offers)</div>"))
        }
        return .flag(#"<nav class="lk-grouping" aria-label="\#(words("Groups"))">\#(links)</nav>"#, !links.isEmpty)
    }

    /// The form that chooses the columns. The rest of the query stays, whichever fields it is about.
    var columns: HTMLFragment {
        let fields = page.terms.schema.revealed
        guard fields.count > 2 || fields.count > page.columns.count else { return "" }
        let boxes: [HTMLFragment] = fields.map { field in
            """
            <label><input type="checkbox" name="columns" value="\(HTMLFragment(exactly: field.name))"\
            \(.flag(" checked", page.columns.contains(field)))> \(values.title(of: field))</label>
            """
        }
        let rest = parameters.pairsInPlace.filter { $0.name != "columns" }
        return menu(
            words("Columns"),
            #"<form method="get" autocomplete="off">\#(.hidden(rest))\#(boxes)<button class="lk-main">\#(words("Apply"))</button></form>"#
        )
    }

    private func menu(_ title: String, _ content: HTMLFragment) -> HTMLFragment {
        #"<details class="lk-menu" name="lk-menu"><summary>\#(title)</summary>\#(content)</details>"#
    }

    private func chip(_ text: String, label: String, link: String) -> HTMLFragment {
        #"<a class="lk-chip" href="\#(link)" aria-label="\#(label)"><bdi>\#(text)</bdi></a>"#
    }

    private func sentence(for condition: Condition, of target: FilterTarget) -> String {
        let title = target.title(values)
        var operands: String {
            let times = condition.times.map { $0.display(for: words.locale) }
            let others = condition.values.map { value in value.map { target.text(of: $0, values) } ?? values.label(nil)
            }
            return (times + others).joined(separator: ", ")
        }
        return switch condition.test {
        case .in: words("{0}: {1}", title, operands)
        case .ne: words("{0}: not {1}", title, operands)
        case .gt: title + " > " + operands
        case .gte: title + " ≥ " + operands
        case .lt: title + " < " + operands
        case .lte: title + " ≤ " + operands
        case .contains: words("{0} contains “{1}”", title, Condition.part(in: condition.values[0]?.text ?? ""))
        case .null where condition.values[0] == .boolean(true): words("{0} has no value", title)
        case .null: words("{0} has a value", title)
        }
    }
}
