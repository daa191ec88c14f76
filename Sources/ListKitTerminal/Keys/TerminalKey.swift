/// A key press: a character such as `"j"`, a named key such as ``up``, or either with modifiers.
public struct TerminalKey: Hashable, Sendable, CustomStringConvertible, ExpressibleByExtendedGraphemeClusterLiteral {
    /// The bits are those that xterm adds to a sequence.
    struct Modifiers: OptionSet, Hashable {
        let rawValue: Int

        static let shift: Modifiers = Modifiers(rawValue: 1)
        static let alt: Modifiers = Modifiers(rawValue: 2)
        static let control: Modifiers = Modifiers(rawValue: 4)
    }

    private enum Base: Hashable {
        case character(Character)
        case named(String)
    }

    private let base: Base
    private var modifiers: Modifiers = []

    /// The key that types `character`.
    public init(_ character: Character) {
        base = .character(character)
    }

    /// The key that types a character.
    public init(extendedGraphemeClusterLiteral value: Character) {
        self.init(value)
    }

    private init(named name: String) {
        base = .named(name)
    }

    /// The up arrow.
    public static let up: TerminalKey = TerminalKey(named: "Up")
    /// The down arrow.
    public static let down: TerminalKey = TerminalKey(named: "Down")
    /// The left arrow.
    public static let left: TerminalKey = TerminalKey(named: "Left")
    /// The right arrow.
    public static let right: TerminalKey = TerminalKey(named: "Right")
    /// Home.
    public static let home: TerminalKey = TerminalKey(named: "Home")
    /// End.
    public static let end: TerminalKey = TerminalKey(named: "End")
    /// Page Up.
    public static let pageUp: TerminalKey = TerminalKey(named: "PgUp")
    /// Page Down.
    public static let pageDown: TerminalKey = TerminalKey(named: "PgDn")
    /// Enter, or Return.
    public static let enter: TerminalKey = TerminalKey(named: "Enter")
    /// Tab.
    public static let tab: TerminalKey = TerminalKey(named: "Tab")
    /// Escape.
    public static let escape: TerminalKey = TerminalKey(named: "Esc")
    /// The key that deletes backwards.
    public static let backspace: TerminalKey = TerminalKey(named: "Backspace")
    /// The key that deletes forwards.
    public static let delete: TerminalKey = TerminalKey(named: "Delete")
    /// The space bar.
    public static let space: TerminalKey = " "

    /// A function key, from F1 to F12.
    public static func function(_ number: Int) -> TerminalKey {
        TerminalKey(named: "F\(number)")
    }

    /// `key` with Control held. Terminals send Ctrl-H as Backspace, Ctrl-I as Tab, and Ctrl-M as Enter.
    public static func control(_ key: TerminalKey) -> TerminalKey {
        guard case .character(let character) = key.base else { return key.adding(.control) }
        // A terminal cannot tell Ctrl-A from Ctrl-a.
        return TerminalKey(character.lowercased().first ?? character).adding(key.modifiers.union(.control))
    }

    /// `key` with Alt, or Option, held.
    public static func alt(_ key: TerminalKey) -> TerminalKey {
        key.adding(.alt)
    }

    /// `key` with Shift held. For a letter, that is its capital.
    public static func shift(_ key: TerminalKey) -> TerminalKey {
        guard case .character(let character) = key.base else { return key.adding(.shift) }
        let capital = TerminalKey(character.uppercased().first ?? character).adding(key.modifiers)
        return key.modifiers.contains(.control) ? key : capital
    }

    /// The key as help shows it, such as `Ctrl-C`.
    public var description: String {
        let prefixes: [(Modifiers, String)] = [(.control, "Ctrl-"), (.alt, "Alt-"), (.shift, "Shift-")]
        let prefix = prefixes.filter { modifiers.contains($0.0) }.map(\.1).joined()
        switch base {
        case .named(let name): return prefix + name
        case .character(" "): return prefix + "Space"
        case .character(let character):
            return prefix + (modifiers.contains(.control) ? character.uppercased() : String(character))
        }
    }

    /// What the key types into a text field, if anything.
    var typed: Character? {
        guard modifiers.isEmpty, case .character(let character) = base else { return nil }
        return character
    }

    func adding(_ more: Modifiers) -> TerminalKey {
        var key = self
        key.modifiers.formUnion(more)
        return key
    }
}
