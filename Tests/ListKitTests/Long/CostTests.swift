import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

#if DEBUG
/// The manual's table of costs, by counting each operation's visits to the storage in a list and in one ten times as long.
@Suite(LongRunning()) struct CostTests {
    /// Sets up a list of so many rows, and returns the operation.
    typealias Setup = @Sendable (Int) throws -> (list: ListService, work: () throws -> Void)

    struct Case: Sendable, CustomTestStringConvertible {
        let testDescription: String
        let setUp: Setup

        init(
            _ name: String, on make: @escaping @Sendable (Int) -> ListService = flat,
            _ work: @escaping @Sendable (ListService, Int) throws -> Void
        ) {
            testDescription = name
            setUp = { count in
                let list = make(count)
                return (list, { try work(list, count / 2) })
            }
        }

        /// How many times the steps grow with ten times the rows. An observer reads the changes.
        func growth() throws -> Double {
            let steps = try [400, 4_000].map { count in
                let (list, work) = try setUp(count)
                let token = list.updates.sink { _ = ($0.changes, $0.previous == nil ? nil : $0.tableChanges) }
                defer { token.cancel() }
                let start = StepCounter.count
                try work()
                return Double(StepCounter.count - start)
            }
            try #require(steps[0] > 0)
            return steps[1] / steps[0]
        }
    }

    @Sendable static func flat(_ count: Int) -> ListService {
        ListService(rows(0..<count), options: ListOptions(selectionMode: .multiple))
    }

    /// Row 0 is the parent of all the others.
    @Sendable static func tree(_ count: Int) -> ListService {
        ListService(rows(0..<count), parentID: { $0.id == 0 ? nil : 0 }, options: ListOptions(startsExpanded: true))
    }

    @Sendable static func sections(_ count: Int) -> ListService {
        ListService(rows(0..<count), sectionedBy: { $0.id % 2 }, options: ListOptions(matcher: .fuzzy))
    }

    static func after(
        _ make: @escaping @Sendable (Int) -> ListService = flat, _ prepare: @escaping @Sendable (ListService) -> Void
    ) -> @Sendable (Int) -> ListService {
        { count in
            let list = make(count)
            prepare(list)
            return list
        }
    }

    static let onceLarge = after { $0.removeItems { $0.id.as(Int.self).map { $0 % 400 > 5 || $0 > 400 } ?? false } }

    static let logarithmic = [
        Case("find by id") { _ = $0.snapshot[id($1)] },
        Case("insert") { $0.insertItems([Row(-1)], at: $1) },
        Case("update") { $0.updateItems([Row($1, "new")]) },
        Case("move") { try $0.moveItem(id($1), to: nil, at: 3) },
        Case("remove") { $0.removeItems([Row($1)]) },
        Case("select and focus") { _ = ($0.send(.focus(id($1))), $0.send(.select())) },
        Case("close and open", on: tree) { list, _ in _ = (list.collapse(id(0)), list.expand(id(0))) },
        Case("update under a sort", on: after { $0.sortByTitle() }) { $0.updateItems([Row($1, "2")]) },
        Case("update under a ranked search", on: after(sections) { $0.search("1") }) { $0.updateItems([Row($1, "1")]) },
        Case("row at an index, and back") { _ = $0.snapshot.rows[$1].index },
        Case("a window") { _ = $0.snapshot.rows[$1..<$1 + 50].map(\.title) },
        Case("a section", on: sections) { _ = $0.snapshot.sections[1].rows.dropFirst($1 / 2).first },
        Case("a second key", on: after { _ = $0.snapshot[key: "Row:1"] }) { _ = $0.snapshot[key: "Row:\($1)"] },
        Case("a section's first and last match", on: after(sections) { $0.search("hit") }) {
            $0.updateItems([Row($1, "hit")])
            $0.updateItems([Row($1, "miss")])
        },
        Case(
            "removing the last match, which has the focus",
            on: after {
                $0.updateItems([Row(1, "hit"), Row(2, "hit")])
                $0.search("hit")
                $0.send(.focus(id(2)))
            }
        ) { list, _ in list.removeItems([Row(2)]) },
        Case("searching a list that was once large", on: onceLarge) { list, _ in list.filter { $0.title == "1" } },
        Case("replacing the rows of one", on: onceLarge) { list, _ in list.setItems(rows((0..<9).reversed())) },
    ]

    static let linear = [
        Case("build") { _ = ListService(rows(0..<$1)) },
        Case("setItems") { $0.setItems(rows((0..<$1 * 3).reversed())) },
        Case("filter") { list, _ in list.filter { $0.title.hasSuffix("1") } },
        Case("ranked search", on: sections) { list, _ in list.search("1") },
        Case("sort") { list, _ in list.sortByTitle(descending: true) },
        Case("close all and open all", on: tree) { list, _ in _ = (list.collapseAll(), list.expandAll()) },
        Case("save and restore", on: after { $0.selectAll() }) { list, _ in list.restore(list.snapshot.viewState) },
        Case("remove a subtree", on: tree) { list, _ in list.removeItems([Row(0)]) },
        Case("drill in", on: tree) { list, _ in list.enter(id(0)) },
        Case("a key for each tenth row, in a batch") { list, middle in
            list.batch { batch in
                for number in stride(from: 0, to: middle, by: 10) { _ = batch.snapshot[key: "Row:\(number)"] }
            }
        },
    ]

    @Test(arguments: logarithmic) func anOperationOnOneRowHardlyGrowsWithTheList(operation: Case) throws {
        #expect(try operation.growth() < 2.5)
    }

    @Test(arguments: linear) func anOperationOnAllRowsGrowsNoFasterThanTheList(operation: Case) throws {
        #expect(try operation.growth() < 14)
    }

    @Test func endingASortOrASearchVisitsNoRow() {
        for count in [400, 4_000] {
            let list = Self.flat(count)
            list.sortByTitle()
            list.search("1")
            let start = StepCounter.count
            list.search("")
            list.clearSort()
            #expect(StepCounter.count - start < 20)
        }
    }
}
#endif
