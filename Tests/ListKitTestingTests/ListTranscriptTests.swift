import ListKitTesting
import Testing

struct ListTranscriptTests {
    /// Users keep transcripts in their tests, so this text is version 1 of the format and must never change.
    @Test func versionOneOfTheFormat() async throws {
        let script = ScriptedSource<Int>()
        let service = ListService(source: script.source.withChildren { (tea: Tea) in tea.id < 3 })
        let ids = teas.map(ListID.init)
        var snapshots = [service.snapshot]
        service.send(.refresh())
        try await script.nextRequest().fail(SimulatedError("Shut"))
        snapshots.append(service.snapshot)
        service.send(.retry())
        try await script.nextRequest().answer(teas.prefix(3), next: 3, previous: -1, totalCount: 9)
        service.expand(ids[0])
        service.send(.loadMore())
        service.send(.loadPrevious())
        snapshots.append(service.snapshot)
        try await script.nextRequest().answer(teas.suffix(1), next: 1)
        try await script.nextRequest().fail(SimulatedError("No \"more\""))
        try await script.nextRequest().answer([])
        service.select(ids[4])
        service.focusedID = ids[4]
        service.toggleDetail(ids[4])
        service.search("grey")
        snapshots.append(service.snapshot)
        service.search("")
        service.enter(ids[0])
        snapshots.append(service.snapshot)
        snapshots.append(await ListSource.canned(teas).snapshot(for: PageRequest(query: "zzz")))
        snapshots.append(ListService(values: ["", " a", "b [c]", "\"d", "e\n\t\\\u{1B}\u{202E}", "日本 \\ é"]).snapshot)
        try ListTranscript(snapshots).expect(
            #"""
            loading
            error: Shut [refresh failed "Shut"]
            items [append loading, prepend loading, has previous, has more, total 9]
              v Assam [refresh loading]
              > Bancha [not loaded]
              - Ceylon
            items [search "grey", append failed "No \"more\"", has more, total 9]
              v Assam [has more]
                - Earl Grey [selected, focused, detail, match]
            items [in "Assam", has more]
              - Earl Grey [selected, focused, detail]
            empty: noMatches [query "zzz", total 0]
            items
              - ""
              - " a"
              - "b [c]"
              - "\"d"
              - "e\n\t\\\u{1B}\u{202E}"
              - 日本 \ é
            """#)
    }

    @Test func versionOneOfTheNotesOnCachesAndNewRows() async throws {
        let feed = ListFeed<Tea>()
        var options = ListOptions()
        options.loading.holdsNewRows = true
        let service = ListService(source: .all { [teas[1]] }.following(feed, newRows: .first), options: options)
        service.seed([teas[0]])
        let cached = service.snapshot
        await service.refresh()
        feed.upsert(teas[2])
        await service.settled()
        try ListTranscript([cached, service.snapshot]).expect(
            """
            items [stale]
              - Assam
            items [1 new]
              - Bancha
            """)
    }

    @Test func indentationStopsAndTheDepthIsGiven() {
        let service = ListService((0..<30).map { Tea(id: $0, title: "T") }, parentID: { $0.id > 0 ? $0.id - 1 : nil })
        service.expandAll()
        let last = ListTranscript(service.snapshot).description.split(separator: "\n").last ?? ""
        #expect(last == String(repeating: " ", count: 42) + "- T [depth 29]")
    }

    @Test func aMismatchIsALineDiffAndLineEndingsDoNotCount() async throws {
        let recorder = ListRecorder(ListService(teas.prefix(2)))
        #expect(
            await failure { try recorder.expect(transcript: "items\n  - Assam\n  - Sencha") } == """
                The transcript is not as expected (- expected, + actual):
                    items
                      - Assam
                  -   - Sencha
                  +   - Bancha
                """)
        try recorder.expect(transcript: "items\r\n  - Assam\r\n  - Bancha\r\n")
        try recorder.expect(transcript: "")
    }
}
