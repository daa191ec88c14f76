import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension ListEndpoint {
    /// An OpenAPI 3.1 document for this endpoint, as JSON: its parameters, its screen and its actions.
    ///
    /// - Parameters:
    ///   - path: Where you serve `respond(to:parent:scope:)` by GET, and `perform(json:to:parent:)` by POST. A part in
    ///     braces, as in `/shops/{shop}/orders`, is described as a parameter.
    ///   - title: The API's name.
    ///   - version: The API's version.
    /// - Returns: The document, on one line.
    public func openAPI(path: String, title: String, version: String = "1") -> String {
        let inPath = path.matches(of: /\{([^}]+)\}/).map { match in
            JSON([
                "name": .string(String(match.1)), "in": .string("path"), "required": .bool(true),
                "schema": .type("string"),
            ])
        }
        let get = JSON([
            "summary": .string("One page of rows"), "parameters": .array(queryParameters + placeParameters),
            "responses": responses(["200": .screen("The page", pageSchema)]),
        ])
        let post = JSON([
            "summary": .string("An action on rows"), "parameters": .array(queryParameters),
            "requestBody": JSON(["required": .bool(true), "content": .content(actionSchema)]),
            "responses": responses([
                "200": .screen("The action was carried out, but not on rows that no longer match", Self.skippedSchema),
                "204": JSON(["description": .string("The action was carried out")]),
            ]),
        ])
        let item = JSON(["parameters": .list(inPath) { $0 }, "get": get, "post": actions.isEmpty ? nil : post])
        return JSON([
            "openapi": .string("3.1.0"), "info": JSON(["title": .string(title), "version": .string(version)]),
            "paths": .object([JSON.Member(name: path, value: item)]), "components": JSON(["schemas": Self.components]),
        ]).text
    }

    /// The screen's schema and its definitions, side by side.
    private static let components: JSON = {
        let text = ListScreen.jsonSchema.replacing("#/$defs/", with: "#/components/schemas/")
        guard case .object(let members)? = try? JSONDecoder().decode(JSON.self, from: Data(text.utf8)),
            case .object(let definitions)? = members.first(where: { $0.name == "$defs" })?.value
        else { preconditionFailure("The screen's schema is a constant, with definitions.") }
        return .object(
            [JSON.Member(name: "screen", value: .object(members.filter { !$0.name.hasPrefix("$") }))] + definitions)
    }()

    private static var skippedSchema: JSON {
        let keys = JSON(["type": .string("array"), "items": JSON(["type": .string("string")])])
        return JSON(["type": .string("object"), "properties": JSON(["skipped": keys])])
    }

    private func responses(_ successes: KeyValuePairs<String, JSON>) -> JSON {
        .object(
            successes.map { JSON.Member(name: $0, value: $1) } + [
                JSON.Member(
                    name: "4XX", value: .screen("The request was refused, and error says why", .screenReference)),
                JSON.Member(name: "5XX", value: .screen("The source failed", .screenReference)),
            ])
    }

    /// The screen, with the types of a row's fields where the schema gives them.
    private var pageSchema: JSON {
        guard fields == nil, let revealed = source.queries?.schema.revealed else { return .screenReference }
        let model = JSON([
            "type": .string("object"), "required": JSON(revealed.map(\.name)),
            "properties": .object(revealed.map { JSON.Member(name: $0.name, value: $0.schema(inRow: true)) }),
        ])
        let rows = JSON(["items": JSON(["properties": JSON(["fields": model])])])
        return JSON(["allOf": .array([.screenReference, JSON(["properties": JSON(["rows": rows])])])])
    }

    private var actionSchema: JSON {
        let keys = JSON(["type": .string("array"), "items": .type("string"), "maxItems": JSON(maximumLimit)])
        return JSON([
            "type": .string("object"), "required": JSON(["action"]),
            "description": .string("Give keys, or give all with the count that the reader saw, less any in except"),
            "properties": JSON([
                "action": JSON(["type": .string("string"), "enum": JSON(actions.map(\.name))]), "keys": keys,
                "all": .type("boolean"), "except": keys, "count": .integer(from: 0),
            ]),
        ])
    }

    private var placeParameters: [JSON] {
        var parameters: [JSON] = [
            .parameter("limit", "The most rows in the answer", .integer(from: 1, through: maximumLimit)),
            .parameter("cursor", "From cursors of an answer to the same query", .type("string")),
        ]
        let hasSchema = source.queries != nil
        if hasSchema { parameters.append(.parameter("page", "From 1, in place of cursor", .integer(from: 1))) }
        guard hasSchema || source.hasChildren != nil else { return parameters }
        let keys = JSON(["type": .string("array"), "items": .type("string"), "maxItems": JSON(Level.keyLimit)])
        return parameters + [
            .parameter("inRow", "The keys that lead down to the group or parent whose children are wanted", keys),
            .parameter("openRow", "The keys of groups or parents whose first children are to follow them", keys),
        ]
    }

    private var queryParameters: [JSON] {
        let search = JSON.parameter("q", "The text to search for", .type("string"))
        guard let revealed = source.queries?.schema.revealed else { return [search] }
        let keys = revealed.filter(\.isSortable).flatMap { [$0.name, "-" + $0.name] }
        let sort = JSON.parameter(
            "sort", "Fields to sort by; a leading minus is descending",
            JSON(["type": .string("array"), "items": JSON(["type": .string("string"), "enum": JSON(keys)])]),
            explodes: false)
        let filters = revealed.filter(\.isFilterable).flatMap { field in field.tests.map { field.parameter(for: $0) } }
        let levels = revealed.filter(\.isGroupable).flatMap(\.groupLevels).flatMap { level in
            ListGroupOrder.all.map { GroupLevel(level.field, per: level.period, order: $0).text }
        }
        let group = JSON.parameter(
            "group", "Fields to group by, from the top down; count orders a level's groups by their numbers of rows",
            JSON(["type": .string("array"), "items": JSON(["type": .string("string"), "enum": JSON(levels)])]),
            explodes: false)
        return [search] + (keys.isEmpty ? [] : [sort]) + (levels.isEmpty ? [] : [group]) + filters
    }
}

