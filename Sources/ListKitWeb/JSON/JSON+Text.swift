extension JSON {
    /// The value on one line, safe to put in an event stream, a `<script>` element or a terminal.
    var text: String {
        var output = ""
        write(to: &output)
        return output
    }

    func write(to output: inout String) {
        switch self {
        case .null: output += "null"
        case .bool(let flag): output += flag ? "true" : "false"
        case .integer(let whole): output += whole.description
        case .unsigned(let whole): output += whole.description
        case .number(let number): output += number.description
        case .decimal(let decimal): output += decimal.description
        case .string(let text): JSON.write(text, to: &output)
        case .array(let elements): JSON.write(elements, to: &output)
        case .object(let members):
            output += "{"
            for (index, member) in members.enumerated() {
                if index > 0 { output += "," }
                JSON.write(member.name, to: &output)
                output += ":"
                member.value.write(to: &output)
            }
            output += "}"
        }
    }

    /// Writes an array. A lazy sequence is never held whole.
    static func write(_ elements: some Sequence<JSON>, to output: inout String) {
        output += "["
        for (index, element) in elements.enumerated() {
            if index > 0 { output += "," }
            element.write(to: &output)
        }
        output += "]"
    }

    private static func write(_ text: String, to output: inout String) {
        output += "\""
        output.append(text) { scalar in
            switch scalar {
            case "\"": "\\\""
            case "\\": "\\\\"
            case "\n": "\\n"
            case "<": "\\u003c"
            default: scalar.isControlling ? "\\u" + scalar.hexDigits : nil
            }
        }
        output += "\""
    }
}
