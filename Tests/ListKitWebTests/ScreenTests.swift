import Foundation
import ListKitWeb
import TestSupport
import Testing

@Suite struct ScreenTests {
    @Test func eachStateHasItsOwnMembersAndOnlyItemsHasRows() {
        let rest = #""statuses":{"refresh":{},"append":{},"prepend":{}}"#
        let noRows = #"\#(rest),"rowCount":0,"offset":0,"rows":[]}"#
        let service = ListService()
        #expect(ListScreen(service.snapshot).json == #"{"version":1,"state":"empty","emptyReason":"noData",\#(noRows)"#)
        service.setItems([Note(1)])
        let row = #"{"key":"Note:1","kind":"Note","title":"Note 1","depth":0}"#
        let items = #"{"version":1,"state":"items",\#(rest),"rowCount":1,"offset":0,"rows":[\#(row)]}"#
        #expect(ListScreen(service.snapshot).json == items)
        service.listState = .loading
        #expect(ListScreen(service.snapshot).json == #"{"version":1,"state":"loading",\#(noRows)"#)
        service.fail(
            ListFailure(message: "private", code: "busy", publicMessage: "Later.", retryAfter: .milliseconds(1200)))
        let error = #""error":{"message":"Later.","code":"busy","retryable":true,"retryAfter":2}"#
        #expect(ListScreen(service.snapshot).json == #"{"version":1,"state":"error",\#(error),\#(noRows)"#)
    }

    @Test func aWindowIsCutToTheRowsAndReadsNoOthers() {
        let service = ListService((0..<100).map { Note($0) })
        let cases: [(Range<Int>, Int, Int)] = [
            (10..<13, 10, 3), (98..<500, 98, 2), (-5..<1, 0, 1), (200..<Int.max, 100, 0),
        ]
        for (window, offset, count) in cases {
            let screen = ListScreen(service.snapshot, window: window) { item in
                #expect(window.contains(item.as(Note.self)?.id ?? .min))
                return nil
            }
            #expect(screen.rows.map(\.key) == (offset..<offset + count).map { "Note:\($0)" })
            #expect(screen.offset == offset)
            #expect(screen.rowCount == 100)
        }
    }

    @Test func privateErrorTextIsNowhereInAScreenOrAPage() async {
        let source = ListSource.pages { (request: PageRequest<Int>) in
            guard request.parent == nil, request.cursor == nil else { throw privateFailure }
            return ListPage([Note(1)], next: 1)
        }
        let service = ListService(source: source.withChildren { (_: Note) in true })
        await service.refresh()
        await service.loadMore()
        service.expand(ListID(Note(1)))
        await service.settled()
        let withRows = service.snapshot
        #expect(ListScreen(withRows).statuses.append.error?.message == "The list could not be loaded.")
        #expect(ListScreen(withRows).rows.first?.children.error?.message == "The list could not be loaded.")
        service.fail(privateFailure)
        for snapshot in [withRows, service.snapshot] {
            let html = HTMLRenderer().render(snapshot).description
            #expect(html.contains("could not be loaded"))
            #expect(!(html + ListScreen(snapshot).json).contains("hunter2"))
        }
    }

    @Test func absurdWaitsAreCutToFit() {
        for (wait, seconds) in [(Duration.seconds(Int64.max) * 4, Int(Int32.max)), (.seconds(-3), 0)] {
            let service = ListService()
            service.fail(ListFailure(message: "", retryAfter: wait))
            #expect(ListScreen(service.snapshot).error?.retryAfter == seconds)
        }
    }

    @Test func awkwardTitlesComeBackExactlyAndCannotLeaveAScriptOrALine() throws {
        let screen = ListScreen(ListService(values: awkwardTitles).snapshot)
        for json in [screen.json, try encoded(screen)] {
            let back: ListScreen = try decoded(json)
            #expect(back.rows.map { Array($0.title.utf8) } == awkwardTitles.map { Array($0.utf8) })
        }
        #expect(Set(screen.json.unicodeScalars).isDisjoint(with: "<\n\r\0\u{1B}\u{9B}\u{202E}\u{2028}".unicodeScalars))
    }

