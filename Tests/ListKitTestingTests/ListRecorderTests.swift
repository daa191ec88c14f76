import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct ListRecorderTests {
    let service = ListService()

    @Test func statesAreCheckedInOrderFromWhereTheLastCheckEnded() throws {
        let recorder = ListRecorder(service)
        service.listState = .loading
        service.setItems(teas)
        try recorder.expect(states: [.empty, .loading, .items])
        try recorder.expect(states: [])
        service.fail(SimulatedError("Shut"))
        service.fail(ListFailure(message: "Gone", code: "gone"))
        service.fail(SimulatedError("Shut"))
        service.fail(SimulatedError())
        service.setItems([])
        try recorder.expect(states: [
            .error(message: "Shut"), .error(code: "gone"), .error(SimulatedError("Shut")), .error, .empty(.noData),
        ])
        #expect(recorder.states.prefix(3) == [.empty, .loading, .items])
        try recorder.finish()
    }

    @Test func wrongMissingAndExtraStatesAreShownAsADiff() async {
        let recorder = ListRecorder(service)
        service.fail(SimulatedError("Shut"))
        let table: [([ListStatePattern], String)] = [
            ([.empty, .loading, .error], "    empty: noData\n  - loading\n    error: Shut"),
            ([.empty], "    empty: noData\n  + error: Shut"),
            ([.empty(.noMatches), .error], "  - empty: noMatches\n  + empty: noData\n    error: Shut"),
            ([.empty, .error(message: "No")], "    empty: noData\n  - error: No\n  + error: Shut"),
            ([.empty, .error(code: "x")], "    empty: noData\n  - error with code x\n  + error: Shut"),
            (
                [.empty, .error(SimulatedError("No"))],
                "    empty: noData\n  - error equal to SimulatedError No\n  + error: Shut"
            ),
        ]
        for (states, diff) in table {
            let message = await failure { try recorder.expect(states: states) }
            #expect(message == "The states are not as expected (- expected, + actual):\n" + diff)
        }
    }

    @Test func failureNamesTheCallersFileAndLine() {
        let recorder = ListRecorder(service)
        let (error, line) = (#expect(throws: ListTestFailure.self) { try recorder.expect(states: []) }, #line)
        #expect(error?.description.hasPrefix("\n\(#filePath):\(line): error: The states are") == true)
    }

    @Test func rowsChangesAndDiagnosticsAreChecked() async throws {
        let recorder = ListRecorder(service)
        service.setItems(teas.prefix(2))
        try recorder.expect(titles: ["Assam", "Bancha"])
        service.appendItems(teas[1...2])
        try recorder.expect(ids: [1, 2, 3])
        try recorder.expect(ids: teas.prefix(3).map(ListID.init))
        service.removeAllItems()
        try recorder.expect(ids: [])
        service.setItems(teas.prefix(1))
        try recorder.expect(changes: [.insert(0..<1)])
        let table: [(() throws -> Void, String)] = [
            ({ try recorder.expect(titles: ["Assam "]) }, "  - \"Assam \"\n  + Assam"),
            ({ try recorder.expect(ids: [2]) }, "  - 2\n  + 1"),
            ({ try recorder.expect(ids: ["1"]) }, "  - 1\n  + Tea:1"),
            ({ try recorder.expect(ids: [ListID(Tea.self, 2)]) }, "  - Tea:2\n  + Tea:1"),
            ({ try recorder.expect(changes: []) }, "  + .insert(0..<1)"),
            ({ try recorder.expect(diagnostics: []) }, "  + repeatedID\nThey say: \(recorder.diagnostics[0])"),
        ]
        for (check, diff) in table { #expect(await failure(of: check).hasSuffix("actual):\n" + diff)) }
        try recorder.expect(diagnostics: [.repeatedID])
        try recorder.finish()
    }

    @Test(arguments: [true, false]) func finishingWithLeftoversFailsUnlessOptedOut(isExhaustive: Bool) async throws {
        let script = ScriptedSource<Int>()
        let service = ListService(source: script.source)
        let recorder = ListRecorder(service, isExhaustive: isExhaustive)
        service.appendItems(teas.prefix(1))
        service.appendItems(teas[1...1])
        service.removeItems(teas.suffix(1))
        service.send(.refresh())
        try recorder.expect(states: [.loading, .items])
        let leftovers = """
            1 update not checked:
              items with changes [.insert(1..<2)]
            1 diagnostic not checked:
              unknownID: No row has this id: Tea:5.
            1 request not answered:
              first page
            Check or answer each one, or make the recorder with isExhaustive: false.
            """
        #expect(await failure { try recorder.finish() } == (isExhaustive ? leftovers : "no failure"))
    }

    @Test func skippingStartsEveryCheckAfresh() throws {
        let recorder = ListRecorder(service)
        service.setItems(teas + teas)
        recorder.skip()
        service.removeAllItems()
        try recorder.expect(states: [.empty])
        try recorder.expect(transcript: "empty: noData")
        try recorder.finish()
    }

    @Test func noUpdateIsSkippedHoweverFarBehindTheRecorderIs() {
        let recorder = ListRecorder(service)
        let token = service.updates.prefix(1).sink { [service] _ in
            for id in 1...200 { service.append(Tea(id: id, title: "")) }
        }
        #expect(recorder.updates.map(\.snapshot.itemCount) == Array(0...200))
        token.cancel()
    }

    @Test func updatesAndStatesCanBeAwaited() async throws {
        let service = ListService(source: .canned(teas, failingPages: [1]))
        let recorder = ListRecorder(service)
        try await recorder.wait(for: .loading)
        service.send(.refresh())
        #expect(try await recorder.nextUpdate().snapshot.loading.refresh == .loading)
        try await recorder.wait(for: .error)
        service.send(.retry())
        #expect(try await recorder.wait(for: .items).changes == [.insert(0..<5)])
        service.removeAllItems()
        try recorder.expect(states: [.loading, .error, .loading, .items, .empty])
        try recorder.finish()
    }

    @Test func aTimeoutSaysWhatDidHappen() async throws {
        let script = ScriptedSource<Int>()
        let service = ListService(source: script.source)
        let recorder = ListRecorder(service, timeout: instant)
        #expect(
            await failure { try await recorder.nextUpdate() }
                == "No update came within 0.001 seconds.\nThe list is still: loading")
        service.send(.refresh())
        #expect(
            await failure { try await recorder.wait(for: .items) } == """
                The state "items" did not come within 0.001 seconds.
                What did happen:
                  loading [refresh loading]
                The source has not answered:
                  first page
                """)
        let early = await failure { try recorder.expect(states: [.loading, .items]) }
        #expect(early.hasSuffix("A load is still running. Await service.settled() or wait(for:) first."))
    }

    @Test func aCancelledWaitEndsAtOnce() async {
        let recorder = ListRecorder(service, timeout: .seconds(3_600))
        let task = Task { try await recorder.nextUpdate() }
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
    }
}
