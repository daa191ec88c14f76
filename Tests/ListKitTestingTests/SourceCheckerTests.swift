import ListKitTesting
import Testing

@Suite(.timeLimit(.minutes(20))) struct SourceCheckerTests {
    /// Pages of the teas, where `next` says where the page after one starts.
    static func paged(total: Int? = nil, next: @escaping @Sendable (_ end: Int) -> Int?) -> ListSource {
        .pages { (request: PageRequest<Int>) in
            try Task.checkCancellation()
            let page = teas.dropFirst(request.cursor ?? 0).prefix(request.pageSize ?? 2)
            return ListPage(page, next: next(page.endIndex), totalCount: total)
        }
    }

    static func tree(_ children: [Int?: [Int]]) -> ListSource {
        let isParent: @Sendable (Tea) -> Bool = { children[$0.id] != nil }
        return .children(where: isParent) { (parent: Tea?) in
            try Task.checkCancellation()
            return children[parent?.id, default: []].map { Tea(id: $0, title: "T\($0)") }
        }
    }

    @Test func soundSourcesPass() async throws {
        try await SourceChecker().check(.canned(teas, pageSize: 2))
        try await SourceChecker(query: "zzz").check(.canned(teas, pageSize: 2))
        try await SourceChecker(requestLimit: 2).check(.canned(teas, pageSize: 1))
        try await SourceChecker().check(Self.tree([nil: [1, 2], 1: [3], 3: [4]]))
        try await SourceChecker(identity: .path).check(Self.tree([nil: [1, 2], 1: [3], 2: [3]]))
        try await SourceChecker(checksCancellation: false).check(.all { teas })
    }

    @Test func eachFaultIsCaughtAndNamed() async {
        let runs = StateSubject(0)
        let table: [(ListSource, [String])] = [
            (Self.paged { $0 < 3 ? $0 - 1 : nil }, ["repeatedID: Tea:2 comes twice (first page; page 1)."]),
            (
                Self.paged { $0 < 4 ? $0 + 1 : nil },
                ["skippedID: Whether 2 rows can be reached depends on the page size, first Tea:3."]
            ),
            (
                Self.paged(total: 5) { $0 < 4 ? $0 + 1 : nil },
                ["skippedID: The total is 5, but the rows end after 4 (page 3)."]
            ),
            (Self.paged { $0 }, ["cursorLoop: The cursor 5 is given a second time (page 5)."]),
            (
                .pages { (request: PageRequest<Int>) in ListPage([], next: (request.cursor ?? 0) + 1) },
                ["cursorLoop: 20 pages in a row are empty (page 19)."]
            ),
            (
                .all {
                    try Task.checkCancellation()
                    runs.value += 1
                    return runs.value == 1 ? teas : teas.prefix(3) + teas.suffix(2).reversed()
                }, ["unstableOrder: Row 4 was Tea:4 in one reading and Tea:5 in the next."]
            ),
            (
                .all { teas },
                ["ignoredCancellation: A cancelled request did not throw. Call `try Task.checkCancellation()`."]
            ),
            (
                Self.tree([nil: [1], 1: [2], 2: [1, 3], 3: [4, 4]]),
                [
                    "cycle: Tea:1 is among its own descendants (first page; first page under T2).",
                    "repeatedID: Tea:4 comes twice (first page under T3; first page under T3).",
                ]
            ),
            (
                .canned(teas, pageSize: 2, failingPages: [2]),
                ["failedRequest: A request threw (page 2): Simulated failure"]
            ),
        ]
        for (source, faults) in table {
            let lines = await failure { try await SourceChecker().check(source) }.split(separator: "\n  ")
            #expect(lines.dropFirst().map(String.init) == faults)
        }
    }

    @Test func underPathIdentityACycleIsAChainWithNoEnd() async {
        #expect(await SourceChecker(identity: .path).faults(in: Self.tree([nil: [1], 1: [1]])).map(\.kind) == [.cycle])
    }

    @Test func aSourceThatNeverAnswersDoesNotHangTheChecker() async {
        let script = ScriptedSource<Int>()
        #expect(
            await failure { try await SourceChecker(timeout: instant).check(script.source) } == """
                The source has 1 fault:
                  failedRequest: A request took more than 0.001 seconds (first page).
                """)
    }
}