    @Test func matchesAreInUTF16AndAHostsOddRangesAreTidied() {
        let service = ListService(values: ["😀 Crème"])
        service.search("creme")
        #expect(ListScreen(service.snapshot).rows.first?.matches == [3..<8])

        let odd = ListMatcher(ranges: { _, _ in
            let text = "abcdefghij"
            return [2..<9, 0..<3].map {
                String.Index(utf16Offset: $0.lowerBound, in: text)..<String.Index(utf16Offset: $0.upperBound, in: text)
            }
        })
        let other = ListService(values: ["abcde"], options: ListOptions(matcher: odd))
        other.search("x")
        #expect(ListScreen(other.snapshot).rows.first?.matches == [0..<3, 3..<5])
    }

    @Test func fieldsAreSentOnlyWhereTheHostAsksAndKeepTheirValues() throws {
        struct Public: Codable, Equatable {
            var big = UInt64.max, small = Int64.min, ratio = 0.1, endless = Double.infinity
            var date = Date(timeIntervalSince1970: 0), list: [Bool?] = [true, nil]
        }
        let service = ListService([Note(1), Note(2)])
        #expect(!ListScreen(service.snapshot).json.contains("fields"))
        let screen = ListScreen(service.snapshot) { $0.title == "Note 1" ? Public() : nil }
        let fields = #""fields":{"big":18446744073709551615,"date":"1970-01-01T00:00:00Z","endless":"Infinity","#
        #expect(screen.json.contains(fields + #""list":[true,null],"ratio":0.1,"small":-9223372036854775808}"#))
        let back: ListScreen = try decoded(encoded(screen))
        #expect(try back.rows.map { try $0.fields(as: Public.self) } == [Public(), nil])
    }

    @Test func fieldsThatCannotBeEncodedAreFlaggedAndTheRowStays() {
        struct Broken: Encodable {
            func encode(to encoder: any Encoder) throws { throw privateFailure }
        }
        struct Nest: Encodable { var inner: [Nest] }
        let screen = ListScreen(ListService([Note(0), Note(15), Note(16)]).snapshot) { item in
            let id = item.as(Note.self)?.id ?? 0
            return id == 0 ? Broken() : (0..<id).reduce(Nest(inner: [])) { nest, _ in Nest(inner: [nest]) }
        }
        #expect(screen.rows.map(\.fieldsFailed) == [true, false, true])
        #expect(!screen.json.contains("hunter2"))
    }

    @Test func decodingIgnoresUnknownMembersAndRefusesBadOnes() throws {
        let screen = ListScreen(folders().snapshot)
        #expect(try decoded(screen.json.replacing("{\"", with: #"{"later":[{}],""#)) == screen)
        let later = refusal { _ = try decoded(#"{"version":2,"rows":{}}"#, as: ListScreen.self) }
        #expect(later?.code == .unknownVersion)
        for bad in [#""depth":-1"#, #""depth":0,"matches":[[2,1]]"#, #""depth":0,"matches":[[0,99]]"#, #""x":0"#] {
            let json = screen.json.replacing(#""depth":0"#, with: bad)
            #expect(throws: DecodingError.self) { try decoded(json, as: ListScreen.self) }
        }
    }

    @Test func aVeryDeepChainGivesASmallWindow() async {
        let last = size(short: 9_999, long: 99_999)
        let json = await Task {
            let service = ListService((0...last).map { Note($0) }, parentID: { $0.id == 0 ? nil : $0.id - 1 })
            service.expandAll()
            let html = HTMLRenderer().render(service.snapshot, window: last..<last + 1).description
            #expect(html.contains(#"data-depth="16"><span class="lk-level">[\#(last)]</span>"#))
            service.enter(ListID(Note(last - 1)))
            return ListScreen(service.snapshot).json
        }.value
        #expect(json.contains(#""path":[{"key":"Note:\#(last - 64)""#))
    }
}
