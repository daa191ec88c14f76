import ListKitTesting
import Testing

/// What a newcomer writes before reading the manual.
@Suite(.timeLimit(.minutes(20))) struct FirstStepsTests {
    struct Contact: Identifiable, Equatable {
        let id: Int
        var name: String
    }
    struct NoSignal: Error {}

    let people = [Contact(id: 1, name: "Ada"), Contact(id: 2, name: "Bo"), Contact(id: 3, name: "Cy")]
    let schema = ListSchema<Contact>([.field("id", \.id), .field("name", \.name, [.searched])])

    @Test func threePresentersDrawAllFourScreens() {
        let service = ListService(options: ListOptions(startsExpanded: true))
        let list = AdvancedList(listService: service, empty: { "None" }, error: { _ in "Failed" }, loading: { "Wait" })
        let frames = list.frames.record()
        service.listState = .loading
        service.listState = .error(NoSignal())
        service.setItems(ListTree(paths: ["tea/a\u{1B}[2J\nb"]))
        #expect(frames.values == ["None", "Wait", "Failed", "tea\n  a [2J b"])
    }

    @Test func stringsAndNumbersAreRowsAsTheyAre() {
        let teas = ListService(["Assam", "Assam"])
        #expect(teas.snapshot.rows.map(\.title) == ["Assam", "Assam"])
        #expect(teas.snapshot[ListID(String.self, 1)]?.index == 1)
        #expect(ListService(1...2).snapshot.rows.map(\.title) == ["1", "2"])
    }

    @Test func aBareErrorComparesWithAnyFailure() {
        let service = ListService()
        #expect(service.listState != .error)
        service.fail(NoSignal())
        #expect(service.listState == .error)
        #expect(service.listState == .error(NoSignal()))
        #expect(service.listState != .error(CancellationError()))
    }

    @Test func aSourcesRowsTakeATitle() async {
        let service = ListService(source: .all { [people] in people }, title: \Contact.name)
        await service.refresh()
        service.search("bo")
        #expect(service.snapshot.rows.map(\.title) == ["Bo"])
    }

    @Test func rowsWithNoTitleAreSearchedByTheirSchema() async {
        let service = ListService(source: ListCollection(people, schema: schema).source)
        await service.refresh()
        service.search("bo")
        #expect(service.of(Contact.self).visible.map(\.id) == [2])
    }

    @Test func aSearchOfBareIDsSaysWhyItFindsNothing() {
        let untitled = ListService(people, sectionedBy: \.name)
        let titled = ListService(people, title: \.name)
        let reports = untitled.diagnostics.merge(with: titled.diagnostics).record()
        untitled.search("2")
        titled.search("zed")
        #expect(reports.values.isEmpty)
        untitled.search("bo")
        #expect(reports.values.map(\.kind) == [.untitled])
    }

    @Test func aLoadedTextIsSearchedFor() async {
        enum Tab { case work }
        let asked = StateSubject("")
        let service = ListService(
            source: .pages { (request: PageRequest<Int>) in
                asked.send("\(request.query) \(request.parameters(as: Tab.self) == .work)")
                return ListPage([Contact]())
            })
        await service.load(Tab.work)
        await service.load("tea")
        #expect(asked.value == "tea true")
    }

    @Test func readingATextAsParametersStopsTheProgram() async {
        await #expect(processExitsWith: .failure) { _ = ListService().snapshot.parameters(as: String.self) }
    }

    @Test func aModelWithAnIDKeyPathIsNamedByIt() {
        struct User { let name: String }
        let service = ListService(ListTree([User(name: "ada")], id: \.name))
        #expect(service.snapshot[ListID(\User.name, "ada")]?.index == 0)
    }

    @Test func clearingTheWrongKindOfFilterIsReported() async {
        let service = ListService(people)
        let reports = service.diagnostics.record()
        await service.load(schema.all.filter(\.id, in: [1, 2]))
        service.of(Contact.self).filter { $0.id > 1 }
        service.clearFilter()
        #expect(reports.values.isEmpty)
        service.clearFilter()
        #expect(reports.values.map(\.kind) == [.invalidAction])
        #expect(service.snapshot.rows.count == 2)
    }

    @Test func aLensDoesEverydayWorkByTheModelsOwnIDs() throws {
        let service = ListService(options: ListOptions(selectionMode: .multiple))
        let contacts = service.of(Contact.self)
        contacts.insert(contentsOf: people.dropFirst())
        contacts.insert(contentsOf: people.prefix(1), at: 0)
        try contacts.move(3, before: 1)
        try contacts.move(1, after: 2)
        #expect(contacts.visible.map(\.id) == [3, 2, 1])

        for id in 1...3 { contacts.select(id) }
        contacts.deselect(2)
        contacts.sort(by: \.name)
        #expect(contacts.selected.map(\.id) == [1, 3])

        service.moveFocus(.last)
        #expect(contacts.focused?.id == 3)
        service.appendValues(["an ad"])
        #expect(contacts.remove { $0.id != 2 } == 2)
        #expect(service.snapshot.rows.map(\.title) == ["2", "an ad"])
    }
}
