/// The list of keys, made from the bindings so that it is never out of date.
enum HelpPages {
    /// At least one page, in as many columns as fit.
    static func pages(for controller: KeyController, look: ListLook, width: Int, height: Int) -> [[StyledText]] {
        let commands = controller.bindings.commands
        let keys = commands.map { command in
            StyledText(controller.bindings.keys(for: command).map(\.description).joined(separator: " "), style: .bold)
        }
        let names = commands.map { $0 == .dismiss && controller.searchesAtOnce ? KeyCommand.quit : $0 }
        let room = max(1, height - 1)
        /// Lines that hold `entries` in `count` columns, each as wide as it needs.
        func lines(of entries: Range<Int>, inColumns count: Int) -> [StyledText] {
            let depth = (entries.count + count - 1) / count
            var lines = Array(repeating: StyledText(), count: depth)
            for start in stride(from: entries.lowerBound, to: entries.upperBound, by: max(1, depth)) {
                let column = start..<min(start + depth, entries.upperBound)
                let edge = start == entries.lowerBound ? 0 : StyledText(lines: lines).width + 3
                let keyWidth = StyledText(lines: keys[column]).width
                for entry in column {
                    lines[entry - start] =
                        "\(lines[entry - start].padded(to: edge))\(keys[entry].padded(to: keyWidth))  \(names[entry])"
                }
            }
            return lines
        }
        let all =
            (1...3).reversed().lazy.map { lines(of: keys.indices, inColumns: $0) }
            .first { StyledText(lines: $0).width <= width } ?? lines(of: keys.indices, inColumns: 1)
        return stride(from: 0, to: max(1, all.count), by: room).map { start in
            let prompt = start + room < all.count ? "Press a key for more" : "Press a key to go back"
            let page: [StyledText] = all[start...].prefix(room) + [StyledText(prompt, style: look.secondaryStyle)]
            return page.prefix(height).map { $0.cut(to: width, ellipsis: look.marks.ellipsis) }
        }
    }
}
