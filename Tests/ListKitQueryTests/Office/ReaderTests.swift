import Foundation
import ListKitWeb
import Testing

/// What follows the reader: their zone, their language, their columns and their views.
@Suite struct ReaderTests {
    var office = Office()

    @Test mutating func wordsNumbersAndTimesFollowTheBrowserOrTheHost() async throws {
        office.reader.timeZone = TimeZone(identifier: "Europe/Berlin")
        office.list.words = ["de": ["Amount": "Betrag", "open": "offen"], "fr": ["Apply": "Appliquer"]]
        let german = try await office.get(language: "de-DE,en;q=0.5")
        #expect(german.text.contains(#"<html lang="de""#) && german.text.contains(">Anwenden<"))
        #expect(
            german.cells("Betrag")[0] == "1.234,50 €" && german.cells("Issued")[0].contains(/^1\. März 2026.* 0?1:00$/))
        #expect(german.cells("Status") == ["offen", "offen", "paid"])
        #expect(try await office.get(language: "fr").text.contains(">Appliquer<"))
        #expect(try await office.get(language: "\"><x").text.contains(#"<html lang="en""#))

        office.reader.locale = Locale(identifier: "en_US")
        #expect(try await office.get(language: "de").cells("Issued")[0].contains(/^Mar 1, 2026.* 1:00 AM$/))
    }

    @Test func sumsAreWrittenInTheReadersLanguage() async throws {
        let page = try await office.get("?group=status", language: "de")
        #expect(page.cells("Amount") == ["2.469,00 €", "1.234,50 €", "3.703,50 €"])
    }

    @Test func errorsAreTranslatedWithTheirValues() async throws {
        let page = try await office.get("?lk-row=Bill:9", language: "de")
        #expect(page.alerts == ["Keine Zeile hat den Schlüssel „Bill:9“."])
    }

    @Test func everyTextHasItsGerman() throws {
        let folder = URL(fileURLWithPath: "../../../Sources/ListKitWeb", relativeTo: URL(fileURLWithPath: #filePath))
        let names = try FileManager.default.subpathsOfDirectory(atPath: folder.path).filter { $0.hasSuffix(".swift") }
        let sources = try names.map { try String(contentsOf: folder.appendingPathComponent($0), encoding: .utf8) }
        let german = try #require(sources.first { $0.contains("static let german") })
        let texts = sources.map { $0.components(separatedBy: "words(\"").dropFirst() }.joined().map {
            $0.prefix { $0 != "\"" }
        }
        #expect(texts.count > 80 && texts.filter { !german.contains("\"\($0)\":") } == [])
    }

    @Test mutating func aFileHasTheReadersClockAndSeparator() async throws {
        try await office.change(1) { ($0.note, $0.issued) = ("1;=2", Date(timeIntervalSince1970: 0)) }
        office.reader.timeZone = TimeZone(identifier: "Asia/Tokyo")
        let query = "rows.csv?columns=issued,note&filter[id]=1"
        let lines = try await [office.get(query), office.get(query, language: "de")].map(\.text)
        #expect(lines[0] == "\u{FEFF}Issued (Asia/Tokyo),Note\r\n1970-01-01 09:00:00,\"1;'=2\"\r\n")
        #expect(lines[1] == "\u{FEFF}Issued (Asia/Tokyo);Note\r\n1970-01-01 09:00:00;\"1;'=2\"\r\n")
    }

    @Test(arguments: [
        ("UTC", "today thisMonth last7Days last30Days thisYear"),
        ("America/Lima", "yesterday lastMonth last7Days last30Days thisYear"),
    ])
    mutating func presetsCountFromTheReadersToday(zone: String, holding: String) async throws {
        office.reader.timeZone = TimeZone(identifier: zone)
        office.list.now = { Date(timeIntervalSince1970: 1_772_323_200 + 12 * 3_600) }
        var found: [String] = []
        for span in "today yesterday thisMonth lastMonth last7Days last30Days thisYear lastYear".split(separator: " ") {
            if try await office.get("?filter[issued][during]=\(span)").ids == [1, 2, 3] { found.append(String(span)) }
        }
        #expect(found.joined(separator: " ") == holding)
        #expect(try await office.get("?filter[issued][during]=lastYear").chips == ["Issued: Last year"])
        #expect(try await office.get("?filter[issued][during]=soon").status == 400)
    }

    @Test func theFormReachesBlankValuesAndAmountsAsTheyAreShown() async throws {
        #expect(try await office.get().text.contains(#"name="filter[note][blank]" value="true"> <bdi>(blank)"#))
        #expect(try await office.get("?filter[note][blank]=true").ids == [2])
        #expect(try await office.get("?filter[note][null]=true").ids == [1, 3])
        try await office.change(2) { $0.cents = 1_999 }
        let cheap = try await office.get("?filter[cents][lte][shown]=19.99")
        #expect(cheap.ids == [2] && cheap.chips == ["Amount ≤ €19.99"])
        #expect(cheap.text.contains(#"name="filter[cents][lte][shown]" value="19.99""#))
    }

    @Test func theFormReachesAValuePastTheLimitOfItsFacet() async throws {
        office.bills.upsert(contentsOf: (101...201).map { Bill(id: $0, client: 1, note: "note \($0)") })
        let page = try await office.get("?limit=1")
        #expect(!page.text.contains("note 201") && page.text.contains(#"name="filter[note][contains]""#))
        #expect(try await office.get("?filter[note][contains]=201").ids == [201])
    }

    @Test func aColumnThatIsNotShownKeepsItsFilterAndItsSearch() async throws {
        try await office.change(3) { $0.note = "urgent" }
        let page = try await office.get("?columns=cents&columns=id&q=urgent&filter[status]=paid")
        #expect(page.headings == ["Amount", "ID"] && page.ids == [3] && page.chips == ["“urgent”", "Status: paid"])
        #expect(page.text.contains(#"name="filter[status]" value="paid" checked"#))
        #expect(try await office.get("?columns=agent,id,id").headings == ["ID"])
    }

    @Test mutating func aTabIsMarkedHoweverItsQueryIsSpelled() async throws {
        office.list.table.tabs = [("Unpaid", "sort=-id&filter[status]=open")]
        for (query, current) in [("", ["All"]), ("?filter%5Bstatus%5D[]=open&q=&sort=-id", ["Unpaid"]), ("?q=x", [])] {
            #expect(
                try await office.get(query).text.matches(of: /aria-current="true">(\w+)/).map { "\($0.1)" } == current)
        }
    }

    @Test mutating func bytesAndSharesHaveFormats() async throws {
        struct Disk: Identifiable {
            let id = 1
            let size = 1_500_000
            let used = 0.125
            let price = Decimal(1_004) / 1_000
        }
        let schema = ListSchema<Disk>([
            .field("id", \.id), .field("size", \.size, [.bytes]), .field("used", \.used, [.percent]),
            .field("price", \.price, [.money("EUR")]),
        ])
        office.list = ListEndpoint(ListCollection([Disk()], schema: schema).source, secret: "s")
        let page = try await office.get(language: "de")
        #expect(page.cells("Size") + page.cells("Used") == ["1,5 MB", "12,5 %"])
        #expect(page.cells("Price")[0].hasPrefix("1,004"))
        #expect(try await office.get("?filter[size][gte][shown]=1.5").ids == [1])
        #expect(try await office.get("?filter[size][gte][shown]=1.6").ids == [])
    }

    @Test(arguments: ["filter[cents][gte]=abc", "filter[issued][during]=never", "filter[client.country][like]=x"])
    func theWayBackFromAMistakeKeepsTheRestOfTheQuery(mistake: String) async throws {
        let page = try await office.get("?\(mistake)&q=hello&sort=-id")
        #expect(page.status == 400 && page.text.contains(#"href="?q=hello&amp;sort=-id""#))
    }
}
