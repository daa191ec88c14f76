import Foundation
import ListKitTesting
import ListKitWeb
import Testing

@Suite struct HTMLTests {
    /// The text of each row and status line.
    func lines(_ html: HTMLFragment) -> [String] {
        html.description.replacing(/<[^>]*>/, with: "").split(separator: "\n").map(String.init)
    }

    @Test func interpolatedTextIsEscapedAndFragmentsAreNot() {
        let inner: HTMLFragment = "<i>\(7)</i>"
        let html: HTMLFragment = "<b>\("<\u{338}a href='x'>&\"\u{301}\n\u{202E}\u{1B}" as String)\(inner)</b>"
        let text = "&lt;\u{338}a href=&#39;x&#39;&gt;&amp;&quot;\u{301}&#10;\\u{202e}\\u{1b}"
        #expect(html.description == "<b>\(text)<i>7</i></b>")
    }

    @Test(arguments: [HTMLRenderer.Layout.tree, .disclosure])
    func theRendererCheckerFindsNoFault(layout: HTMLRenderer.Layout) throws {
        try RendererChecker(rules: [.states, .rows, .statuses, .controls, .markup]).check(HTMLRenderer(layout: layout))
    }

    @Test func aFlatListIsAListAndAWindowStatesItsPlace() {
        let service = ListService([Note(1), Note(2, "Tea & tea"), Note(3, "Teal")])
        service.search("tea")
        let expected = """
            <div class="listkit"><ul role="list" aria-label="A &lt; B">
            <li data-key="Note:2" aria-posinset="1" aria-setsize="2" class="lk-row">\
            <bdi><mark>Tea</mark> &amp; <mark>tea</mark></bdi></li>
            </ul></div>
            """
        #expect(HTMLRenderer(label: "A < B").render(service.snapshot, window: 0..<1).description == expected)
    }

    @Test func aTreeItemStatesItsLevelExpansionSelectionAndFocus() {
        let service = folders()
        for action in [ListAction.focus(folder("api")), .select(folder("api"))] { service.send(action) }
        let html = HTMLRenderer().render(service.snapshot).description
        let api = """
            <li data-key="Folder:api" aria-posinset="2" aria-setsize="2" role="treeitem" aria-level="2" tabindex="0" \
            aria-expanded="false" aria-selected="true" class="lk-row lk-selected" data-depth="1">
            """
        #expect(html.contains(api))
        #expect(html.ranges(of: #"tabindex="0""#).count == 1)
        #expect(HTMLRenderer().render(service.snapshot, window: 3..<5).description.contains(#"tabindex="0""#))
    }

    @Test func onePresenterIsReplacedAndTheRestStay() {
        var renderer = HTMLRenderer().presenting(Note.self) { note, _ in "<em>#\(note.id)</em>" }
        renderer.empty = { reason, _ in "None: \(reason)" }
        let service = ListService()
        let empty = #"<div class="listkit"><div class="lk-state lk-empty" role="status">None: noData</div></div>"#
        #expect(renderer.render(service.snapshot).description == empty)
        service.append(Note(1), Folder("plain"))
        renderer.footer = { "\($0.rows.count) rows" }
        #expect(lines(renderer.render(service.snapshot)) == ["#1", "plain", "2 rows"])
        service.listState = .loading
        #expect(renderer.render(service.snapshot).description.contains(#"role="status"><p>Loading…</p>"#))
        service.fail(ListFailure(privateFailure, publicMessage: "<No>"))
        #expect(renderer.render(service.snapshot).description.contains(#"role="alert"><p>&lt;No&gt;</p>"#))
    }

    @Test func theHeaderShowsTheDrillPath() {
        let service = folders()
        service.enter(folder("api"))
        #expect(lines(HTMLRenderer().render(service.snapshot)) == ["docs / api", "index"])
    }

    @Test func statusLinesFollowTheLastChildInAnyWindow() async {
        let source = ListSource.pages { (request: PageRequest<Int>) in
            switch request.parent?.title {
            case nil: ListPage([Note(1, "a"), Note(2, "b"), Note(3, "c")], next: 1)
            case "a": ListPage([Note(10, "x"), Note(11, "y")], next: 1)
            case "b": ListPage<Int>([])
            default: throw ListFailure(privateFailure, publicMessage: "Failed")
            }
        }
        let service = ListService(source: source.withChildren { (note: Note) in note.id < 10 })
        await service.refresh()
        for id in 1...3 { service.expand(ListID(Note.self, id)) }
        await service.settled()
        for renderer in [HTMLRenderer(), HTMLRenderer(layout: .disclosure)] {
            let all = ["a 2+", "x", "y", "More to load", "b 0", "Empty", "c", "Failed", "More to load"]
            #expect(lines(renderer.render(service.snapshot)) == all)
            #expect(lines(renderer.render(service.snapshot, window: 0..<2)) == ["a 2+", "x", "More to load"])
            #expect(lines(renderer.render(service.snapshot, window: 2..<4)) == all[2..<6] + ["More to load"])
        }
    }

    @Test func aStaticTreeHoldsClosedRowsButNotThoseThatAFilterHides() {
        let renderer = HTMLRenderer(layout: .disclosure)
        let service = folders()
        #expect(
            lines(renderer.render(service.snapshot)) == [
                "docs 2", "guide", "api 1", "index", "empty 0", "Empty", "readme",
            ])
        service.filter { $0.title == "index" }
        service.collapse(folder("docs"))
        #expect(lines(renderer.render(service.snapshot)) == ["docs 2", "api 1", "index"])
    }

    @Test func aStaticTreeStopsNestingAndKeepsEveryRow() {
        let service = ListService((0..<2000).map { Note($0) }, parentID: { $0.id == 0 ? nil : $0.id - 1 })
        let html = HTMLRenderer(layout: .disclosure).render(service.snapshot).description
        let counts = ["<details", "</details>", "<li", "</li>"].map { html.components(separatedBy: $0).count - 1 }
        #expect(counts == [64, 64, 2000, 2000])
    }
}
