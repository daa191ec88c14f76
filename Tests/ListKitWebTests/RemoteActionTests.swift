import ListKitWeb
import Testing

@Suite struct RemoteActionTests {
    let editable = ListOptions(identity: .global, canDelete: { $0.title != "readme" }, canMove: { _ in true })

    @Test(arguments: [ListIdentity.global, .path], ["", "\u{FEFF}"])
    func aKeyFromAScreenNamesItsRow(identity: ListIdentity, byteOrderMark: String) throws {
        let service = folders(ListOptions(identity: identity))
        let key = ListScreen(service.snapshot).rows[0].key
        let action = try service.send(json: #"\#(byteOrderMark){"kind":"toggle","key":"\#(key)","later":1}\#r\#n"#.utf8)
        #expect(action.kind == .toggle)
        #expect(service.snapshot.rows.map(\.title) == ["docs", "guide", "api", "empty", "readme"])
    }

    @Test func editsAreOffUntilAllowed() throws {
        let service = folders(editable)
        let delete = #"{"kind":"delete","key":"Folder:empty"}"#.utf8
        #expect(refusal { try service.send(json: delete) }?.status == 403)
        #expect(refusal { try service.send(json: #"{"kind":"goBack"}"#.utf8, allowing: [.toggle]) }?.status == 403)
        #expect(service.snapshot.rows.count == 3)
        try service.send(json: delete, allowing: [.delete])
        #expect(service.snapshot.rows.map(\.title) == ["docs", "readme"])
    }

    @Test func badActionsGiveA4xxThatSaysWhyAndChangeNothing() {
        let cases: [(String, ListRequestError.Code, Int, String)] = [
            (#"{"kind":"toggle","key":"Folder:no\u001b"}"#, .unknownKey, 404, #"“Folder:no\u{1b}”"#),
            (#"{"kind":"moveTo","key":"Folder:api","target":"x"}"#, .unknownKey, 404, "“x”"),
            (#"{"kind":"explode"}"#, .unknownAction, 400, "“explode”"),
            (#"{"version":2,"kind":"explode"}"#, .unknownVersion, 400, "version 2"),
            (#"{"kind":"search"}"#, .malformedBody, 400, "needs a text"),
            (#"{"kind":"moveFocus","count":"1"}"#, .malformedBody, 400, "at count"),
            (#"{"key":"Folder:docs"}"#, .malformedBody, 400, "“kind” is missing"),
            ("", .malformedBody, 400, "not valid JSON"),
            (String(repeating: "[", count: 10_000), .malformedBody, 400, "limit of 64 levels"),
            (String(repeating: " ", count: 16_385), .bodyTooLarge, 413, "limit of 16384"),
            (#"{"kind":"delete","key":"Folder:readme"}"#, .refusedAction, 409, "“delete” (refused)"),
            (#"{"kind":"moveTo","key":"Folder:docs","target":"Folder:api"}"#, .refusedAction, 409, "(cycle)"),
        ]
        let service = folders(editable)
        let updates = service.updates.record()
        for (body, code, status, words) in cases {
            let error = refusal {
                try service.send(json: body.utf8, allowing: ListAction.Kind.editing.union(ListAction.Kind.viewing))
            }
            let response = error?.response
            #expect(error?.code == code)
            #expect(response?.status == status)
            #expect(response?.screen.error?.code == code.name)
            #expect(response?.screen.error?.message.contains(words) == true, "\(String(describing: error))")
        }
        #expect(updates.values.count == 1)
    }

    @Test func aSavedViewComesBackInAnotherService() throws {
        let first = folders(ListOptions())
        let second = folders(ListOptions())
        first.expandAll()
        let rows = first.snapshot.rows
        for action in [ListAction.enter(rows[0].id), .select(rows[3].id), .focus(rows[1].id)] { first.send(action) }
        try second.restore(json: encoded(first.snapshot.viewState).utf8)
        #expect(ListScreen(second.snapshot) == ListScreen(first.snapshot))
        #expect(ListScreen(second.snapshot).header?.title == "docs")
    }

    @Test func badSavedViewsChangeNothing() {
        let service = folders()
        service.expandAll()
        let updates = service.updates.record()
        #expect(refusal { try service.restore(json: #"{"version":2}"#.utf8) }?.code == .unknownVersion)
        #expect(refusal { try service.restore(json: #"{"version":1,"expanded":7}"#.utf8) }?.code == .malformedBody)
        #expect(refusal { try service.restore(json: #"{"version":1}"#.utf8, sizeLimit: 5) }?.code == .bodyTooLarge)
        #expect(updates.values.count == 1)
    }
}
