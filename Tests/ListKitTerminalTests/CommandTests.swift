import Foundation
import ListKit
import Testing

@testable import ListKitTerminal

@Suite struct CommandTests {
    let requests = Locked([Int]())

    func run(_ line: String, on service: ListService? = nil) async throws -> String {
        let list = service ?? ListService(source: Report.pages(through: 6, noting: requests))
        let arguments = ["bin/issues"] + line.split(separator: " ").map { String($0.replacing("␣", with: " ")) }
        var (status, rows) = (Int32(-1), "")
        let messages = try await captured { messages in
            rows = try await captured {
                status = await ListTextRenderer(Report.schema).runCommand(
                    list, arguments: arguments, on: $0, messages: messages)
            }
        }
        return status == 0 ? rows + messages : "\(status) \(rows)\(messages)"
    }

    @Test(arguments: [
        ("--fields id --limit 3", "1\n2\n3\n"), ("--fields=id --limit=0", ""),
        ("--filter state:open crash --fields ID,votes --sort -Votes", "1\t1\n5\t0\n"),
        (
            "-state:open votes>1 --fields title,parent --jsonl",
            String(repeating: #"{"title":"Crash","parent":null}"# + "\n", count: 2)
        ),
        ("--sort votes --limit 1 --fields id --json", "[\n{\"id\":5}\n]\n"),
        ("--group state --csv", "State,Count\r\nopen,3\r\nclosed,3\r\n"), ("nothing --csv --fields id", "\"ID\"\r\n"),
    ])
    func flagsPrint(line: String, rows: String) async throws {
        #expect(try await run(line) == rows)
    }

    @Test(arguments: [
        ("--colour", "no option --colour"), ("--limit", "needs a value"), ("--limit x", "whole number"),
        ("--json=1", "takes no value"), ("--fields nope state:open", "Use one of: id, title, state, votes, parent"),
        ("state:opne", "one of open, closed"), ("--sort nope", "cannot be sorted by"),
    ])
    func aMistakeIsExplainedAndCostsNoRequest(line: String, message: String) async throws {
        let said = try await run(line)
        #expect(said.hasPrefix("2 Error: ") && said.contains(message))
        #expect(requests.withLock { $0 } == [])
    }

    @Test func helpNamesTheCommandAndItsFields() async throws {
        let help = try await run("--help")
        #expect(
            help.hasPrefix("Usage: issues ")
                && help.hasSuffix("Fields: id, title, state (open|closed), votes, parent\n"))
    }

    @Test func aFilterAddsToTheHostsOwn() async throws {
        let list = ListService((1...6).map(Report.numbered))
        await list.load(Report.schema.all.filter(\.state, in: [.open]))
        #expect(try await run("votes>0 --fields id", on: list) == "1\n3\n")
    }

    @Test func anArgumentWithSpacesIsOneFilterOrPhrase() async throws {
        func ids(_ line: String) async throws -> String {
            var reports = (1...2).map(Report.numbered)
            (reports[0].title, reports[1].title) = ("Slow start", "Start is slow")
            return try await run(line + " --fields id", on: ListService(reports))
        }
        #expect(try await ids("title:Slow␣start") == "1\n")
        #expect(try await ids("-title:Slow␣start") == "2\n")
        #expect(try await ids("slow␣start") == "1\n")
        #expect(try await ids("id␣>␣1") == "2\n")
        #expect(try await ids("title~slow␣id>1") == "2\n")
        #expect(try await ids("--filter slow␣start") == "1\n2\n")
    }

    @Test(arguments: [1, 2]) func aTotalUnderOnlySomeRowsSaysSo(limit: Int) async throws {
        let schema = ListSchema<Report>([.field("id", \.id), .field("votes", \.votes, [.summed])])
        let list = ListService((1...2).map(Report.numbered))
        await list.load(schema.all)
        let said = try await captured { messages in
            _ = try await captured {
                _ = await ListTextRenderer(schema).printAll(list, as: .text, limit: limit, on: $0, messages: messages)
            }
        }
        #expect(said == (limit == 1 ? "The total is of all the rows, and not just the first 1.\n" : ""))
    }

    @Test func readingStopsAtTheLimit() async throws {
        _ = try await run("--limit 3")
        #expect(requests.withLock { $0 } == [1, 3])
    }

    @Test func readingStopsWhenThePipeCloses() async {
        await #expect(processExitsWith: .success) {
            signal(SIGPIPE, SIG_IGN)
            let (pipe, requests) = (Pipe(), Locked([Int]()))
            try pipe.fileHandleForReading.close()
            _ = await ListTextRenderer(Report.schema).printAll(
                ListService(source: Report.pages(through: 6, noting: requests)),
                on: TerminalOutput(fileDescriptor: pipe.fileHandleForWriting.fileDescriptor))
            try pipe.fileHandleForWriting.close()
            #expect(requests.withLock { $0 } == [1])
        }
    }

    @Test(arguments: [ListTextRenderer(), ListTextRenderer(Report.schema)])
    func eachPageIsPrintedBeforeTheNextIsAskedFor(renderer: ListTextRenderer) async throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        try Data().write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }
        let handle = try FileHandle(forWritingTo: file)
        let source = ListSource.pages { [requests] (request: PageRequest<Int>) in
            let printed = try Data(contentsOf: file).count { $0 == 10 }
            requests.withLock { $0.append(printed) }
            let id = request.cursor ?? 1
            return ListPage([Report(id: id)], next: id < 3 ? id + 1 : nil)
        }
        _ = await renderer.printAll(
            ListService(source: source), on: TerminalOutput(fileDescriptor: handle.fileDescriptor))
        try handle.close()
        #expect(requests.withLock { $0 } == [0, 1, 2])
    }

    @Test func aTreeGivesItsChildrenInOrderAndLoadsNoMoreThanItNeeds() async throws {
        let source = ListSource.pages { [requests] (request: PageRequest<Int>) in
            let id = (request.parent?.as(Report.self)?.id ?? 0) * 10 + (request.cursor ?? 1)
            requests.withLock { $0.append(id) }
            return ListPage([Report(id: id)], next: request.cursor == nil ? 2 : nil)
        }
        .withChildren { (issue: Report) in issue.id < 10 }
        #expect(try await run("--fields id --limit 2", on: ListService(source: source)) == "1\n11\n")
        #expect(requests.withLock { $0 } == [1, 11])
        #expect(try await run("--fields id", on: ListService(source: source)) == "1\n11\n12\n2\n21\n22\n")
    }

    @Test func aParentThatFailsTheFilterIsNoRecord() async throws {
        let rows = [Report(id: 1, state: .closed), Report(id: 2, parent: 1), Report(id: 3, parent: 2)]
        #expect(try await run("state:open --fields id", on: ListService(rows, parentID: \.parent)) == "2\n3\n")
    }

    @Test func aMatchAfterManyHiddenPagesIsPrinted() async throws {
        let list = ListService(source: Report.pages(through: 120))
        list.filter(Report.self) { $0.id == 111 }
        #expect(try await run("--fields id", on: list) == "111\n")
    }
}
