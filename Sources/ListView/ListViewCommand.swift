import ListKit
import ListKitTerminal

/// `listview`: reads a folder, a file, a pipe or a command into a `ListService`, then prints it or opens the browser.
@main
enum ListViewCommand {
    static func main() {
        // Safe: `argv` holds `argc` terminated strings for the life of the process.
        let arguments = UnsafeBufferPointer(start: CommandLine.unsafeArgv, count: Int(CommandLine.argc))
            .dropFirst().compactMap { $0.map { Array(UnsafeRawBufferPointer(start: $0, count: strlen($0))) } }
        let options: Options
        do {
            options = try Options(arguments: arguments)
        } catch {
            Messages.write("\(error)\nSee 'listview --help'.")
            ExitStatus.error.exit()
        }
        do {
            try run(options)
        } catch {
            Messages.write("\(error)")
            ExitStatus.error.exit()
        }
    }

    private static func run(_ options: Options) throws -> Never {
        let output = TerminalOutput(fileDescriptor: STDOUT_FILENO, color: options.color)
        guard options.task == .show else {
            try output.write(bytes: Array((options.task == .help ? Help.text : "listview \(Help.version)\n").utf8))
            ExitStatus.success.exit()
        }
        // With nothing to search for, --fuzzy is there to pick, as inside `$(...)`.
        let wantsReader = output.isInteractive || (options.input.isFlat && options.search.isEmpty)
        let browses = (options.picks || (options.format == nil && wantsReader)) && Browser.hasTerminal
        guard browses || !options.picks else { throw Problem("--pick needs a terminal to draw on, and there is none") }
        let listing = try makeListing(options, browses: browses)
        let status =
            browses
            ? try Browser(listing: listing, options: options, output: output).run()
            : try Printer(listing: listing, options: options, output: output).run()
        // Leaving while the list is alive spares freeing its rows one by one.
        withExtendedLifetime(listing) { status.exit() }
    }

    private static func makeListing(_ options: Options, browses: Bool) throws -> any Listing {
        let view = StartingView(options, browses: browses)
        let settings = options.input
        if let command = options.command {
            return StreamListing(.command(command), settings: settings, view: view)
        }
        let isPiped = OpenFile.standardInput.status.map { !$0.isType(S_IFCHR) } ?? false
        if options.path.map({ $0.text == "-" }) ?? isPiped {
            return StreamListing(.standardInput, settings: settings, view: view)
        }
        let path = options.path ?? [.dot]
        let file: OpenFile
        do {
            file = try OpenFile(reading: path)
        } catch let problem as Problem {
            throw problem.at(path.text)
        }
        guard file.status?.isType(S_IFDIR) == true else {
            return StreamListing(.file(file, path: path), settings: settings, view: view)
        }
        guard settings.isFlat else { return FolderListing(path: path, view: view) }
        return StreamListing(.folder(options.path ?? []), settings: settings, view: view)
    }
}
