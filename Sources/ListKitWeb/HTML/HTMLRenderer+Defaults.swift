import ListKit

extension HTMLRenderer {
    static func defaultContent(of row: ListRow) -> HTMLFragment {
        let title = row.title
        var content: HTMLFragment = "<bdi>"
        var end = title.startIndex
        func part(_ range: Range<String.Index>) -> String { String(title.unicodeScalars[range]) }
        for match in row.isMatch ? row.matchedRanges(in: title) : [] {
            content += "\(part(end..<match.lowerBound))<mark>\(part(match))</mark>"
            end = match.upperBound
        }
        content += "\(end == title.startIndex ? title : part(end..<title.endIndex))</bdi>"
        if let group = row.group {
            content += #" <span class="lk-count">\#(group.count)</span>"#
        } else if row.expansion != .leaf, row.loading.hasLoaded {
            content += #" <span class="lk-count">\#(row.childCount)\#(row.loading.hasMore ? "+" : "")</span>"#
        }
        return content
    }

    static func defaultStatus(_ loading: ListLoading, parent: ListRow?, in words: Wording = Wording()) -> HTMLFragment?
    {
        if loading.isLoading { return "\(words("Loading…"))" }
        if let failure = loading.failure { return "\(words.message(ListScreen.Failure(failure).message))" }
        if !loading.hasLoaded { return "\(words("Not loaded"))" }
        if loading.hasMore { return "\(words("More to load"))" }
        return parent?.childCount == 0 ? "\(words("Empty"))" : nil
    }

    static func defaultHeader(_ header: ListHeader) -> HTMLFragment? {
        guard let title = header.title else { return nil }
        var path: HTMLFragment = header.path.count > ListScreen.Header.pathLimit ? "<span>… / </span>" : ""
        for level in header.path.suffix(ListScreen.Header.pathLimit).dropLast() {
            path += "<span><bdi>\(level.title)</bdi> / </span>"
        }
        return #"\#(path)<bdi aria-current="location">\#(title)</bdi>"#
    }
}
