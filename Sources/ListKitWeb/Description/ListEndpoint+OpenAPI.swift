import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension ListEndpoint {
    /// An OpenAPI 3.1 document for this endpoint, as JSON: its parameters, its screen, its actions and its edits.
    ///
    /// - Parameters:
    ///   - path: Where its JSON is, such as `/orders/rows.json` under ``serve(_:for:)``. A part in braces, as in
    ///     `/shops/{shop}/orders`, is described as a parameter.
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
        let done = JSON(["description": .string("It was carried out")])
        let partly = JSON.screen("It was carried out, but not on rows that no longer match", Self.skippedSchema)
        let post = write("An action on rows", taking: actionSchema, giving: ["200": partly, "204": done])
        let patch = write("An edit of one row", taking: editSchema, giving: ["204": done])
        let item = JSON([
            "parameters": .list(inPath) { $0 }, "get": get, "post": actions.isEmpty ? nil : post,
            "patch": editor == nil ? nil : patch,
        ])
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

    private func write(_ summary: String, taking body: JSON, giving successes: KeyValuePairs<String, JSON>) -> JSON {
        let token = JSON([
            "name": .string("ListKit-Token"), "in": .string("header"), "schema": .type("string"),
            "description": .string("Needed if the answer to GET has this header; send back its value"),
        ])
        return JSON([
            "summary": .string(summary), "parameters": .array(queryParameters + [token]),
            "requestBody": JSON(["required": .bool(true), "content": .content(body)]),
            "responses": responses(successes),
        ])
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
        let inputs = actions.filter { !$0.inputs.isEmpty }.map { action in
            JSON([
                "if": JSON(["properties": JSON(["action": .choice(of: [action.name])])]),
                "then": JSON(["properties": JSON(["inputs": .values(of: action.inputs.map(\.field))])]),
            ])
        }
        return JSON([
            "type": .string("object"), "required": JSON(["action"]),
            "description": .string("Give keys, or give all with the count that the reader saw, less any in except"),
            "properties": JSON([
                "action": .choice(of: actions.map(\.name)), "keys": keys, "all": .type("boolean"), "except": keys,
                "count": .integer(from: 0),
            ]),
            "allOf": inputs.isEmpty ? nil : .array(inputs),
        ])
    }

    private var editSchema: JSON {
        let values = JSON.values(of: (try? editableFields()) ?? [])
        return JSON([
            "type": .string("object"), "required": JSON(["key", "set", "was"]),
            "description": .string("Give the new values in set, and in was what each of those fields had been"),
            "properties": JSON(["key": .type("string"), "set": values, "was": values]),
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
            JSON(["type": .string("array"), "items": .choice(of: keys)]),
            explodes: false)
        let filtered = revealed.filter(\.isFilterable).map { ($0.name, $0) } + fieldsOfOthers.sorted { $0.key < $1.key }
        let filters = filtered.flatMap { name, field in field.parameters(named: name) }
        let levels = revealed.filter(\.isGroupable).flatMap(\.groupLevels).flatMap { level in
            ListGroupOrder.all.map { GroupLevel(level.field, per: level.period, order: $0).text }
        }
        let group = JSON.parameter(
            "group", "Fields to group by, from the top down; count orders a level's groups by their numbers of rows",
            JSON(["type": .string("array"), "items": .choice(of: levels)]),
            explodes: false)
        return [search] + (keys.isEmpty ? [] : [sort]) + (levels.isEmpty ? [] : [group]) + filters
    }
}
