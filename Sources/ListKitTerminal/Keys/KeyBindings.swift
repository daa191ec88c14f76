/// Which key gives which command. Change one with `bindings["x"] = .quit`, and remove one by assigning nil.
public struct KeyBindings: Hashable, Sendable {
    private struct Entry: Hashable {
        let key: TerminalKey
        let command: KeyCommand
    }

    /// In the order that help lists them.
    private var entries: [Entry] = []

    /// Makes bindings in which no key does anything.
    public init() {}

    /// The keys of the WAI-ARIA tree pattern, with those of `vi` and `less` beside them.
    public static let standard: KeyBindings = {
        let table: KeyValuePairs<KeyCommand, [TerminalKey]> = [
            .previous: [.up, "k", .control("p"), .control("k")], .next: [.down, "j", .control("n"), .control("j")],
            .open: [.right, "l"], .close: [.left, "h"], .accept: [.enter],
            .search: ["/"], .dismiss: [.escape], .quit: ["q"], .cancel: [.control("c")],
            .first: [.home, "g"], .last: [.end, "G"],
            .pageUp: [.pageUp, .control("b")], .pageDown: [.pageDown, .control("f")],
            .openSiblings: ["*"], .closeAll: ["-"], .detail: ["i"],
            .select: [.space, .tab], .selectPrevious: [.shift(.up)], .selectNext: [.shift(.down)],
            .selectAll: [.control("a")],
            .enter: [">"], .back: ["[", .backspace, .alt(.left)], .forward: ["]", .alt(.right)],
            .sort: ["s", .control("s")], .reverseSort: ["S", .control("r")],
            .scrollLeft: ["H", .shift(.left)], .scrollRight: ["L", .shift(.right)],
            .previewUp: [.alt(.up), .control("y")], .previewDown: [.alt(.down), .control("e")],
            .loadMore: ["m"], .refresh: ["r"], .help: ["?", .function(1)], .suspend: [.control("z")],
            .redraw: [.control("l")],
        ]
        var bindings = KeyBindings()
        bindings.entries = table.flatMap { command, keys in keys.map { Entry(key: $0, command: command) } }
        return bindings
    }()

    /// The command that `key` gives.
    public subscript(key: TerminalKey) -> KeyCommand? {
        get { entries.first { $0.key == key }?.command }
        set {
            entries.removeAll { $0.key == key }
            if let newValue { entries.append(Entry(key: key, command: newValue)) }
        }
    }

    /// The keys that give `command`, in the order in which they were bound.
    public func keys(for command: KeyCommand) -> [TerminalKey] {
        entries.filter { $0.command == command }.map(\.key)
    }

    /// Unbinds each key that passes a test.
    mutating func remove(where isUnwanted: (TerminalKey, KeyCommand) -> Bool) {
        entries.removeAll { isUnwanted($0.key, $0.command) }
    }

    /// Each command that has a key.
    var commands: [KeyCommand] {
        var seen: Set<KeyCommand> = []
        return entries.map(\.command).filter { seen.insert($0).inserted }
    }
}
