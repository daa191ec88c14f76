extension Options {
    /// Reads the arguments that follow the program's name. A value follows its option, or is joined to it by `=`.
    init(arguments: [[UInt8]]) throws {
        self.init()
        var rest = arguments[...]
        var acceptsOptions = true
        while task == .show, let argument = rest.popFirst() {
            if !acceptsOptions || argument.count < 2 || argument[0] != UInt8(ascii: "-") {
                try setPath(argument)
            } else if argument.elementsEqual("--".utf8) {
                acceptsOptions = false
            } else {
                try readOption(argument, rest: &rest)
            }
        }
        if task == .show { try reconcile() }
    }

    private mutating func setPath(_ argument: [UInt8]) throws {
        if let path {
            throw Problem("only one PATH can be shown, but got '\(path.text)' and '\(argument.text)'")
        }
        guard !argument.isEmpty else { throw Problem("PATH cannot be empty") }
        path = argument
    }

    private mutating func readOption(_ argument: [UInt8], rest: inout ArraySlice<[UInt8]>) throws {
        let equals = argument.firstIndex(of: UInt8(ascii: "="))
        let name = argument[..<(equals ?? argument.count)].text
        guard let option = Option.all.first(where: { $0.name == (name == "-h" ? "--help" : name) }) else {
            throw Problem("unknown option '\(name)'\(Suggestion.phrase(for: name, among: Option.all.map(\.name)))")
        }
        var value = equals.map { Array(argument[($0 + 1)...]) }
        if let placeholder = option.value, !option.isValueOptional {
            value = value ?? rest.popFirst()
            guard value != nil else { throw Problem("\(name) needs a value: \(placeholder)") }
        } else if value != nil, option.value == nil {
            throw Problem("\(name) takes no value")
        }
        do {
            try option.apply(&self, value ?? [])
        } catch {
            throw Problem("\(name) \(error)")
        }
    }

    /// Refuses options that contradict each other, and fills in those that another implies.
    private mutating func reconcile() throws {
        if let path, command != nil {
            throw Problem("rows come from --exec or from PATH ('\(path.text)'), not both")
        }
        if let format, format != .plain {
            if picks { throw Problem("--pick prints what was read, so it cannot be used with --format \(format)") }
            if endsWithNUL { throw Problem("--print0 needs --format plain or --pick, not --format \(format)") }
            if printsOnlyMatches { throw Problem("--matches-only needs --format plain, not --format \(format)") }
        }
        if input.root != nil, let from = input.format, from != .json, from != .data {
            throw Problem("--root is a place in JSON, so it cannot be used with --from \(from)")
        }
        if !picks, endsWithNUL || printsOnlyMatches { format = .plain }
        input.wantsRecords = table != TableOptions() || input.keys != RecordKeys() || format?.isOfRecords == true
        input.isGrouped = !table.group.isEmpty
    }
}
