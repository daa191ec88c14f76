import Foundation
import ListKitTesting
import ListKitWeb
import TestSupport
import Testing

private enum Priority: String, CaseIterable { case low, medium, high }

private struct Chore: Identifiable {
    let id: Int
    var name = ""
    var priority: Priority?
}

private let chores = ListSchema<Chore>([
    .field("id", \.id), .field("name", \.name, [.searched]), .field("priority", \.priority),
])

/// The rows of a collection, read two at a time, which a list that answers in place must have too.
private func found(_ query: ListQuery<Chore>, among rows: [Chore]) async -> [Chore] {
    let paged = ListService(source: ListCollection(rows, schema: chores, pageSize: 2).source)
    let inPlace = ListService(rows)
    await paged.load(query)
    await inPlace.load(query)
    while paged.snapshot.loading.hasMore { await paged.loadMore() }
    #expect(paged.snapshot.rows.map(\.id) == inPlace.snapshot.rows.map(\.id))
    return paged.of(Chore.self).visible
}

private func named(_ names: [String]) -> [Chore] { zip(1..., names).map { Chore(id: $0, name: $1) } }

@Suite struct TextMeaningTests {
    @Test(arguments: [
        ("muller", [1, 2]), ("MÜLLER", [1, 2]), ("хлеб", [3]), ("strasse", [4]), ("o'brien", [5]),
        ("tea green", [6, 7]),
        (#""green tea""#, [6]), ("„green tea“", [6]), (#""green t"#, [6]), (#"12""#, [8]), (#"" tea ""#, []),
        (#"""#, [1, 2, 3, 4, 5, 6, 7, 8]),
    ])
    func aTextFindsWhatPeopleMean(text: String, expected: [Int]) async {
        let rows = named([
            "Müller", "Mu\u{308}ller", "Хлеб", "Straße", "O’Brien", "Green tea", "Tea, green", #"12" single"#,
        ])
        #expect(await found(chores.all.matching(text), among: rows).map(\.id) == expected)
    }

    @Test func spacesAroundATypedValueAreNoPartOfIt() async {
        let endpoint = ListEndpoint(ListCollection(named(["7001", "a 7", "b "]), schema: chores).source, secret: "s")
        func keys(_ query: String) async -> [String] { await endpoint.respond(to: query).screen.rows.map(\.key) }
        for filter in ["[name][contains]=++7001%C2%A0", "[name]=+7001%09", "[id]=+1+", "[id][lt]=+2&filter[id][gt]=+"] {
            #expect(await keys("filter" + filter) == ["Chore:1"])
        }
        #expect(await keys("filter[name][contains]=%22+7%22") == ["Chore:2"])
        #expect(await keys("filter[name]=b+") == ["Chore:3"])
    }

    @Test(arguments: [false, true]) func textIsInPeoplesOrderAndThenInThatOfItsBytes(descending: Bool) async throws {
        var random = SeededGenerator(3)
        let letters = ["a", "A", "á", "b", "B", "ö", "O", "z", "Я", "я", "б", " ", "1", "aaaaaaa"]
        let rows = named((0..<400).map { _ in (0..<random.below(4)).map { _ in random.one(of: letters) }.joined() })
        func key(_ name: String) -> [UInt8] {
            Array(name.folding(options: [.caseInsensitive, .diacriticInsensitive], locale: nil).utf8) + [0] + name.utf8
        }
        let expected = rows.sorted { key($0.name).lexicographicallyPrecedes(key($1.name)) }
        let sorted = chores.all.sorted(by: \.name, descending: descending)
        #expect(await found(sorted, among: rows).map(\.id) == (descending ? expected.reversed() : expected).map(\.id))

        let later = try chores.query("name>B", sort: "name")
        #expect(
            await found(later, among: rows).map(\.id)
                == expected.drop { $0.name != "B" }.drop { $0.name == "B" }.map(\.id))
    }

    @Test func anEnumIsInTheOrderOfItsCases() async throws {
        let rows = zip(1..., [Priority.medium, nil, .high, .low, .high]).map { Chore(id: $0, priority: $1) }
        #expect(await found(chores.all.sorted(by: \.priority), among: rows).map(\.id) == [4, 1, 3, 5, 2])
        #expect(
            await found(chores.all.sorted(by: \.priority, descending: true), among: rows).map(\.id) == [5, 3, 1, 4, 2])
        #expect(await found(try chores.query("priority>low"), among: rows).map(\.id) == [1, 3, 5])
        #expect(await found(try chores.query("priority<=medium"), among: rows).map(\.id) == [1, 4])
    }

    @Test func childrenOfAnotherTypeHaveTheirOwnFieldsAndAreNotSearched() async {
        let own = ListSchema<Chore>([.field("id", \.id, [.hidden]), .field("name", \.name, [.searched])])
        let children = ListCollection([Chore(id: 77, name: "Pack")], schema: own).source
        let list = ListService(source: collection(5).source.withChildren(where: { (_: Order) in true }, from: children))
        await list.load(schema.all.matching("grace").filter(\.id, in: [5]))
        list.expandAll()
        await list.settled()
        let json = ListScreen(list.snapshot).json
        #expect(json.contains(#""fields":{"name":"Pack"}"#))
        #expect(!json.contains(":77") && !json.contains(#""77""#))
    }
}
