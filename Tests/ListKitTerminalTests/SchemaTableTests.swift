import Foundation
import ListKit
import Testing

@testable import ListKitTerminal

private struct Bug: ListItem {
    let id: Int
    let title: String
    var owner: String?
    var votes: Double = 0
    var parent: Int?
}

private let schema = ListSchema<Bug>([
    .field("id", \.id), .field("title", \.title), .field("owner", \.owner, [.unsorted]),
    .field("votes", \.votes, text: { "\($0)!" }), .field("parent", \.parent, [.hidden]),
])
private let bugs = [
    Bug(id: 1, title: "=b", owner: "core", votes: 2), Bug(id: 20, title: "a\t\"\\\n\u{1B}", votes: .nan, parent: 1),
]

@Suite struct SchemaTableTests {
    private func run(
        _ service: ListService, _ format: ListFormat = .automatic, sort: String? = nil,
        renderer: ListTextRenderer = ListTextRenderer(schema)
    ) async throws -> [String] {
        var status: Int32 = -1
        var rows = ""
        let messages = try await captured { messages in
            rows = try await captured {
                status = await renderer.printAll(service, as: format, sortedBy: sort, on: $0, messages: messages)
            }
        }
        return [rows, messages, "\(status)"]
    }

    private func pages(failingAt last: Int = .max, options: ListOptions = ListOptions()) -> ListService {
        ListService(
            source: .pages { (request: PageRequest<Int>) in
                let id = request.cursor ?? 1
                guard id != last else { throw ListFailure(message: "offline") }
                return ListPage([Bug(id: id, title: "t")], next: id < 3 ? id + 1 : nil, previous: id > 1 ? id - 1 : nil)
            }, options: options)
    }

    @Test(arguments: [
        (ListFormat.automatic, "1\t=b\tcore\t2.0\n20\ta\\t\"\\\\\\n\\u{1b}\t\t\n"),
        (.csv, "\"ID\",Title,Owner,Votes\r\n1,\"'=b\",core,2.0\r\n20,\"a\t\"\"\\\n\u{1B}\",,\r\n"),
        (
            .json,
            #"[\#n{"id":1,"title":"=b","owner":"core","votes":2.0},\#n{"id":20,"title":"a\u0009\"\\\n\u001b","owner":null,"votes":null}\#n]\#n"#
        ),
    ])
    func eachFormatKeepsTextAsText(format: ListFormat, expected: String) async throws {
        #expect(try await run(ListService(bugs), format) == [expected, "", "0"])
    }

