import Foundation
import ListKitWeb
import Testing

@Suite struct EditTests {
    var office = Office()

    func form(_ id: Int = 1, _ query: String = "") async throws -> Answer {
        try await office.get("?\(query)lk-row=Bill:\(id)")
    }

    @Test func aFormSavesWhatWasTypedAndLeadsBack() async throws {
        let page = try await form(1, "sort=-id&")
        #expect(
            try [page.box("cents"), page.box("issued"), page.box("status")] == ["1234.5", "2026-03-01T00:00", nil])
        let saved = try await office.submit(page, ["set[cents]": " 19.99 ", "set[note]": "a\r\nb", "set[client]": "2"])
        #expect(saved.status == 303 && saved.headers["Location"] == "?sort=-id&done=saved")
        #expect(try await office.bill(1) == Bill(id: 1, client: 2, cents: 1_999, note: "a\nb"))
    }

    @Test(arguments: [nil, "", " padded ", "\nx\r\ny\r", "nul\0", "</textarea>\n"])
    func aBoxThatWasNotTouchedKeepsItsValueExactly(note: String?) async throws {
        try await office.change(1) { $0.note = note }
        #expect(try await office.submit(form(), ["set[cents]": "1"]).status == 303)
        #expect(try await office.bill(1) == Bill(id: 1, client: 1, cents: 100, note: note))
    }

    @Test(arguments: [
        ("cents", "-1", "Not <below> zero."), ("cents", "", "This needs a value."),
        ("cents", "0.001", "This must be a number that the field can hold."),
        ("cents", "1e30", "This must be a number that the field can hold."),
        ("cents", "\"><img>", "This must be a number that the field can hold."),
        ("issued", "2026-02-30T10:00", "This must be a day and a time."),
        ("client", "3", "Choose one of the values on offer."),
    ])
    func aBadValueIsRefusedBesideItsField(field: String, typed: String, reason: String) async throws {
        let refused = try await office.submit(form(), ["set[\(field)]": typed, "set[note]": "kept"])
        #expect(refused.status == 422 && refused.alerts == [reason])
        #expect(refused.text.contains(#"name="set[\#(field)]" aria-invalid="true""#))
        #expect(try [refused.box(field), refused.box("note")] == [typed, "kept"])
        #expect(!refused.text.contains(/<below|<img|Secret/))
        #expect(try await office.bill(1) == Bill(id: 1, client: 1))
    }

    @Test(arguments: [
        ("de", "2,50", 250), ("de", "2.50", 250), ("en", "2,50", 250), ("de", "1.234,5", 123_450), ("de", "1.235", nil),
        ("en", "1,235.5", 123_550), ("en", "1,235", nil), ("en", "1,235,000", 123_500_000), ("de", "1,230", 123),
        ("en", "1,23.5", nil), ("de", "1,2,3", nil),
    ])
    mutating func aNumberIsReadAsItsReaderWritesOne(language: String, typed: String, cents: Int?) async throws {
        try await office.change(1) { $0.cents = 150 }
        office.reader.locale = Locale(identifier: language)
        let page = try await form()
        #expect(try page.box("cents") == (language == "de" ? "1,5" : "1.5") && !page.text.contains(#"type="number""#))
        #expect(try await office.submit(page, ["set[cents]": typed]).status == (cents == nil ? 422 : 303))
        #expect(try await office.bill(1).cents == cents ?? 150)
        let filtered = try await office.get("?filter[cents][lte][shown]=\(typed)&filter[cents][gte][shown]=\(typed)")
        #expect(cents == nil ? filtered.status >= 400 : filtered.ids.contains(1))
    }

    @Test mutating func aTimeThatTheClocksSkipIsRefused() async throws {
        office.reader.timeZone = TimeZone(identifier: "Europe/Berlin")
        #expect(
            try await office.submit(form(), ["set[issued]": "2025-03-30T02:30"]).alerts == [
                "The clocks skip this time."
            ])
        #expect(try await office.submit(form(), ["set[issued]": "2025-10-26T02:30"]).status == 303)
    }

    @Test func anEditNeverReplacesAChangeThatItsReaderHasNotSeen() async throws {
        let page = try await form()
        try await office.change(1) { ($0.note, $0.cents) = ("theirs", 5) }
        let refused = try await office.submit(page, ["set[note]": "mine"])
        #expect(refused.status == 409 && refused.alerts.last == "It is now “theirs”. Save again to replace that.")
        #expect(
            try await [refused.box("note"), refused.box("cents"), office.bill(1).note] == ["mine", "0.05", "theirs"])
        #expect(try await office.submit(refused, [:]).status == 303)
        #expect(try await office.bill(1) == Bill(id: 1, client: 1, cents: 5, note: "mine"))
    }

    @Test func editsOfDifferentFieldsBothHold() async throws {
        let page = try await form()
        #expect(try await office.submit(page, ["set[note]": "first"]).status == 303)
        #expect(try await office.submit(page, ["set[cents]": "2"]).status == 303)
        #expect(try await office.bill(1) == Bill(id: 1, client: 1, cents: 200, note: "first"))
    }

    @Test mutating func aWriteBetweenTheCheckAndTheSaveIsAConflict() async throws {
        office.list.editor = .init(["note"]) { [bills = office.bills] (edit: ListRowEdit<Bill>) in
            bills.upsert(Bill(id: 1, client: 1, note: "theirs"))
            try bills.save(edit)
        }
        let refused = try await office.submit(form(), ["set[note]": "mine"])
        #expect(try await office.bill(1).note == "theirs" && refused.status == 409 && refused.box("note") == "mine")
    }

    @Test(arguments: [Bill(id: 1, client: 1, agent: 2), Bill(id: 1, client: 1, status: .paid)])
    mutating func aRowThatLeavesTheScopeOrTheFiltersJustBeforeTheSaveIsLeftAlone(theirs: Bill) async throws {
        office.list.editor = .init(["note"]) { [bills = office.bills] (edit: ListRowEdit<Bill>) in
            bills.upsert(theirs)
            try bills.save(edit)
        }
        let edit = #"{"key":"Bill:1","set":{"note":"mine"},"was":{"note":null}}"#
        #expect(try await office.write("PATCH", edit, to: "?filter[status]=open").code == "conflict")
        #expect(try await office.bill(1) == theirs)
    }

    @Test mutating func aScopedCollectionSavesOnlyItsOwnRowsWhateverListTheEditIsFrom() async throws {
        office.list = ListEndpoint(office.bills.source, secret: "s")
        office.list.editor = .init(["note"], office.bills.scoped(to: Bill.schema.all.filter(\.agent, in: [1])).save)
        for id in [1, 4] { _ = try await office.submit(form(id), ["set[note]": "mine"]) }
        #expect(try await [office.bill(1).note, office.bill(4).note] == ["mine", nil])
    }

    @Test func anEditReachesOnlyItsFieldsAndItsRows() async throws {
        let page = try await form(1, "filter[status]=open&")
        for field in ["status", "agent", "id", "nothing"] {
            let refused = try await office.submit(page, ["set[\(field)]": "2", "set[note]": "kept"])
            #expect(refused.status == 403 && refused.text.contains("kept"))
        }
        #expect(try await form(4).status == 404)
        let outside = try await office.write("PATCH", #"{"key":"Bill:4","set":{"note":"x"},"was":{"note":null}}"#)
        #expect(outside.code == "unknownKey")

        try await office.change(1) { $0.status = .paid }
        let left = try await office.submit(page, ["set[note]": "late"])
        #expect(left.alerts == ["This row no longer matches the filters, so nothing was saved."])
        #expect(try await [left.box("note"), office.bill(1).note, office.bill(4).note] == ["late", nil, nil])
        #expect(try await office.submit(left, [:]).status == 303)

        office.bills.remove(id: 1)
        let gone = try await office.submit(page, ["set[note]": "orphan"])
        #expect(gone.status == 404 && gone.text.contains("orphan"))
    }

    @Test func aProgramEditsWithTheOldValues() async throws {
        func patch(_ set: String, was: String) async throws -> String {
            let answer = try await office.write("PATCH", #"{"key":"Bill:1","set":{\#(set)},"was":{\#(was)}}"#)
            return answer.code ?? answer.status.description
        }
        #expect(try await patch(#""cents":9007199254740993"#, was: #""cents":123450"#) == "204")
        #expect(try await office.bill(1).cents == 9_007_199_254_740_993)
        #expect(try await patch(#""cents":1"#, was: #""cents":9007199254740992"#) == "conflict")
        #expect(try await patch(#""cents":1"#, was: "") == "malformedBody")
        #expect(try await patch(#""cents":null"#, was: #""cents":1"#) == "invalidValue")
        #expect(try await patch(#""note":[]"#, was: #""note":null"#) == "malformedBody")
        #expect(try await patch(#""status":"paid""#, was: #""status":"open""#) == "forbiddenEdit")
    }

    @Test mutating func aTimeIsTypedInTheReadersZone() async throws {
        office.reader.timeZone = TimeZone(identifier: "America/New_York")
        #expect(try await form().box("issued") == "2026-02-28T19:00")
        _ = try await office.submit(form(), ["set[issued]": "2026-07-01T08:30"])
        #expect(try await office.bill(1).issued == Date("2026-07-01T12:30:00Z", strategy: .iso8601))
    }
}