extension Field {
    fileprivate func parameter(for test: Condition.Test) -> JSON {
        let value = test == .null ? .type("boolean") : test == .contains ? .type("string") : schema(inRow: false)
        let meaning =
            switch test {
            case .in: "is any of these"
            case .ne: "is none of these, or has no value"
            case .gt: "is greater than this"
            case .gte: "is at least this"
            case .lt: "is less than this"
            case .lte: "is at most this"
            case .contains: "holds this text, whatever the case of ASCII letters"
            case .null: "has no value"
            }
        return .parameter(
            parameterName(for: test), "\(title) \(meaning)",
            test.takesSeveral ? JSON(["type": .string("array"), "items": value]) : value)
    }

    fileprivate func schema(inRow: Bool) -> JSON {
        var types: [String] =
            switch kind {
            case .integer: ["integer"]
            // JSON has no infinity, so a row spells it.
            case .number: inRow ? ["number", "string"] : ["number"]
            case .decimal: ["number"]
            case .boolean: ["boolean"]
            case .text, .date, .uuid: ["string"]
            }
        let takesNull = inRow && isOptional
        if takesNull { types.append("null") }
        return JSON([
            "type": types.count == 1 ? .string(types[0]) : JSON(types),
            "format": kind == .date
                ? .string(traits.isDay ? "date" : "date-time") : kind == .uuid ? .string("uuid") : nil,
            "enum": kind == .boolean ? nil : choices.map { .array($0.map { JSON($0) } + (takesNull ? [.null] : [])) },
        ])
    }
}

extension JSON {
    fileprivate static let screenReference: JSON = JSON(["$ref": .string("#/components/schemas/screen")])

    fileprivate static func type(_ name: String) -> JSON { JSON(["type": .string(name)]) }

    fileprivate static func integer(from minimum: Int, through maximum: Int? = nil) -> JSON {
        JSON(["type": .string("integer"), "minimum": JSON(minimum), "maximum": maximum.map(JSON.init)])
    }

    fileprivate static func content(_ schema: JSON) -> JSON { JSON(["application/json": JSON(["schema": schema])]) }

    fileprivate static func screen(_ description: String, _ schema: JSON) -> JSON {
        JSON(["description": .string(description), "content": .content(schema)])
    }

    fileprivate static func parameter(_ name: String, _ description: String, _ schema: JSON, explodes: Bool? = nil)
        -> JSON
    {
        JSON([
            "name": .string(name), "in": .string("query"), "description": .string(description), "schema": schema,
            "explode": explodes.map(JSON.bool),
        ])
    }
}
