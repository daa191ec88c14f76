import ListKitWeb
import Testing

/// Actions that ask first, take inputs, or are for only some rows.
@Suite struct AskingTests {
    struct Discount {
        var share = 0.1
        var reason = ""
    }

    var office = Office()

    var statuses: [Status] { get async throws { try await office.bills.rows(Bill.schema.all).map(\.status) } }

    @Test func anActionOnManyRowsSaysHowManyAndAsksFirst() async throws {
        let asked = try await office.submit(office.get("?limit=1"), ["action": "pay", "scope": "all"])
        #expect(asked.status == 200 && asked.text.contains("This will be done for 2 rows."))
        #expect(try await statuses == [.open, .open, .paid, .open])

        // It has named both rows, so it is for just those.
        office.bills.upsert(Bill(id: 5, client: 1))
        #expect(try await office.submit(asked, [:]).headers["Location"] == "?limit=1&done=2%3Apay")
        #expect(try await statuses == [.paid, .paid, .paid, .open, .open])
    }

    @Test func anActionOnMoreRowsThanAreNamedIsRefusedIfTheyHaveGrown() async throws {
        office.bills.upsert(contentsOf: (5...13).map { Bill(id: $0, client: 1) })
        let asked = try await office.submit(office.get("?limit=1"), ["action": "pay", "scope": "all"])
        office.bills.upsert(Bill(id: 14, client: 1))
        let refused = try await office.submit(asked, [:])
        #expect(refused.alerts == ["There are now 12 such rows, and not 11. Nothing was changed."])
        office.bills.remove(id: 14)
        #expect(try await office.submit(asked, [:]).headers["Location"] == "?limit=1&done=11%3Apay")
    }

    @Test func rowsThatAnActionIsNotForAreSkippedAndSaid() async throws {
        let asked = try await office.submit(office.get(), ["action": "pay", "scope": "page"])
        #expect(asked.text.contains("This will be done for 2 rows. It will be skipped for 1 row."))
        let after = try await office.get(#require(try await office.submit(asked, [:]).headers["Location"]))
        #expect(after.text.contains("Pay: done for 2 rows. Not done for 1 row that it is not for."))
        #expect(try await office.write("POST", #"{"action":"pay","keys":["Bill:3"]}"#).code == "refusedAction")
    }

    @Test mutating func aRowsButtonIsOnlyWhereItAppliesAndAsksIfToldTo() async throws {
        let drop = ListEndpoint.Action.row("drop", title: "Drop") { [bills = office.bills] (bill: Bill) in
            bills.remove(id: bill.id)
        }
        .only(for: Bill.schema.all.filter(\.status, in: [.paid]))
        office.list.actions = [drop.askingFirst()]
        let page = try await office.get()
        let buttons = page.text.matches(of: /name="row" value="([^"]*)" aria-label="([^"]*)"/)
        #expect(buttons.map(\.2) == ["Drop Bill 3"])
        #expect(try await office.submit(page, ["row": buttons[0].1.unescaped]).status == 200)
        #expect(try await statuses == [.open, .open, .paid, .open])
        office.list.actions = [drop]
        #expect(try await office.submit(page, ["row": buttons[0].1.unescaped]).status == 303)
        #expect(try await statuses == [.open, .open, .open])
    }

    @Test mutating func inputsAreAskedForCheckedAndKept() async throws {
        let inputs = ListInputs(Discount(), [.field("share", \.share, [.percent]), .field("reason", \.reason)])
        office.list.actions = [
            .selection("cut", title: "Cut", inputs: inputs) {
                [bills = office.bills] (chosen: ListSelection<Bill>, cut) in
                guard cut.share < 1 else { throw ListRequestError(field: "share", "Too much.") }
                try await bills.change(chosen.query) { $0.note = "\(cut.share) \(cut.reason)" }
            }
        ]
        let asked = try await office.submit(office.get(), ["action": "cut", "key": "Bill:2"])
        #expect(try asked.box("share") == "10")
        let refused = try await office.submit(asked, ["set[share]": "150", "set[reason]": "<late>"])
        #expect(try refused.status == 422 && refused.alerts == ["Too much."] && refused.box("reason") == "<late>")
        #expect(try await office.submit(refused, ["set[share]": "12.5"]).status == 303)
        #expect(try await [office.bill(1).note, office.bill(2).note] == [nil, "0.125 <late>"])

        #expect(try await office.write("POST", #"{"action":"cut","keys":["Bill:1"],"inputs":{"x":1}}"#).status == 400)
        _ = try await office.write("POST", #"{"action":"cut","keys":["Bill:1"],"inputs":{"reason":"r"}}"#)
        #expect(try await office.bill(1).note == "0.1 r")
    }

    @Test mutating func aFormAddsARowToTheListThatItWasOpenedFrom() async throws {
        let inputs = ListInputs(Bill(id: 9, client: 0), [.field("client", \.client), .field("note", \.note)])
        office.list.actions = [
            .form("add", title: "Add", inputs: inputs) { [bills = office.bills] in bills.upsert($0) }
        ]
        let asked = try await office.submit(office.get("?filter[client]=2"), ["action": "add"])
        #expect(try asked.box("client") == "2")
        #expect(try await office.submit(asked, ["set[client]": "3"]).alerts == ["Choose one of the values on offer."])
        #expect(try await office.submit(asked, [:]).status == 303)
        #expect(try await office.bill(9) == Bill(id: 9, client: 2))
    }
}
