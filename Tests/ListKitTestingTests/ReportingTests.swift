import ListKitTestReporting
import Testing
import XCTest

struct ReportingTests {
    /// The lines and the texts of the issues that the body records.
    func issues(isolation: isolated (any Actor)? = #isolation, of body: () async throws -> Void) async -> [String] {
        let seen = StateSubject<[String]>([])
        try? await withKnownIssue(isIntermittent: true, isolation: isolation) {
            try await body()
        } matching: { issue in
            let text = issue.comments.first?.rawValue.prefix(28) ?? "\(issue.error.map { "\($0)" } ?? "")"
            seen.value.append("\(issue.sourceLocation?.fileName ?? ""):\(issue.sourceLocation?.line ?? 0) \(text)")
            return true
        }
        return seen.value
    }

    @Test func aFailureIsRecordedOnceAtTheLineOfItsCheck() async {
        let line = #line + 4
        let found = await issues {
            try withListChecks { checks in
                let recorder = checks.recorder(ListService(teas))
                try recorder.expect(titles: [])
            }
        }
        #expect(found == ["ReportingTests.swift:\(line) The titles are not as expect"])
    }

    @MainActor @Test func recordersThatWereNotFinishedAreRecordedWhereTheyWereMade() async {
        let line = #line + 3
        let found = await issues {
            try await withListChecks { checks in
                _ = checks.recorder(ListService(teas))
                _ = checks.view { 1 }
                try checks.recorder(ListService(teas)).finish()
                try await checks.view { 2 }.finish()
            }
        }
        #expect(found == [line, line + 1].map { "ReportingTests.swift:\($0) This recorder was never fini" })
    }

    @Test func otherErrorsAreThrownOn() {
        #expect(throws: SimulatedError()) { try withListChecks { _ in throw SimulatedError() } }
    }
}

#if !canImport(ObjectiveC)
final class XCTestReportingTests: XCTestCase {
    private var failures: [String] = []
    private var isCollecting = false

    override func recordFailure(withDescription text: String, inFile file: String, atLine line: Int, expected: Bool) {
        guard isCollecting else {
            return super.recordFailure(withDescription: text, inFile: file, atLine: line, expected: expected)
        }
        failures.append("\(file):\(line) \(text.contains("The titles are not as expected"))")
    }

    func testAFailureIsRecordedAtTheLineOfItsCheck() throws {
        isCollecting = true
        try withListChecks { try $0.recorder(ListService(teas)).expect(titles: []) }
        isCollecting = false
        XCTAssertEqual(failures, ["\(#filePath):\(#line - 2) true"])
    }

    /// XCTest serves the main queue from a run loop, and Swift Testing does not.
    func testTheExplorerFollowsTheMainActor() async throws {
        let explorer = RaceExplorer(isStrict: true, includesFailures: false)
        let coverage = try await explorer.explore(typing(dropsOldAnswers: true))
        XCTAssertEqual(coverage.orderCount, 3)
    }
}
#endif
