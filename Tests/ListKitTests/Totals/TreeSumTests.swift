import ListKitTesting
import TestSupport
import Testing

@testable import ListKit

@Suite(LongRunning()) struct TreeSumTests {
    let files = [
        Sale(id: 1, cents: 1), Sale(id: 2, cents: 10, parent: 1), Sale(id: 3, name: "b", cents: 20, parent: 1),
        Sale(id: 4, cents: 25), Sale(id: 5, cents: 2, parent: 3),
    ]

    @Test func siblingsGoByTheirSumsAndMoveWhenARowBeneathGoes() async {
        let tree = ListService(files, parentID: \.parent, options: ListOptions(startsExpanded: true))
        await tree.load(Sale.schema.all.sorted(by: \.cents, descending: true))
        #expect(tree.snapshot.rows.sums == ["1 33", ".3 22", "..5 2", ".2 10", "4 25"])
        tree.removeItems(ids: [ListID(Sale.self, 2)])
        #expect(tree.snapshot.rows.sums == ["4 25", "1 23", ".3 22", "..5 2"])
        #expect(tree.snapshot.sum(of: \Sale.cents) == 48)
    }

    @Test func aSelectionsSumIsOfTheSelectedRowsAlone() async {
        let tree = ListService(files, parentID: \.parent, options: ListOptions(selectionMode: .multiple))
        await tree.load(Sale.schema.all.filter(\.cents, in: ...20))
        tree.selectAllMatching()
        tree.deselect(ListID(Sale.self, 2))
        #expect(tree.snapshot.selectionSummary(of: \Sale.cents)?.sum == 23)
    }

    @Test func aLazyParentHasNoSumUntilAllBeneathItHasLoaded() async {
        let source = ListSource.pages { [files] (request: PageRequest<Int>) in
            ListPage(files.filter { $0.parent == request.parent?.as(Sale.self)?.id })
        }
        .withChildren { (sale: Sale) in [1, 3].contains(sale.id) }
        let tree = ListService.timeless(source: source)
        await tree.load(Sale.schema.all)
        tree.expand(ListID(Sale.self, 1))
        await tree.settled()
        #expect(tree.snapshot.rows.sums == ["1 ?", ".2 10", ".3 ?", "4 25"])
        #expect(tree.snapshot.sum(of: \Sale.cents) == nil)
        tree.expand(ListID(Sale.self, 3))
        await tree.settled()
        #expect(tree.snapshot.rows.sums == ["1 33", ".2 10", ".3 22", "..5 2", "4 25"])
        #expect(tree.snapshot.sum(of: \Sale.cents) == 58)
    }

    #if DEBUG
    @Test func anEditCostsTheSameInATreeTenTimesTheSize() async {
        var steps: [Int] = []
        for count in [400, 4_000] {
            let sales = (0..<count).map {
                Sale(id: $0, cents: 1, parent: $0 < 4 ? nil : $0 < 20 ? $0 % 4 : 4 + $0 % 16)
            }
            let tree = ListService(sales, parentID: \.parent)
            await tree.load(Sale.schema.all.sorted(by: \.cents))
            let token = tree.updates.sink { _ = $0.changes }
            let start = StepCounter.count
            tree.of(Sale.self).update(99) { $0.cents = 7 }
            #expect(tree.snapshot.sum(of: \Sale.cents) == count + 6)
            steps.append(StepCounter.count - start)
            token.cancel()
        }
        #expect(steps[0] > 0 && steps[1] < steps[0] * 2)
    }
    #endif

    @Test func randomEditsKeepEverySumAndItsObserversRight() async throws {
        for seed in seeds(short: 3, long: 60) {
            var random = SeededGenerator(seed)
            let tree = ListService([Sale](), parentID: \.parent, options: ListOptions(startsExpanded: true))
            let mirror = RowMirror()
            let token = tree.updates.sink(mirror.apply)
            defer { token.cancel() }
            var (least, text) = (Int.min, "")
            for step in 0..<60 {
                if step == 0 || random.oneIn(12) {
                    (least, text) = (random.oneIn(3) ? 8 : .min, random.oneIn(3) ? "b" : "")
                    let sorted = Sale.schema.all.sorted(by: \.cents, descending: true).matching(text)
                    await tree.load(least == .min ? sorted : sorted.filter(\.cents, in: least...))
                } else if random.oneIn(4) {
                    tree.batch { for _ in 0..<4 { Self.edit($0, &random) } }
                } else {
                    Self.edit(tree, &random)
                }
                await tree.settled()
                let snapshot = tree.snapshot
                func sum(_ row: ListRow) -> Int {
                    let sale = row.item.as(Sale.self) ?? Sale(id: 0)
                    let way = ([row] + row.ancestors).compactMap { $0.item.as(Sale.self) }
                    let isFound = text.isEmpty || way.contains { $0.name != "a" && $0.cents >= least }
                    return (isFound && sale.cents >= least ? sale.cents : 0) + row.children.map(sum).reduce(0, +)
                }
                let place: Comment = "seed \(seed), step \(step): \(snapshot.rows.sums)"
                for row in snapshot.rows { try #require(row.sum(of: \Sale.cents) == sum(row), place) }
                let top = snapshot.rows.filter { $0.depth == 0 }
                try #require(snapshot.sum(of: \Sale.cents) == top.map(sum).reduce(0, +), place)
                for siblings in Dictionary(grouping: snapshot.rows, by: \.parent?.id).values {
                    try #require(siblings.map(sum) == siblings.map(sum).sorted(by: >), place)
                }
                try #require(mirror.agrees(with: snapshot) && snapshot.brokenInvariants == [], place)
            }
        }
    }

    static func edit(_ tree: borrowing some ListEditing & ~Copyable, _ random: inout SeededGenerator) {
        let (id, other) = (random.below(25), random.below(25))
        var sale = Sale(id, &random)
        switch random.below(8) {
        case 0...3:
            sale.parent = other < id && tree.snapshot[ListID(Sale.self, other)] != nil ? other : nil
            if tree.snapshot[ListID(sale)] == nil { tree.appendItems([sale]) }
        case 4, 5:
            tree.updateItem(ListID(sale), as: Sale.self) { [sale] in ($0.cents, $0.name) = (sale.cents, sale.name) }
        case 6: try? tree.moveItem(ListID(sale), to: random.oneIn(4) ? nil : ListID(Sale.self, other))
        default: tree.removeItems(ids: [ListID(sale)])
        }
    }
}
