import Foundation
import ListKitTesting
import ListKitWeb
import Testing

@Suite struct FieldTests {
    struct Code: RawRepresentable, Sendable {
        let rawValue: String

        init?(rawValue: String) {
            guard rawValue.count == 2 else { return nil }
            self.rawValue = rawValue
        }
    }

    struct Sample: Identifiable, Sendable {
        var id = UUID(uuid: (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10))
        var small: UInt8 = 1
        var large = UInt64.max
        var ratio = 0.1
        var price = Decimal(string: "12345678901234567890.01") ?? 0
        var isNew = true
        var placed = Date(timeIntervalSince1970: 1_714_555_800.25)
        var code = Code(rawValue: "fr")
        var fileName = ""
    }

    static let schema = ListSchema<Sample>([
        .field("id", \.id), .field("small", \.small), .field("large", \.large), .field("ratio", \.ratio),
        .field("price", \.price), .field("isNew", \.isNew), .field("placed", \.placed), .field("code", \.code),
        .field("file_name", \.fileName, [.ordered { ($0.count, $0) < ($1.count, $1) }]),
    ])

    func respond(to query: String, _ rows: [Sample] = [Sample()]) async -> ListResponse {
        await ListEndpoint(ListCollection(rows, schema: Self.schema).source, secret: "s").respond(to: query)
    }

    @Test func valuesAreNotRoundedOnTheWayOut() async throws {
        let response = await respond(to: "")
        let expected = """
            "fields":{"code":"fr","file_name":"","id":"00000000-0000-0000-0000-00000000000A","isNew":true,\
            "large":18446744073709551615,"placed":"2024-05-01T09:30:00.250Z","price":12345678901234567890.01,\
            "ratio":0.1,"small":1}
            """
        #expect(response.body.contains(expected))
        let titles = ["ID", "Small", "Large", "Ratio", "Price", "Is new", "Placed", "Code", "File name"]
        #expect(response.screen.fields.map(\.title) == titles)
    }

    @Test(arguments: [
        "[id]=00000000-0000-0000-0000-00000000000a", "[large]=18446744073709551615", "[ratio]=1e-1", "[isNew]=true",
        "[price]=12345678901234567890.010", "[price][gt]=12345678901234567890.009", "[code]=fr", "[small][]=1",
        "[placed]=2024-05-01+04:00:00.250000999-0530", "[placed]=2024-05-01T11:30:00.25%2B02:00",
        "[placed][gt]=2024-04-30", "[placed][lt]=2024-05-01T09:31",
    ])
    func aClientCanSpellEachKindOfValue(filter: String) async {
        let other = Sample(
            id: UUID(), small: 2, large: 0, ratio: .nan, price: 0, isNew: false,
            placed: filter.contains("lt") ? .distantFuture : .distantPast, code: nil)
        #expect(
            await respond(to: "filter" + filter, [other, Sample()]).screen.rows.map(\.key) == ["Sample:\(Sample().id)"])
    }

    @Test(arguments: [
        "[id]=7", "[small]=256", "[small]=1.0", "[large]=-1", "[ratio]=nan", "[ratio]=1x", "[price]=1,5", "[price]=1e3",
        "[price]=0." + String(repeating: "1", count: 50), "[isNew]=yes", "[placed]=2023-02-30", "[placed]=yesterday",
        "[placed]=2024-05-01T25:00", "[placed]=1900-02-29", "[placed]=2024-05-01T09:30:00.",
        "[placed]=2024-05-01T09:30%2B2", "[code]=fra", "[code][null]=1",
    ])
    func aValueThatTheFieldCannotHoldIsRefused(filter: String) async {
        let response = await respond(to: "filter" + filter)
        #expect(response.status == 400)
        #expect(response.message.hasPrefix("The parameter filter\(filter.prefix { $0 != "=" }) must be"))
    }

    /// Before 1582, Foundation's calendar is the Julian, which ISO 8601's never is.
    @Test func datesAreWrittenAndReadInTheGregorianCalendar() {
        var random = SeededGenerator(seed: 1)
        for _ in 0..<2_000 {
            let seconds = Int64.random(in: -12_219_292_800...253_402_300_799, using: &random)
            let text = Date(timeIntervalSince1970: Double(seconds)).formatted(.iso8601)
            #expect(Instant(seconds: Double(seconds))?.text() == text)
            #expect(Instant(text)?.seconds == Double(seconds))
        }
        #expect(Instant(seconds: -12_219_292_801)?.text() == "1582-10-14T23:59:59Z")
        #expect(Instant(seconds: Date.distantPast.timeIntervalSince1970)?.text() == "0001-01-01T00:00:00Z")
    }

    @Test func notANumberSortsLastAndAHostMayChooseAnOrder() async {
        let rows = [(Double.nan, "f10"), (.infinity, "f9"), (-1, "f100")].enumerated().map {
            Sample(id: UUID(), small: UInt8($0), ratio: $1.0, fileName: $1.1)
        }
        func order(_ sort: String) async -> [Int?] {
            await respond(to: "sort=" + sort, rows).screen.rows.map { row in
                rows.firstIndex { $0.id == Self.schema.id(forKey: row.key) }
            }
        }
        #expect(await order("ratio") == [2, 1, 0])
        #expect(await order("-ratio") == [1, 2, 0])
        #expect(await order("file_name") == [1, 0, 2])
    }

    @Test func aMistakeInADeclarationStopsTheProgram() async {
        await #expect(processExitsWith: .failure) { _ = ListSchema<Order>([.field("a", \.id), .field("a", \.cents)]) }
        await #expect(processExitsWith: .failure) { _ = ListSchema<Order>([.field("id", \.id)], sort: "cents") }
        await #expect(processExitsWith: .failure) {
            _ = ListSchema<Order>([.field("id", \.id)]).all.sorted(by: \.cents)
        }
    }
}
