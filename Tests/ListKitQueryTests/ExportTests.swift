import ListKitTesting
import ListKitWeb
import Testing

@Suite struct ExportTests {
    func csv(_ rows: [Order], _ query: String = "") async throws -> String {
        try await ListEndpoint(ListCollection(rows, schema: schema).source, secret: "s").export(query).reduce("", +)
    }

    @Test func itHasEveryMatchingRowInOrderAndNoHiddenField() async throws {
        let text = try await csv(orders(6), "filter[status]=open&sort=-id&limit=1&page=2")
        #expect(text == "\u{FEFF}ID,Customer,Status,Total,Assignee\r\n6,Ada,open,600,kim\r\n3,Ada,open,300,\r\n")
        #expect(try await csv([]) == "\u{FEFF}ID,Customer,Status,Total,Assignee\r\n")
    }

    @Test(arguments: [
        ("=1+1", #""'=1+1""#), (" @x", #""' @x""#), ("-5", #""'-5""#), ("+a", #""'+a""#), ("\tx", "\"'\tx\""),
        ("a,\"b\"\n", "\"a,\"\"b\"\"\n\""), ("a;=1", #""a;'=1""#), ("", #""""#), ("100%", "100%"),
        ("a\r\n -1\t@b; c-d", "\"a\r\n '-1\t'@b; c-d\""), (#"a;"=1"#, #""a;""'=1""#), ("a,=1", #""a,=1""#),
        ("\"\u{301}", "\"\"\"\u{301}\""),
    ])
    func textStaysTextAndANumberStaysANumber(text: String, cell: String) async throws {
        let file = try await csv([Order(id: 1, customer: text, cents: -5)])
        #expect(Array(file.utf8.drop { $0 != 10 }.dropFirst()) == Array("1,\(cell),open,-5,\r\n".utf8))
    }

    /// Where commas part no cells, such a line is one cell, and `-1,5+x` would be a sum.
    @Test func aLineThatStartsWithAMinusIsNoFormula() async throws {
        #expect(try await csv([Order(id: -1, customer: "5+x")]).hasSuffix("\r\n-1,\"5+x\",\"open\",0,\r\n"))
    }

    @Test(arguments: [(1.5e20, "150000000000000000000"), (-2.5e-7, "-0.00000025"), (0.1, "0.1")])
    func aRealIsWrittenInFull(value: Double, cell: String) async throws {
        struct Reading: Identifiable {
            let id = 1
            let value: Double
        }
        let schema = ListSchema<Reading>([.field("id", \.id), .field("value", \.value)])
        let list = ListEndpoint(ListCollection([Reading(value: value)], schema: schema).source, secret: "s")
        #expect(try await list.export("").reduce("", +).hasSuffix("\r\n1,\(cell)\r\n"))
    }

    @Test func itNeedsASecret() async {
        let list = ListEndpoint(collection(1).source)
        let failure = await #expect(throws: ListFailure.self) { try await list.export("").reduce("", +) }
        #expect(failure?.message == "An endpoint with a schema needs a secret.")
    }

    @Test func itReadsOnlyAsFarAsItIsAskedAndReportsAFailure() async throws {
        let reads = Locked(0)
        let reports = Locked<[Int]>([])
        let source = ListSource.queries(schema) { request in
            let read = reads.withLock { count in
                count += 1
                return count
            }
            guard read < 3 else { throw SimulatedError() }
            return request.page((0...1_000).map { Order(id: read * 1_000 + $0) })
        }
        var list = ListEndpoint(source, secret: "s")
        list.onRequest = { report in reports.withLock { $0.append(report.status) } }
        var pieces = try list.export("").makeAsyncIterator()
        #expect(try await pieces.next()?.utf8.count { $0 == 10 } == 1_001 && reads.withLock { $0 } == 1)
        #expect(try await pieces.next()?.hasPrefix("2000,Ada") == true)
        await #expect(throws: SimulatedError.self) { try await pieces.next() }
        #expect(throws: ListRequestError.self) { try list.export("sort=shop") }
        #expect(reports.withLock { $0 } == [503, 400])
    }
}