    @Test func everyPageIsLoadedAndThenSorted() async throws {
        #expect(
            try await run(pages(), .text, sort: "-id")[0].split(separator: "\n").map { $0.prefix(4) } == [
                "ID ↓", "   3", "   2", "   1",
            ])
        let collection = ListCollection(bugs, schema: schema, pageSize: 1)
        #expect(try await run(ListService(source: collection.source), sort: "title")[0].hasPrefix("1\t"))
        #expect(
            try await run(ListService(source: collection.source), sort: "-title")[0].hasSuffix("2.0\n"))
    }

    @Test func aFailureGoesToTheMessagesAndTheStatus() async throws {
        #expect(try await run(pages(failingAt: 1), .json) == ["", "Error: offline\n", "1"])
        #expect(try await run(pages(failingAt: 2)) == ["1\tt\t\t0.0\n", "Error: offline\n", "1"])
        #expect(try await run(pages(failingAt: 2), renderer: ListTextRenderer()) == ["t\n", "Error: offline\n", "1"])
        let limited = pages(options: ListOptions(loading: ListLoadPolicy(rowLimit: 1)))
        #expect(try await run(limited).suffix(2) == ["Error: Not all the rows have loaded\n", "1"])
        let roomier = pages(options: ListOptions(loading: ListLoadPolicy(rowLimit: 2)))
        #expect(try await run(roomier, renderer: ListTextRenderer()) == ["t\nt\nt\n", "", "0"])
        let refused = try await run(pages(), sort: "parent")
        #expect(refused[0] == "" && refused[1].contains("Use one of: id, title, votes") && refused[2] == "2")
        #expect(try await run(ListService(), .json) == ["[]\n", "", "0"])
        #expect(try await run(ListService(), .text) == ["", "", "0"])
    }

    @Test func progressOnATerminalStaysOutOfThePipe() async throws {
        let terminal = try PseudoTerminal()
        let messages = terminal.output(["TERM": "xterm"])
        let rows = try await captured { _ = await ListTextRenderer().printAll(pages(), on: $0, messages: messages) }
        try #require(rows == "t\nt\nt\n")
        await terminal.expect { _ in !terminal.received.isEmpty }
    }

    @Test func aFailureBeneathARowGoesToTheMessagesAndTheStatus() async throws {
        let replies = Replies()
        let service = ListService(source: replies.source)
        replies.give(["docs/"])
        await service.refresh()
        replies.fail("offline")
        service.expandAll()
        let result = try await run(service, renderer: ListTextRenderer())
        #expect(!result[0].contains("offline") && result.suffix(2) == ["Error: docs/: offline\n", "1"])
    }

    @Test func columnsOfPropertiesGiveTheirValues() async throws {
        let renderer = ListTextRenderer(columns: [
            ListColumn("T"), ListColumn("Up", \Bug.parent), ListColumn("No", \Bug.id),
        ])
        #expect(
            try await run(ListService(bugs.prefix(1)), .json, renderer: renderer)[0]
                == "[\n{\"T\":\"=b\",\"Up\":null,\"No\":1}\n]\n")
        let small = ListService([Bug(id: 1, title: "a", votes: -0.00001)])
        let votes = ListTextRenderer(columns: [ListColumn("V", \Bug.votes)])
        #expect(try await run(small, .json, renderer: votes)[0] == "[\n{\"V\":-1e-05}\n]\n")
    }

    @Test func aKeyOrAClickSortsAndMarksItsColumn() {
        var session = Rehearsal(
            ListService([Bug(id: 1, title: "b", votes: 1), Bug(id: 2, title: "a", votes: 3)]), columns: 40
        ) {
            $0.renderer = ListTextRenderer(schema)
        }
        session.press("s", "s")
        #expect(
            session.body == [
                "  ID  Title ↑  Owner  Votes", ">  2  a                3.0!", "   1  b                1.0!",
            ])
        session.press("S")
        #expect(session.body[0].contains("Title ↓") && session.body[1].hasPrefix(">  1"))
        session.send(.click(row: 0, column: 16))
        #expect(session.body[0].contains("Title ↓"))
        session.send(.click(row: 0, column: 24))
        session.send(.click(row: 0, column: 24))
        #expect(session.body[0].hasSuffix("Votes ↓") && session.body[1].hasPrefix(">  2"))
    }

    @Test func aSearchLooksInTheSearchedFieldsAndASortInAllThePages() async throws {
        let searched = ListSchema<Bug>([.field("id", \.id), .field("owner", \.owner, [.searched])], sort: "-id")
        let rows = (1...300).map { Bug(id: $0, title: "t", owner: $0 % 140 == 0 ? "Zoë Core" : "web") }
        let pages = ListSource.offsets(pageSize: 3) { Array(rows.dropFirst($0.offset).prefix($0.limit)) }
        let options = ListOptions(loading: ListLoadPolicy(debounce: .zero))
        for list in [ListService(rows), ListService(source: pages, options: options)] {
            var session = Rehearsal(list, columns: 40) { $0.renderer = ListTextRenderer(searched) }
            await list.settled()
            #expect(list.snapshot.rows.first?.id == ListID(Bug.self, 300))
            session.press("S", "/")
            session.send(.paste("core zoe"))
            await list.settled()
            #expect(list.of(Bug.self).visible.map(\.id) == [140, 280])
        }
        #expect(try await run(ListService(source: pages), renderer: ListTextRenderer(searched))[0].hasPrefix("300\t"))
    }

    @Test func rankedRowsHaveNoSortMark() {
        let service = ListService(bugs, options: ListOptions(matcher: .fuzzy))
        #expect(service.sort(by: "-id", of: schema.erased) == nil)
        let marked = ["", "b"].map {
            service.search($0)
            return service.text(ListTextRenderer(schema)).contains("↓")
        }
        #expect(marked == [true, false])
    }

    @Test func guidesGoWhereTheHostSaysAndNoNumberIsCut() {
        let rows = [Bug(id: 1, title: "top level row"), Bug(id: 123_456_789, title: "child", owner: "core", parent: 1)]
        let tree = ListService(rows, parentID: \.parent, options: ListOptions(startsExpanded: true))
        var renderer = ListTextRenderer(schema)
        renderer.guideColumn = 1
        #expect(
            tree.text(renderer, width: 30) == """
                       ID    Title       Owner
                        1  ▾ top level…
                123456789  └── child     core
                """)
        for width in 0..<50 {
            let lines = tree.text(renderer, width: width).split(separator: "\n")
            #expect(
                lines.allSatisfy { $0.count <= width && ($0.contains("123456789") || !$0.contains("12")) }, "\(width)")
        }
        #expect(tree.text(renderer, width: .min) == tree.text(renderer, width: -1))
        #expect(tree.text(width: .min) == tree.text(width: 0))
    }
}
