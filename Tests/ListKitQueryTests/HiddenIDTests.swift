import Foundation
import ListKitWeb
import Testing

/// A hidden id is in no key, title or cursor, and its row can still be named.
@Suite struct HiddenIDTests {
    struct Member: Identifiable {
        let id: String
        var age: Int
    }

    let schema = ListSchema<Member>([.field("id", \.id, [.hidden]), .field("age", \.age)])
    let members = [
        Member(id: "secret-1", age: 30), Member(id: "secret-22", age: 30), Member(id: "secret-333", age: 20),
    ]

    @Test func anEndpointEncryptsIt() async throws {
        let acted = Locked([String]())
        let source = ListCollection(members, schema: schema).source
        let mark = ListEndpoint.Action.row("mark", title: "Mark") { (member: Member) in
            acted.withLock { $0.append(member.id) }
        }
        let list = ListEndpoint(source, secret: "old", actions: [mark])
        let first = await list.respond(to: "sort=age&limit=2")
        #expect(!(first.body + HTMLTable(token: "t").render(first).description).contains("secret"))
        let keys = first.screen.rows.map(\.key)
        #expect(keys[0].count == keys[1].count)
        #expect(schema.id(forKey: keys[0]) == nil)
        for token in keys.map({ String($0.dropFirst("Member:".count)) }) + [try #require(first.screen.cursors?.next)] {
            let base64 = token.trimmingPrefix("~").replacing("-", with: "+").replacing("_", with: "/")
            let bytes = try #require(
                Data(base64Encoded: base64 + String(repeating: "=", count: (4 - base64.count % 4) % 4)))
            #expect(!String(decoding: bytes, as: UTF8.self).contains("secret"))
        }

        let rotated = ListEndpoint(source, secret: "new", formerSecrets: ["old"], actions: [mark])
        #expect(await rotated.respond(to: first.screen.links?.next).screen.rows.count == 1)
        func act(on key: String, at list: ListEndpoint) async -> Int {
            await list.perform(json: #"{"action": "mark", "keys": ["\#(key)"]}"#.utf8, to: "").status
        }
        #expect(await act(on: keys[0], at: rotated) == 204)
        #expect(await act(on: keys[0], at: ListEndpoint(source, secret: "other", actions: [mark])) == 404)
        #expect(await act(on: "Member:secret-1", at: list) == 404, "A client cannot try ids.")
        #expect(acted.withLock { $0 } == ["secret-333"])
    }

    @Test func anEndpointsLiveViewsHaveItsEncryptedKeys() async throws {
        var list = ListEndpoint(ListCollection(members, schema: schema).source, secret: "s")
        list.views = ListViews()
        let request = ListRequest(method: "POST", path: "live", headers: ["ListKit-Client": "1"], body: "{}".utf8)
        var client = ScreenEventReader()
        for try await text in await list.serve(request, for: ListReader(id: "user 1")).body {
            if try client.read(text.utf8), client.screen?.state == .items { break }
        }
        #expect(await client.screen?.rows.map(\.key) == list.respond(to: "").screen.rows.map(\.key))
    }

    @Test(arguments: [false, true]) func aServiceHasADigestOfIt(hasSource: Bool) async throws {
        func service() async -> ListService {
            let list =
                hasSource ? ListService(source: ListCollection(members, schema: schema).source) : ListService(members)
            _ = list.snapshot[key: "Member:secret-1"]
            await list.load(schema.all)
            return list
        }
        let list = await service()
        #expect(
            try list.send(json: #"{"kind": "select", "key": "\#(list.snapshot.rows[1].key)"}"#.utf8).kind == .select)
        #expect(!(ListScreen(list.snapshot).json + (try encoded(list.snapshot.viewState))).contains("secret"))

        var stored = ListViewState()
        stored.selected = ["Member:secret-22"]
        for view in [list.snapshot.viewState, stored] {
            let later = await service()
            later.restore(view)
            #expect(later.of(Member.self).selected.map(\.id) == ["secret-22"])
        }
        #expect(list.snapshot[key: "Member:secret-1"]?.index == 0)
    }

    @Test func aKeyOfTheHostsOwnStays() async {
        let options = ListOptions().describing(Member.self, key: { "\($0.id.count)" })
        let list = ListService(members, options: options)
        await list.load(schema.all)
        #expect(list.snapshot.rows.map(\.key) == ["Member:8", "Member:9", "Member:10"])
    }
}
