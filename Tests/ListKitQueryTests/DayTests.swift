import Foundation
import ListKitWeb
import Testing

private struct Visit: Identifiable {
    let id: Int
    var at: Date?
    var due: Date? { at }
}

private let visits = ListSchema<Visit>([.field("id", \.id), .field("at", \.at), .field("due", \.due, [.day])])

private func time(_ text: String) throws -> Date { try Date(text, strategy: .iso8601) }

private func zone(_ name: String) throws -> TimeZone { try #require(TimeZone(identifier: name)) }

private func rows(_ times: String?...) throws -> [Visit] {
    try zip(1..., times).map { Visit(id: $0, at: try $1.map(time)) }
}

private func ids(_ query: ListQuery<Visit>, among rows: [Visit]) async -> [Int] {
    let list = ListService(rows)
    await list.load(query)
    return list.of(Visit.self).visible.map(\.id)
}

@Suite struct DayTests {
    @Test(arguments: [
        ("at:2024-03-31", [2, 3]), ("-at:2024-03-31", [1, 4, 5]), ("at>2024-03-31", [4]),
        ("at>=2024-03-31", [2, 3, 4]),
        ("at<2024-03-31", [1]), ("at<=2024-03-31", [1, 2, 3]), ("at:2024-03-30,2024-04-01", [1, 4]),
        ("at:2024-03-30,2024-03-31T00:00Z", [1, 2]), ("at<=9999-12-31", [1, 2, 3, 4]), ("at>9999-12-31", []),
        ("at>=0001-01-01", [1, 2, 3, 4]),
    ])
    func aDayIsTheWholeDayUnderEveryOperator(text: String, expected: [Int]) async throws {
        let rows = try rows(
            "2024-03-30T23:59:59Z", "2024-03-31T00:00:00Z", "2024-03-31T23:59:59Z", "2024-04-01T00:00:00Z", nil)
        #expect(await ids(try visits.query(text), among: rows) == expected)
    }

    /// Short and long days, a midnight that is skipped, one that comes twice, a half hour, and a day that never was.
    @Test(arguments: [
        ("Europe/Berlin", "2024-03-31"), ("Europe/Berlin", "2024-10-27"), ("America/Sao_Paulo", "2018-11-04"),
        ("America/Sao_Paulo", "2018-02-17"), ("America/Havana", "2023-11-05"), ("Australia/Lord_Howe", "2024-04-07"),
        ("Pacific/Apia", "2011-12-30"), ("Pacific/Apia", "2011-12-31"), ("Asia/Kathmandu", "2024-02-29"),
    ])
    func aDayHasTheTimesThatTheReadersCalendarShowsAsThatDay(name: String, day: String) async throws {
        let start = try time(day + "T00:00:00Z") - 86_400
        let rows = (0..<288).map { Visit(id: $0, at: start + Double($0) * 900) }
        let style = Date.ISO8601FormatStyle(timeZone: try zone(name)).year().month().day()
        let tests: [(String, (String) -> Bool)] = [(":", { $0 == day }), ("<=", { $0 <= day }), (">=", { $0 >= day })]
        for (sign, passes) in tests {
            let query = try visits.query("at\(sign)\(day)").inTimeZone(zone(name))
            #expect(await ids(query, among: rows) == rows.filter { passes($0.at?.formatted(style) ?? "") }.map(\.id))
        }
    }

    @Test func aTimeWithNoZoneIsTheReaders() async throws {
        let rows = try rows("2024-03-31T00:59:00Z", "2024-03-31T01:00:00Z", "2024-03-31T07:30:00Z")
        let berlin = try zone("Europe/Berlin")
        #expect(await ids(try visits.query("at:2024-03-31T09:30").inTimeZone(berlin), among: rows) == [3])
        #expect(await ids(try visits.query("at:2024-03-31T09:30Z").inTimeZone(berlin), among: rows) == [])
        // The clocks went from 02:00 to 03:00.
        #expect(await ids(try visits.query("at>=2024-03-31T02:30").inTimeZone(berlin), among: rows) == [2, 3])
    }

    @Test(arguments: [
        "2016-12-31t23:59:59z", "2016-12-31T23:59:60Z", "2016-12-31T23:59:60.5-00:00", "2016-12-31+23:59:59.123456789Z",
        "2017-01-01T01:59:59%2B02:00", "2017-01-01T01:59:59+02:00", "+2016-12-31+",
    ])
    func anyTimeOfRFC3339IsTaken(text: String) async throws {
        let source = ListCollection(try rows("2016-12-31T23:59:58Z", "2017-01-01T00:00:00Z"), schema: visits).source
        let page = await ListEndpoint(source, secret: "s").respond(to: "filter[at][lte]=" + text)
        #expect(page.screen.rows.map(\.key) == ["Visit:1"])
    }

    @Test(arguments: ["2023-02-29", "2024-04-31", "2024-13-01", "31.03.2024", "2024-03-31T24:00"])
    func aDayThatDoesNotExistIsRefused(text: String) {
        let error = #expect(throws: ListError.self) { try visits.query("at<=" + text) }
        #expect(error?.description.hasPrefix("The filter on “at” must be a day of the calendar") == true)
    }

    @Test func anEndpointAnswersExportsAndActsInItsReadersZone() async throws {
        let rows = try rows(
            "2024-03-30T14:59:00Z", "2024-03-30T15:00:00Z", "2024-03-31T14:59:00Z", "2024-03-31T15:00:00Z")
        let acted = Locked<[Int]>([])
        let action = ListEndpoint.Action.selection("end", title: "End") { (chosen: ListSelection<Visit>) in
            let found = await ids(chosen.query, among: rows)
            acted.withLock { $0 = found }
        }
        let shared = ListEndpoint(ListCollection(rows, schema: visits).source, secret: "s", actions: [action])
        let tokyo = shared.inTimeZone(try zone("Asia/Tokyo"))
        let day = "filter[at][gte]=2024-03-31&filter[at][lte]=2024-03-31"
        #expect(await shared.respond(to: day).screen.rows.map(\.key) == ["Visit:3", "Visit:4"])

        let first = await tokyo.respond(to: day + "&limit=1")
        #expect(await tokyo.respond(to: first.screen.links?.next).screen.rows.map(\.key) == ["Visit:3"])
        #expect(await shared.respond(to: first.screen.links?.next).status == 400)
        #expect(
            try await tokyo.export(day).reduce("", +).split(separator: "\r\n").map(\.first).dropFirst() == ["2", "3"])
        _ = await tokyo.perform(json: #"{"action": "end", "all": true, "count": 2}"#.utf8, to: day)
        #expect(acted.withLock { $0 } == [2, 3])

        let page = HTMLTable().render(first).description
        #expect(page.contains(#"<input type="date" name="filter[at][lte]" value="2024-03-31""#))
        #expect(page.contains("2024-03-31 00:00:00 +09:00"))
    }

    @Test func aSavedViewKeepsItsDayAndItsZone() async throws {
        let rows = try rows("2024-03-30T15:00:00Z", "2024-03-31T15:00:00Z")
        let tokyo = ListService(rows, options: ListOptions(timeZone: try zone("Asia/Tokyo")))
        await tokyo.load(visits.all)
        #expect(tokyo.snapshot.viewState.timeZone == nil)
        tokyo.send(.filter("at", .in, ["2024-03-31"]))
        var saved = try JSONDecoder().decode(ListViewState.self, from: JSONEncoder().encode(tokyo.snapshot.viewState))
        #expect(saved.filters == [ListFilter("at", .in, ["2024-03-31"])])

        let other = ListService(rows)
        await other.load(visits.all)
        other.restore(saved)
        #expect(other.of(Visit.self).visible.map(\.id) == [1])
        other.restore(ListViewState())
        other.send(.filter("at", .in, ["2024-03-31"]))
        #expect(other.of(Visit.self).visible.map(\.id) == [2])
        let faults = other.diagnostics.record()
        saved.timeZone = "Mars/Olympus"
        other.restore(saved)
        #expect(faults.values.map(\.description) == ["The time zone “Mars/Olympus” is not known."])
    }

    @Test func aClientThatMayNotFilterCannotMoveTheHostsDay() async throws {
        let list = ListService(try rows("2024-03-31T12:00:00Z", "2024-04-01T02:00:00Z"))
        await list.load(try visits.query("at:2024-03-31"))
        let ticket = #"{"state": {"version": 1, "timeZone": "America/Los_Angeles"}}"#
        _ = try await ListViews(allowing: ListAction.Kind.viewing).connect(json: ticket.utf8, owner: "a") { list }
        #expect(list.of(Visit.self).visible.map(\.id) == [1])
    }

    @Test func aHostsOwnStoreIsGivenExactTimes() throws {
        func filters(_ text: String) throws -> [String] {
            try visits.query(text).inTimeZone(zone("Asia/Tokyo")).filters.map {
                "\($0.op.rawValue) \($0.values[0] ?? "")"
            }
        }
        #expect(try filters("at:2024-03-31") == ["gte 2024-03-30T15:00:00Z", "lt 2024-03-31T15:00:00Z"])
        #expect(try filters("at!=2024-03-31T09:30") == ["ne 2024-03-31T00:30:00Z"])
        #expect(try filters("due<=2024-03-31") == ["lte 2024-03-31"])
    }

    @Test func aFieldOfDaysIsTheSameForEveryReader() async throws {
        let rows = try rows("2024-03-30T00:00:00Z", "2024-03-31T00:00:00Z")
        let west = try zone("America/Los_Angeles")
        let endpoint = ListEndpoint(ListCollection(rows, schema: visits).source, secret: "s").inTimeZone(west)
        for value in ["2024-03-31", "2024-03-31T00:00:00Z"] {
            let page = await endpoint.respond(to: "filter[due]=" + value)
            #expect(page.screen.rows.map(\.key) == ["Visit:2"])
            #expect(page.body.contains(#""due":"2024-03-31","#))
            #expect(HTMLTable().render(page).description.contains("<bdi>2024-03-31</bdi>"))
        }
        #expect(try await endpoint.export("").reduce("", +).hasSuffix("2,2024-03-30 17:00:00,2024-03-31\r\n"))
        let overdue = visits.all.filter(\.due, in: ..<(try time("2024-03-31T12:00:00Z")))
        #expect(await ids(overdue, among: rows) == [1])
    }
}
