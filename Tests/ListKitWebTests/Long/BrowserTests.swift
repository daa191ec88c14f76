import Foundation
import ListKitWeb
import Testing

@Suite(.needsPython, .needsChromium) struct BrowserTests {
    @Test func chromiumSeesTheRolesAndOnlyTextInTitlesAndKeys() async throws {
        let tree = folders()
        tree.expand(folder("docs"))
        let failed = ListService()
        failed.fail(privateFailure)
        let titles = awkwardTitles.filter { !$0.contains("\0") }
        let awkward = ListService(titles.map { Folder($0) })
        var body: HTMLFragment = ""
        for service in [tree, failed, ListService(), awkward] { body += HTMLRenderer().render(service.snapshot) }
        let page = HTMLRenderer.page(title: "</title><img>", body: body).description
        let steps = """
            open data:text/html;base64,\(Data(page.utf8).base64EncodedString())
            roles tree treeitem alert status list
            print [document.title, document.images.length, document.scripts.length, texts("[role=list] bdi")[0]]
            print [...document.querySelectorAll("[role=list] li")].every((row, index) => \
            row.dataset.key == \(try encoded(titles.map { "Folder:" + $0 }))[index])
            """
        let expected = """
            tree Items
            treeitem docs 2 level=1 expanded=True
            treeitem guide level=2
            treeitem api 1 level=2 expanded=False
            treeitem empty 0 level=1 expanded=False
            treeitem readme level=1
            alert
            status
            list Items
            ["</title><img>", 0, 0, "</script><img src=x onerror=alert(1)>"]
            true

            """
        #expect(try await Programs.script("browser", input: steps) == expected)
    }
}
