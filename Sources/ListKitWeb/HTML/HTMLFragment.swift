/// A piece of HTML. In a literal, the literal parts are markup and all that is interpolated is escaped.
///
/// ```swift
/// let name = "Tea & <Jam>"
/// let row: HTMLFragment = "<b>\(name)</b>"
/// print(row)  // <b>Tea &amp; &lt;Jam&gt;</b>
/// ```
///
/// Escaping is right for element content and quoted attribute values. It does not make text safe as a style or a
/// script. A URL such as `javascript:…` that is interpolated into a quoted `href`, `src` or `action` becomes
/// `about:invalid`, if the attribute's name is in the same literal. Control characters and bidirectional overrides are
/// shown as their code, such as `\u{202e}`.
public struct HTMLFragment: Sendable, Hashable, CustomStringConvertible {
    /// The headers to send a page with: its `Content-Type`, and a `Cache-Control` that keeps it from other readers.
    public static let headers: [String: String] = [
        "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store",
    ]

    /// The markup.
    public private(set) var description: String = ""

    /// Makes a fragment that shows `text` as it is.
    public init(text: String) {
        description.append(text) { scalar in
            switch scalar {
            case "\n", "\r", "\t": "&#\(scalar.value);"
            default: scalar.visibleForm ?? HTMLFragment.reference(for: scalar)
            }
        }
    }

    /// Takes markup as it is, with no escaping. Never pass it text from a user.
    public init(trustedMarkup: String) {
        description = trustedMarkup
    }

    /// Makes an attribute value that a script reads back exactly, as a key must be.
    init(exactly text: String) {
        description.append(text) { $0 == "\n" || $0 == "\r" ? "&#\($0.value);" : HTMLFragment.reference(for: $0) }
    }

    /// Appends one fragment to another.
    public static func += (fragment: inout HTMLFragment, more: HTMLFragment) {
        fragment.description += more.description
    }

    private static func reference(for scalar: Unicode.Scalar) -> String? {
        switch scalar {
        case "&": "&amp;"
        case "<": "&lt;"
        case ">": "&gt;"
        case "\"": "&quot;"
        case "'": "&#39;"
        default: nil
        }
    }
}

extension HTMLFragment: ExpressibleByStringInterpolation {
    /// Builds a fragment from a literal.
    public struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var fragment: HTMLFragment = ""
        fileprivate var urlGuard: URLGuard = URLGuard()

        /// Starts an empty fragment.
        public init(literalCapacity: Int, interpolationCount: Int) {
            fragment.description.reserveCapacity(literalCapacity + 8 * interpolationCount)
        }

        /// Appends markup.
        public mutating func appendLiteral(_ markup: StaticString) {
            let text = markup.description
            urlGuard.read(text, at: fragment.description.utf8.count)
            fragment.description += text
        }

        /// Appends a fragment, which is markup already.
        public mutating func appendInterpolation(_ markup: HTMLFragment) {
            urlGuard.noteInterpolation()
            fragment += markup
        }

        /// Appends fragments, end to end.
        public mutating func appendInterpolation(_ parts: [HTMLFragment]) {
            for part in parts { appendInterpolation(part) }
        }

        /// Appends a value's description, escaped.
        @_disfavoredOverload
        public mutating func appendInterpolation(_ value: some CustomStringConvertible) {
            appendInterpolation(HTMLFragment(text: value.description))
        }
    }

    /// Takes a literal as markup. It is a `StaticString` so that no text made at run time gets in this way.
    public init(stringLiteral markup: StaticString) {
        self.init(trustedMarkup: markup.description)
    }

    /// Takes a literal as markup, with its interpolations escaped.
    public init(stringInterpolation: StringInterpolation) {
        self = stringInterpolation.fragment
        stringInterpolation.urlGuard.spoilScripts(in: &description)
    }
}
