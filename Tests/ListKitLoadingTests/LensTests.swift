import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct LensTests {
    struct Mail: ListItem, Equatable {
        let id: Int
        var title: String
        var isRead = false
        var isStarred = false
    }

    let service = ListService(
        [Mail(id: 1, title: "b"), Mail(id: 2, title: "a")], options: ListOptions(selectionMode: .multiple))

    @Test func itReadsAndEditsOneTypeOnAServiceABatchAndASnapshot() {
        let mail = service.of(Mail.self)
        service.append(Post(1))
        service.sortByTitle()
        service.select(ListID(Mail.self, 1))
        let before = service.snapshot.of(Mail.self)
        #expect(mail.visible.map(\.id) == [2, 1] && mail.all.map(\.id) == [1, 2] && mail.selected.map(\.id) == [1])
        #expect(mail.isSelected(1) && !mail.isSelected(2) && mail[7] == nil)
        let updates = service.updates.dropFirst().record()
        service.batch { list in
            let mail = list.of(Mail.self)
            #expect(mail.update(1) { $0.isRead = true } && mail.remove(2) && !mail.remove(7))
            mail.insert(Mail(id: 3, title: "c"), at: 0)
            #expect(mail.all.map(\.id) == [3, 1])
        }
        #expect(updates.values.count == 1 && mail[1]?.isRead == true && before[1]?.isRead == false)
    }

    @Test func aFailedUpdateTakesBackOneFieldAndNotTheRow() async throws {
        let mail = service.of(Mail.self)
        await #expect(throws: SimulatedError.self) {
            try await mail.update(1) {
                $0.isStarred = true
            } confirm: {
                try await mail.update(1) {
                    $0.isRead = true
                } confirm: {
                }
                #expect(mail[1] == Mail(id: 1, title: "b", isRead: true, isStarred: true))
                throw SimulatedError()
            }
        }
        #expect(mail[1] == Mail(id: 1, title: "b", isRead: true))
    }

    @Test func twoUpdatesOfOneFieldShowInTheOrderMadeAndTheLastToEndWins() async throws {
        let mail = service.of(Mail.self)
        try await mail.update(1) {
            $0.title += "1"
        } confirm: {
            try await mail.update(1) {
                $0.title += "2"
            } confirm: {
            }
            #expect(mail[1]?.title == "b12")
        }
        #expect(mail[1]?.title == "b21")
    }

    @Test func aPendingUpdateRunsAgainOnTheRowThatARefreshBrings() async throws {
        let title = StateSubject("old")
        let service = ListService(source: .all { [Mail(id: 1, title: title.value)] })
        let mail = service.of(Mail.self)
        await service.refresh()
        try await mail.update(1) {
            $0.isStarred = true
        } confirm: {
            title.send("new")
            await service.refresh()
            #expect(mail[1] == Mail(id: 1, title: "new", isStarred: true))
        }
        #expect(mail[1] == Mail(id: 1, title: "new", isStarred: true))
    }

    @Test func aConfirmingRemovalHidesTheRowUntilItFails() async throws {
        let mail = service.of(Mail.self)
        try? await mail.remove(1) {
            #expect(mail[1] == nil)
            throw SimulatedError()
        }
        try await mail.remove(2) {}
        #expect(mail.all.map(\.id) == [1])
    }

    @Test(arguments: [false, true]) func aSavedDraftKeepsItsPlaceSelectionAndFocus(arrivesFirst: Bool) async throws {
        let mail = service.of(Mail.self)
        let saved = Mail(id: 9, title: "sent")
        let result = try await mail.insert(Mail(id: -1, title: "draft"), at: 1) {
            service.select(ListID(Mail.self, -1))
            service.focusedID = ListID(Mail.self, -1)
            if arrivesFirst { try service.insertItems([saved], after: ListID(Mail.self, 1)) }
            return saved
        }
        #expect(result == saved && mail.all.map(\.id) == [1, 9, 2])
        #expect(mail.selected == [saved] && service.focusedID == ListID(saved))
    }

    @Test func aDraftThatWasSavedAfterSigningOutDoesNotShow() async throws {
        let mail = service.of(Mail.self)
        try await mail.insert(Mail(id: -1, title: "draft")) {
            service.removeAllItems()
            return Mail(id: 9, title: "sent")
        }
        #expect(mail.all == [])
    }

    @Test func aRowThatTakesAnotherIDKeepsItsChildrenAndTakesOverItsTwin() throws {
        let mail = service.of(Mail.self)
        try service.appendItems([Post(5)], to: ListID(Mail.self, 1))
        service.expand(ListID(Mail.self, 1))
        service.select(ListID(Mail.self, 2))
        let recorder = ListRecorder(service)
        #expect(mail.replace(1, with: Mail(id: 2, title: "both")) && !mail.replace(1, with: Mail(id: 3, title: "")))
        #expect(service.snapshot.rows.map(\.title) == ["both", "P5"] && mail.isSelected(2))
        #expect(!service.replaceItem(id(5), with: Mail(id: 2, title: "its own parent")))
        try recorder.expect(diagnostics: [.unknownID, .refused])
    }

    @Test func theFocusOnATwinGoesToTheRowThatTakesItsID() {
        service.append(Mail(id: 3, title: "c"))
        service.focusedID = ListID(Mail.self, 2)
        service.of(Mail.self).replace(1, with: Mail(id: 2, title: "both"))
        #expect(service.focusedID == ListID(Mail.self, 2))
    }

    @Test func theChildrenOfATwinGoToTheRowThatTakesItsID() throws {
        try service.appendItems([Post(5)], to: ListID(Mail.self, 1))
        try service.appendItems([Post(6)], to: ListID(Mail.self, 2))
        service.of(Mail.self).replace(1, with: Mail(id: 2, title: "both"))
        service.expandAll()
        #expect(service.snapshot.rows.map(\.title) == ["both", "P5", "P6"])
    }

    @Test func aPendingChangeOfIDThatFailsGivesTheOldRowBack() async {
        service.select(ListID(Mail.self, 1))
        try? await service.optimistically {
            $0.of(Mail.self).replace(1, with: Mail(id: 5, title: "new"))
        } confirm: {
            #expect(service.of(Mail.self).selected.map(\.id) == [5])
            throw SimulatedError()
        }
        #expect(service.of(Mail.self).all.map(\.id) == [1, 2] && service.of(Mail.self).isSelected(1))
    }
}
