import Foundation
import ListKitWeb
import Testing

@Suite struct FailureTests {
    func failure(of work: () throws -> Any) throws -> ListFailure {
        ListFailure(try #require(throws: (any Error).self) { _ = try work() })
    }

    func status(of error: any Error) async -> Int {
        await ListEndpoint(.pages { (_: PageRequest<Int>) in throw error }).respond(to: "").status
    }

    @Test func whatCannotGetBetterIsNotRetryable() async throws {
        let lasting: [any Error] = [
            try failure { try JSONDecoder().decode([Int].self, from: Data("{".utf8)) }.underlying,
            CocoaError(.fileReadNoSuchFile), CocoaError(.fileReadCorruptFile), POSIXError(.EACCES),
            NSError(domain: "NSURLErrorDomain", code: -1013), NSError(domain: NSPOSIXErrorDomain, code: Int(ENOENT)),
        ]
        for error in lasting { #expect(await status(of: error) == 500, "\(error)") }
        #expect(await status(of: POSIXError(.ECONNRESET)) == 503)
        #expect(await status(of: POSIXError(.ETIMEDOUT)) == 504)
        #expect(await status(of: NSError(domain: "NSURLErrorDomain", code: -1001)) == 504)
    }

    @Test func fileErrorsAreSentences() throws {
        let missing = "The file does not exist: /no/such/file"
        #expect(try failure { try Data(contentsOf: URL(fileURLWithPath: "/no/such/file")) }.message == missing)
        #expect(
            try failure { try FileHandle(forReadingFrom: URL(fileURLWithPath: "/no/such/file")) }.message == missing)
        #expect(try failure { try FileManager.default.contentsOfDirectory(atPath: "/no/such/file") }.message == missing)
        let folder = try failure { try String(contentsOfFile: "/", encoding: .utf8) }
        #expect(folder.message == "Is a directory: /" && !folder.isRetryable)
    }

    @Test func numbersInFieldsAreExact() throws {
        let numbers = [
            "0.1", "19.99", "12345678901234567890.123456789", "9007199254740993", "-0.000000000000000000001",
        ]
        let decimals = numbers.compactMap { Decimal(string: $0) }
        let screen = ListScreen(ListService([Note(1)]).snapshot) { _ in decimals }
        #expect(screen.json.contains("[0.1,19.99,12345678901234567890.123456789,9007199254740993,"))
        #expect(try decoded(screen.json, as: ListScreen.self).rows[0].fields(as: [Decimal].self) == decimals)
        let doubles = [0.1 + 0.2, 1e200, .leastNonzeroMagnitude]
        let other = ListScreen(ListService([Note(1)]).snapshot) { _ in doubles }
        #expect(try decoded(other.json, as: ListScreen.self).rows[0].fields(as: [Double].self) == doubles)
    }

    @Test func deepNestingIsRefusedBeforeItIsParsed() throws {
        func body(_ inner: String) -> String.UTF8View { #"{"kind":"selectAll","extra":\#(inner)}"#.utf8 }
        let service = ListService([Note(1)], options: ListOptions(selectionMode: .multiple))
        let deep = String(repeating: "[", count: 64) + String(repeating: "]", count: 64)
        let error = #expect(throws: ListRequestError.self) { try service.send(json: body(deep)) }
        #expect(error?.description.contains("deeper than the limit of 64 levels") == true)
        #expect(throws: ListRequestError.self) { try service.restore(json: body(deep)) }
        try service.send(json: body(#""\"\#(deep)""#))
    }
}
