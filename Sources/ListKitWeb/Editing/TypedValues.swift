import ListKit

/// What a client has sent for some fields: as it stood in a form's boxes, or as JSON has the values themselves.
struct TypedValues: Sendable {
    /// By the fields' names. JSON's `null` is `nil`.
    private(set) var texts: [String: String?] = [:]
    private(set) var isFromForm: Bool = false

    /// Reads the pairs that are named such as `set[email]`.
    init(form: [FormPair], named prefix: String = "set") throws(ListRequestError) {
        isFromForm = true
        for pair in form where pair.name.hasPrefix(prefix + "[") && pair.name.hasSuffix("]") {
            texts[String(pair.name.dropFirst(prefix.count + 1).dropLast())] = try pair.requireValue()
        }
    }

    init() {}

    func has(_ field: Field) -> Bool { texts[field.name] != nil }

    func firstName(notIn fields: [Field]) -> String? {
        Set(texts.keys).subtracting(fields.map(\.name)).min()
    }

    /// `old` says how the value's lines end, which a browser does not keep.
    func value(of field: Field, in style: BoxStyle, replacing old: FieldValue?) throws(ListRequestError) -> FieldValue?
    {
        let sent = texts[field.name].flatMap { $0 }
        guard isFromForm, var text = sent else { return try field.value(sentAs: sent, in: style.zone) }
        if !text.hasLineBreak {
            text = try field.number(shownAs: SearchWords.trimmed(text), in: style)
        } else if old?.text.contains("\r\n") != true {
            text = text.replacing("\r\n", with: "\n")
        }
        let isNone = text.isEmpty && (field.isOptional || field.kind != .text)
        return try field.value(sentAs: isNone ? nil : text, in: style.zone)
    }
}

extension TypedValues: Decodable {
    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: JSON.Name.self)
        for name in container.allKeys {
            switch try container.decode(JSON.self, forKey: name) {
            case .null: texts[name.stringValue] = .some(nil)
            case .string(let text): texts[name.stringValue] = text
            case .array, .object:
                throw DecodingError.dataCorruptedError(
                    forKey: name, in: container, debugDescription: "A field takes one value.")
            case let other: texts[name.stringValue] = other.text
            }
        }
    }
}

extension String {
    var hasLineBreak: Bool { utf8.contains { $0 == UInt8(ascii: "\n") || $0 == UInt8(ascii: "\r") } }
}
