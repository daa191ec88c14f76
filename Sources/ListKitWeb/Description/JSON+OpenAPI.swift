import ListKit

// The parts of an OpenAPI document.
extension JSON {
    static let screenReference: JSON = JSON(["$ref": .string("#/components/schemas/screen")])

    static func type(_ name: String) -> JSON { JSON(["type": .string(name)]) }

    static func integer(from minimum: Int, through maximum: Int? = nil) -> JSON {
        JSON(["type": .string("integer"), "minimum": JSON(minimum), "maximum": maximum.map(JSON.init)])
    }

    static func choice(of names: [String]) -> JSON { JSON(["type": .string("string"), "enum": JSON(names)]) }

    /// An object that may have a value for each of these fields.
    static func values(of fields: [Field]) -> JSON {
        let members = fields.map { JSON.Member(name: $0.name, value: $0.schema(inRow: true)) }
        return JSON(["type": .string("object"), "properties": .object(members), "additionalProperties": .bool(false)])
    }

    static func content(_ schema: JSON) -> JSON { JSON(["application/json": JSON(["schema": schema])]) }

    static func screen(_ description: String, _ schema: JSON) -> JSON {
        JSON(["description": .string(description), "content": .content(schema)])
    }

    static func parameter(_ name: String, _ description: String, _ schema: JSON, explodes: Bool? = nil)
        -> JSON
    {
        JSON([
            "name": .string(name), "in": .string("query"), "description": .string(description), "schema": schema,
            "explode": explodes.map(JSON.bool),
        ])
    }
}
