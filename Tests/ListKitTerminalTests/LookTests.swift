import ListKitTesting
import TestSupport
import Testing

@testable import ListKitTerminal

@Suite struct LookTests {
    @Test func treeAndASCII() {
        let service = ListService.pantry()
        service.collapse(Node.id("raw"))
        #expect(
            service.text() == """
                ▾ fruit (2)
                ├─▾ citrus (2)
                │ ├── lemon
                │ └── lime
                └── plum
                ▾ nuts (1)
                └─▸ raw (1)
                  salt
                """)
        #expect(
            service.text(ListTextRenderer(look: .ascii), window: 3..<7)
                == "| `-- lime\n`-- plum\n- nuts (1)\n`-+ raw (1)")
    }

    @Test func accordion() {
        let service = ListService.pantry(isOpen: false)
        service.expand(Node.id("fruit"))
        var look = ListLook.accordion
        look.rowSpacing = 1
        #expect(
            service.text(ListTextRenderer(look: look), window: 0..<3, width: 26) == """
                fruit (2)                ▴
                ──────────────────────────

                   citrus (2)            ▾
                   ───────────────────────

                   plum

                """)
    }

    @Test func marksShowFocusAndSelection() {
        let service = ListService.pantry(selection: .multiple)
        service.select(Node.id("lime"))
        service.focusedID = Node.id("lemon")
        #expect(service.text(window: 1..<4) == "  [-] ├─▾ citrus (2)\n> [ ] │ ├── lemon\n  [x] │ └── lime")
    }

    @Test func longRowsAreCutBeforeTheirCountOrWrapped() {
        let service = ListService([Node("one two three four", [Node("a")])], children: \.children)
        service.expandAll()
        #expect(service.text(width: 14) == "▾ one two… (1)\n└── a")
        var look = ListLook.tree
        look.wrapsRows = true
        #expect(service.text(ListTextRenderer(look: look), width: 14) == "▾ one two (1)\n│ three\n│ four\n└── a")
    }

    @Test func indentationDecaysAndStopsAtHalfTheWidth() {
        #expect(ListIndentation.decaying(from: 3).steps(within: 26) == [3, 3, 2, 2, 1, 1, 1])
        #expect(ListIndentation.fixed(4).steps(within: 26) == [4, 4, 4])
        #expect(ListIndentation.fixed(2).steps(within: nil).count == 32)
    }

    @Test func aDeepChainShowsItsDepthAsANumber() async {
        let last = size(short: 9_999, long: 99_999)
        let text = await Task {
            let service = ListService(
                (0...last).map(Line.init), parentID: { $0.id == 0 ? nil : $0.id - 1 },
                options: ListOptions(startsExpanded: true))
            var look = ListLook.tree
            look.indentation.deepestLevel = 2
            look.showsChildCount = false
            return [1..<4, last..<last + 1].map { service.text(ListTextRenderer(look: look), window: $0) }
        }.value
        #expect(text == ["└─▾ line 1\n  └─▾ line 2\n  └─[3]▾ line 3", "  └─[\(last)]─ line \(last)"])
    }

    @Test(arguments: 1...6 as ClosedRange<UInt64>) func anyWindowAgreesWithARecursiveDrawing(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        func grow(_ name: String) -> Node {
            let isLeaf = name.count > 4 || random.int(0...3) == 0
            return Node(name, isLeaf ? nil : (0..<random.int(0...3)).map { grow("\(name)\($0)") })
        }
        func draw(_ node: Node, lead: String, stem: String) -> [String] {
            guard let children = node.children else { return [lead + (lead.isEmpty ? "  " : "─ ") + node.id] }
            let below = children.flatMap { child in
                let isLast = child.id == children.last?.id
                return draw(child, lead: stem + (isLast ? "└─" : "├─"), stem: stem + (isLast ? "  " : "│ "))
            }
            return ["\(lead)▾ \(node.id) (\(children.count))"] + (below.isEmpty ? [stem + "└── (empty)"] : below)
        }
        let nodes = ["a", "b", "c", "d"].map(grow)
        let service = ListService(nodes, children: \.children, options: ListOptions(startsExpanded: true))
        let expected = nodes.flatMap { draw($0, lead: "", stem: "") }.joined(separator: "\n")
        for size in [1, 3, 1000] {
            let starts = stride(from: 0, to: service.snapshot.rows.count, by: size)
            #expect(starts.map { service.text(window: $0..<$0 + size) }.joined(separator: "\n") == expected)
        }
    }

    @Test func noLineIsWiderThanTheWidth() {
        let service = ListService.pantry(selection: .multiple)
        service.appendItems([Node("漢字🇫🇷👩‍👩‍👧 and more")])
        service.focusedID = Node.id("lime")
        let table = ListTextRenderer(columns: [ListColumn("Name"), ListColumn("Size", \Node.id.count)])
        for renderer in [ListTextRenderer(), ListTextRenderer(look: .accordion), table] {
            for width in Array(0...24) + [.max] {
                #expect(renderer.render(service.snapshot, width: width).width <= width)
            }
        }
    }
}
