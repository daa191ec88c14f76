import Foundation
import ListKitWeb
import Testing

/// Clients and stored data depend on version 1 of each format. Add fixtures; never change those that are there.
@Suite struct FormatTests {
    /// Between them, these use every member that a list with no schema has.
    func screens() async -> [ListScreen] {
        struct Refusing: Encodable {
            func encode(to encoder: any Encoder) throws { throw privateFailure }
        }
        let failure = ListFailure(privateFailure, code: "busy", publicMessage: "Later.", retryAfter: .seconds(3))
        let source = ListSource.pages { (request: PageRequest<Int>) in
            guard request.parent == nil, request.cursor == nil else { throw failure }
            return ListPage([Note(1), Note(2)], next: 2, previous: -2, totalCount: 9)
        }
        .answering([.text])
        let feed = ListService(source: source.withChildren { (note: Note) in note.id == 1 })
        var snapshots = [feed.snapshot]
        await feed.refresh(query: "note")
        await feed.loadMore()
        feed.expand(ListID(Note(1)))
        await feed.settled()
        snapshots.append(feed.snapshot)
        feed.fail(failure)

        let tree = folders()
        tree.select(folder("index"))
        tree.toggleDetail(folder("index"))
        tree.enter(folder("api"))
        tree.goBack()
        tree.search("dex")
        let sections = ListService([Note(1)], sectionedBy: { _ in "All" })
        sections.refreshStatus = .loading
        snapshots += [feed.snapshot, tree.snapshot, sections.snapshot, ListService().snapshot]

        let endpoint = ListEndpoint(source, secret: "v1") {
            $0.title == "Note 1" ? Note(1) : Refusing() as any Encodable
        }
        return snapshots.map { ListScreen($0) } + [await endpoint.respond(to: "q=note").screen]
    }

    @Test func screensAreWrittenAndReadAsInVersion1() async throws {
        let screens = await screens()
        let stored = try fixtureLines("screens-v1.jsonl")
        #expect(screens.map(\.json) == stored)
        #expect(try stored.map { try decoded($0) } == screens)
        #expect(try screens.map { try decoded(encoded($0)) } == screens)
    }

    @Test(.needsPython) func theSchemaAcceptsStoredScreensAndRefusesBrokenOnes() async throws {
        func stream(_ screens: [String]) -> String {
            zip(1..., screens).map { "event: screen\nid: \($0)\ndata: \($1)\n\n" }.joined()
        }
        let stored = try fixtureLines("screens-v1.jsonl")
        #expect(try await Programs.replay(stream(stored)).hasPrefix("7 screen\n"))
        let broken = stored[0].replacing(#""state":"loading""#, with: #""state":"error""#)
        #expect(try await Programs.replay(stream([broken])).contains("'error' is a required property"))
    }

    @Test func actionsAreWrittenAndReadAsInVersion1() throws {
        let stored = try fixtureLines("actions-v1.jsonl")
        let actions: [ListAction] = try stored.map { try decoded($0) }
        #expect(try actions.map(encoded) == stored)
        #expect(
            Set(actions.map(\.kind))
                == ListAction.Kind.viewing.union(ListAction.Kind.editing).subtracting([.selectMatches]))
        for action in actions {
            let options = ListOptions(identity: .global, canDelete: { _ in true }, canMove: { _ in true })
            #expect(folders(options).send(action) == nil, "\(action.kind)")
        }
    }

    @Test func viewStateIsWrittenAndReadAsInVersion1() throws {
        let stored = try fixture("view-state-v1.json")
        let service = folders()
        try service.restore(json: stored.utf8)
        let screen = ListScreen(service.snapshot)
        #expect(screen.header?.title == "docs")
        #expect(screen.searchText == "i")
        #expect(screen.rows.map(\.title) == ["guide", "api", "index"])
        #expect(screen.rows.map { $0.isFocused && $0.showsDetail } == [true, false, false])
        #expect(screen.rows.map(\.isSelected) == [false, false, true])
        #expect(try encoded(service.snapshot.viewState) == stored.filter { !$0.isWhitespace })
    }

    @Test func rowKeysAreAsInVersion1() throws {
        struct Upload: Identifiable { let id: UUID }
        struct Point: Identifiable { let id: [Int] }
        let stored: [String: [String]] = try decoded(fixture("keys-v1.json"))
        let options = ListOptions().describing(Point.self, kind: "point", key: { "\($0.id[0]),\($0.id[1])" })
        let flat = ListService(options: options)
        let uuid = try #require(UUID(uuidString: "e621e1f8-c36c-495a-93fc-0c247a3e6e5f"))
        flat.append(Note(-7), Folder("a: é/b"), Upload(id: uuid), Point(id: [1, 2]))
        let tree = folders(ListOptions(identity: .path, startsExpanded: true))
        for (service, name) in [(flat, "global"), (tree, "path")] {
            #expect(ListScreen(service.snapshot).rows.map(\.key) == stored[name])
            #expect(stored[name]?.map { service.snapshot[key: $0]?.id } == service.snapshot.rows.map(\.id))
        }
    }

    @Test func linksThatVersion1GaveOutStillLeadToTheirRows() async throws {
        struct Link: Decodable {
            let source: String
            let link: String
            let titles: [String]
        }
        struct Mark: Codable, Hashable { let after: Int }
        let notes = (1...9).map { Note($0) }
        let sources: [String: ListSource] = [
            "offsets": .offsets(pageSize: 2) { Array(notes.dropFirst($0.offset).prefix($0.limit)) },
            "whole": .all { notes },
            "codable": .pages { (request: PageRequest<Mark>) in
                ListPage(notes.dropFirst(request.cursor?.after ?? 0).prefix(2))
            },
        ]
        let links = try fixtureLines("cursors-v1.jsonl").map { try decoded($0, as: Link.self) }
        #expect(Set(links.map(\.source)) == Set(sources.keys))
        for stored in links {
            let endpoint = ListEndpoint(try #require(sources[stored.source]), secret: "v1")
            let parent = stored.source == "codable" ? AnyListItem(item: Note(7)) : nil
            let response = await endpoint.respond(to: stored.link, parent: parent, scope: "user 1")
            #expect(response.screen.rows.map(\.title) == stored.titles, "\(stored.link)")
        }
    }

    @Test func keysNameGenericTypesAndSubclassesAsInVersion1() {
        class Animal: Identifiable, @unchecked Sendable { let id = 1 }  // Unchecked: it never changes.
        final class Cat: Animal, @unchecked Sendable {}  // Unchecked: likewise.
        let service = ListService([Note(1)], sectionedBy: { _ in "All" })
        service.append(Cat())
        #expect(service.snapshot.rows.keys == ["ListSectionHeader<String>:All", "Note:1", "Animal:1"])
    }

    @Test func theManualsSamplesDecodeAndItNamesEveryAction() throws {
        let article = try String(contentsOf: Programs.formats, encoding: .utf8)
        let samples = article.components(separatedBy: "```json").dropFirst().map {
            $0.components(separatedBy: "```")[0]
        }
        try #require(samples.count == 3)
        #expect(try decoded(samples[0], as: ListScreen.self).rows.count == 2)
        #expect(try decoded(samples[1], as: ListAction.self).kind == .moveBefore)
        #expect(try decoded(samples[2], as: ListViewState.self).drillPath == ["Folder:docs"])
        let kinds = ListAction.Kind.viewing.union(ListAction.Kind.editing).union(ListAction.Kind.querying)
        #expect(kinds.filter { !article.contains("`\($0)`") } == [])
    }
}
