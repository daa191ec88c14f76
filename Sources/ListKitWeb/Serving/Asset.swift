import ListKit

/// A script or a stylesheet that an endpoint serves.
struct Asset: Sendable {
    static let all: [Asset] = [.client, .tableScript, .stylesheet]
    static let client: Asset = Asset("listkit.js", "text/javascript", ListViews.script)
    static let stylesheet: Asset = Asset("listkit.css", "text/css", HTMLRenderer.pageStyles + HTMLTable.stylesheet)
    static let tableScript: Asset = Asset("table.js", "text/javascript", scripts.table)

    static let scripts: (client: String, table: String) = {
        #if SWIFT_MODULE_RESOURCE_BUNDLE_AVAILABLE || SWIFT_MODULE_RESOURCE_BUNDLE_UNAVAILABLE
        (
            String(decoding: PackageResources.listkit_js, as: UTF8.self),
            String(decoding: PackageResources.table_js, as: UTF8.self)
        )
        #else
        preconditionFailure("The scripts are embedded by the package manager, and this module was built without it.")
        #endif
    }()

    let name: String
    private let type: String
    private let text: String
    private let version: FormPair

    private init(_ name: String, _ type: String, _ text: String) {
        self.name = name
        self.type = type
        self.text = text
        version = FormPair("v", text.shortHash)
    }

    /// It changes with the text, so that a browser can keep what it leads to.
    var link: String { [.part(name), version].link }

    func reply(to pairs: [FormPair]) -> ListReply {
        let keeping = pairs.contains(version) ? "private, max-age=31536000, immutable" : "no-store"
        return ListReply(
            headers: ["Content-Type": type + "; charset=utf-8", "Cache-Control": keeping], body: ListReply.Body(text))
    }
}

extension FormPair {
    /// A page names its other parts in the query, as a relative path would depend on a slash at the end of its own.
    static let partName: String = "lk"

    static func part(_ name: String) -> FormPair { FormPair(partName, name) }
}
