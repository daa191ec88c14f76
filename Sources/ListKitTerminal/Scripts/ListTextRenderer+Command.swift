import ListKit

extension ListTextRenderer {
    /// Runs a whole list command: it reads the usual flags, and prints the rows or the help.
    ///
    /// The flags are `--filter`, `--sort`, `--group`, `--fields`, `--limit`, `--json`, `--jsonl`, `--csv` and `--help`.
    /// Each other argument is one filter or phrase. They add to the list's query, and replace a filter of its own with
    /// the same field and operator.
    ///
    /// - Parameters:
    ///   - service: The list.
    ///   - arguments: The command's name, and then what it was given.
    ///   - summary: What the help says that the command does.
    ///   - output: Where the rows and the help go.
    ///   - messages: Where all else goes.
    /// - Returns: The status to exit with, as for ``printAll(_:as:sortedBy:fields:limit:on:messages:)``.
    public func runCommand(
        _ service: ListService, arguments: [String] = CommandLine.arguments, summary: String = "",
        on output: TerminalOutput = .standardOutput, messages: TerminalOutput = .standardError
    ) async -> Int32 {
        let flags: CommandFlags
        do throws(ListError) {
            flags = try CommandFlags(arguments.dropFirst())
            guard !flags.wantsHelp else {
                let name = arguments.first?.split(separator: "/").last ?? "list"
                let help = CommandFlags.help(for: String(name), summary: summary, columns: columnsOnOffer)
                return (try? output.write(bytes: Array(help.utf8))) == nil ? 1 : 0
            }
            // A mistake should cost no request.
            _ = try flags.fields.map(columns(named:))
            try await ask(service, as: flags)
        } catch {
            return report(error.description, to: messages, status: 2)
        }
        return await printAll(
            service, as: flags.format, sortedBy: flags.narrows ? nil : flags.sort, fields: flags.fields,
            limit: flags.limit,
            on: output, messages: messages)
    }

    private func ask(_ service: ListService, as flags: CommandFlags) async throws(ListError) {
        guard flags.narrows else { return }
        guard let schema else { throw ListError(.invalidQuery, "This list has no fields to filter or group by") }
        var terms = service.terms(ofTable: schema)
        let words = try terms.add(
            typed: flags.filter.joined(separator: " "), sort: flags.sort ?? "", group: flags.group)
        await service.load(terms, text: [service.snapshot.query, words].filter { !$0.isEmpty }.joined(separator: " "))
    }
}
