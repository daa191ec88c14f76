import ListKit
import Testing

@testable import ListKitTerminal

private struct Bill: Identifiable, Sendable {
    let id: Int
    var town: String
    var isPaid = false
    var cents: Int
    var parent: Int?
}

private let schema = ListSchema<Bill>([
    .field("id", \.id), .field("town", \.town), .field("paid", \.isPaid), .field("cents", \.cents, [.summed]),
])
private let bills = [
    Bill(id: 1, town: "Oslo", cents: 5), Bill(id: 2, town: "Oslo", isPaid: true, cents: 70, parent: 1),
    Bill(id: 3, town: "Lima", cents: 99_999),
]

@Suite struct TotalsTableTests {
    private let renderer = ListTextRenderer(schema, look: .ascii)

    private func grouped(_ query: ListQuery<Bill>, hasSource: Bool = true) async -> ListService {
        let list = hasSource ? ListService(source: ListCollection(bills, schema: schema).source) : ListService(bills)
        await list.load(query)
        return list
    }

    @Test(arguments: [true, false]) func groupsHaveSubtotalsAboveALineOfTotals(hasSource: Bool) async {
        let list = await grouped(schema.all.grouped(by: \.town), hasSource: hasSource)
        list.expand(list.snapshot.rows[1].id)
        await list.settled()
        #expect(
            renderer.render(list.snapshot).description == """
                   ID  Town  Paid   Cents
                + Lima (1)          99999
                - Oslo (2)             75
                |-- 1  Oslo  No         5
                `-- 2  Oslo  Yes       70
                  Total            100074
                """)
    }

    @Test func aParentShowsTheSumOfAllBeneathIt() {
        let tree = ListService(bills, parentID: \.parent)
        #expect(
            renderer.render(tree.snapshot).description.split(separator: "\n").map { $0.suffix(6) } == [
                " Cents", "    75", " 99999", "100074",
            ])
    }

    @Test func theTotalsStayOnAShortScreenAndAreNeverCut() async {
        let list = await grouped(schema.all)
        for width in 1...30 {
            var window = ScrollWindow()
            let frame = ScreenLayout(
                renderer, in: RenderContext(list.snapshot, width: width), height: 3, scrollWindow: &window)
            let last = frame.lines.last?.description ?? ""
            #expect(frame.lines.count <= 3 && frame.lines.allSatisfy { $0.width <= width })
            #expect(frame.lines[0].description.contains("Cents") ? last.hasSuffix(" 100074") : !last.contains("100"))
        }
    }

    @Test(arguments: [true, false]) func aScriptGetsTheInnermostGroups(hasSource: Bool) async throws {
        let list = await grouped(schema.all.grouped(by: \.town).thenGrouped(by: \.isPaid), hasSource: hasSource)
        let csv = try await captured { _ = await renderer.printAll(list, as: .csv, on: $0) }
        #expect(csv == "Town,Paid,Count,Cents\r\nLima,false,1,99999\r\nOslo,false,1,5\r\nOslo,true,1,70\r\n")
        list.enter(list.snapshot.rows[1].id)
        let rows = try await captured { _ = await renderer.printAll(list, as: .tsv, on: $0) }
        #expect(rows == "3\tLima\tfalse\t99999\n")
    }
}
