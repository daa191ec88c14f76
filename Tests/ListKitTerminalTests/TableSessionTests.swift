import Foundation
import ListKit
import ListKitTesting
import Testing

@testable import ListKitTerminal

@Suite struct TableSessionTests {
    func session(_ list: ListService, columns: Int = 70, _ configure: (inout ListSession) -> Void = { _ in })
        -> Rehearsal
    {
        Rehearsal(list, columns: columns, rows: 9) {
            $0.renderer = ListTextRenderer(Report.schema)
            configure(&$0)
        }
    }

    func ids(_ list: ListService) async -> [Int] {
        await list.settled()
        return list.of(Report.self).visible.map(\.id)
    }

    @Test(arguments: [false, true]) func theSearchBoxTakesFiltersAndKeepsTheHosts(isPaged: Bool) async {
        let options = ListOptions(loading: ListLoadPolicy(debounce: .zero))
        let list =
            isPaged
            ? ListService(source: Report.pages(through: 2), options: options)
            : ListService((1...2).map(Report.numbered))
        await list.load(Report.schema.all.filter(\.state, in: [.open]))
        var run = session(list)
        run.send(.key("/"), .paste("state:closed crash"))
        #expect(await ids(list) == [2])
        run.send(.paste(" votes>"))
        #expect(await ids(list) == [2])
        #expect(run.screen.last?.contains("The filter on “votes” needs") == true)
        run.send(.paste("2"))
        #expect(await ids(list) == [])
        #expect(run.body[0].contains("Votes") && run.body[1] == "No matches")
        run.press(.enter)
        #expect(run.screen.last?.hasPrefix("/state:closed crash votes>2 ") == true)
        run.press(.escape)
        #expect(await ids(list) == [1])
        #expect(run.screen.last?.hasPrefix("state:open  1/1") == true)
    }

    @Test func sortingKeepsTheRowThatTheReaderHasChosen() {
        let list = ListService((1...4).map(Report.numbered))
        var run = session(list)
        run.press("S")
        #expect(list.snapshot.focusedIndex == 0)
        run.press(.down, "S")
        #expect(list.focusedID == ListID(Report.self, 3))
    }

    @Test func aWideTableScrollsBesideItsFirstColumn() {
        let rows = [Report(id: 1, title: "Unbreakable-name")]
        var run = session(ListService(rows), columns: 26)
        #expect(run.body[0] == "  ID  Title")
        #expect(run.screen.last?.contains("2 of 4 columns ›") == true)
        run.press(.right)
        #expect(run.body == ["  ID  State  Votes", ">  1  open       0"])
        run.press(.right, .right)
        run.press(.left)
        #expect(run.body[0] == "  ID  Title")
        run.press("s", "s", "s")
        #expect(run.body[0] == "  ID  State ↑  Votes")
    }

    @Test func aFormatAndAStyleLeaveAColumnSortableAndPriorityKeepsIt() {
        var table = ListTextRenderer(Report.schema)
        table[column: "votes"].format { (issue: Report) in StyledText(String(repeating: "*", count: issue.votes)) }
        table[column: "votes"].style { (_: Report) in .bold }
        table[column: "votes"].priority = 1
        let list = ListService([Report(id: 1, votes: 3), Report(id: 2, votes: 1)])
        #expect(list.text(table, width: 17) == "ID  Title  Votes\n 1  Crash    ***\n 2  Crash      *")
        #expect(table.render(list.snapshot).lines[1] == " 1  Crash  open     \("***", .bold)")
        var run = session(list) { [table] in $0.renderer = table }
        run.press("s", "s", "s", "s")
        #expect(list.of(Report.self).visible.map(\.id) == [2, 1])
    }

    @Test func proseGoesFirstThenDigitsThenNames() {
        struct Job: Identifiable {
            let id = "worker-0123456789"
            let note = "a long remark of many words"
            let share = 100.0 / 3
        }
        let table = ListTextRenderer(
            ListSchema<Job>([.field("id", \.id), .field("note", \.note), .field("share", \.share)]))
        let lines = [52, 40, 30].map { ListService([Job()]).text(table, width: $0).split(separator: "\n")[1] }
        #expect(
            lines
                == [
                    "worker-0123456789  a long remar…  33.333333333333336", "worker-0123456789  a long remark…  33.33",
                    "worker-012…  a long re…  33.33",
                ].map { $0[...] })
    }

    @Test func aHandlerAsksForTextAndPicksFromAnotherList() async {
        let answers = Locked([String?]())
        var run = session(ListService([Report(id: 1)])) {
            $0.on("e", "edit") { control in
                let title = await control.ask("Title:", text: "pot")
                let owner = await control.pick(from: ListService(values: ["ada", "kim"]), title: "Owner")
                answers.withLock { $0 += [title, owner.first?.title] }
                control.show("Done")
            }
        }
        run.press("e", .home, "t", "e", "a", .enter, "k", .enter)
        await run.wait(for: "Done")
        run.press("e", .escape)
        await run.wait(for: "kim")
        run.press(.escape)
        await run.wait(for: "Done")
        #expect(answers.withLock { $0 } == ["teapot", "kim", nil, nil] && run.driver.outcome == nil)

        run.press("e", .enter)
        await run.wait(for: "kim")
        run.press(.control("c"))
        #expect(run.driver.outcome?.reason == .cancelled)
    }

    @Test func aPollShowsNoSpinnerButTheReadersRefreshDoes() async {
        let clock = ManualClock()
        let source = ListSource.all {
            try await clock.sleep(for: .seconds(1))
            return [Report.numbered(1)]
        }
        let list = ListService(source: source.polling(every: .seconds(2)), options: ListOptions(clock: clock))
        list.send(.refresh())
        await clock.advance(by: .milliseconds(2_900))
        #expect(list.snapshot.loading.isLoading && !list.snapshot.loading.showsProgress)
        list.send(.refresh())
        await clock.advance(by: .milliseconds(900))
        #expect(list.snapshot.loading.showsProgress)
    }

    @Test func aPollKeepsThePlaceAndOutlivesAFailure() async {
        let (clock, rows) = (ManualClock(), Locked<[Int]?>([1, 2, 3]))
        let source = ListSource.all {
            guard let ids = rows.withLock({ $0 }) else { throw ListFailure(message: "offline") }
            return ids.map(Report.numbered)
        }
        let list = ListService(source: source.polling(every: .seconds(2)), options: ListOptions(clock: clock))
        await list.refresh()
        var run = session(list)
        run.press(.down, .space)
        rows.withLock { $0 = nil }
        await clock.advance(by: .seconds(2))
        #expect(run.body.last?.hasPrefix("Error: offline") == true && run.body.count == 5)
        rows.withLock { $0 = [4, 3, 2] }
        await clock.advance(by: .seconds(2))
        #expect(await ids(list) == [4, 3, 2] && run.body.count == 4)
        #expect(list.focusedID == ListID(Report.self, 2) && list.of(Report.self).selected.map(\.id) == [2])
    }
}
