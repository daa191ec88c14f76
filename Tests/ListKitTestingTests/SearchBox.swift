import ListKitTesting

/// A search box on the main actor, which shows whichever answer comes last unless it drops old ones.
@MainActor final class SearchBox {
    var query = ""
    var shown = ""
    let dropsOldAnswers: Bool

    init(dropsOldAnswers: Bool) { self.dropsOldAnswers = dropsOldAnswers }

    func type(_ text: String, fetch: @Sendable (String) async throws -> Void) async {
        query = text
        guard (try? await fetch(text)) != nil, text == query || !dropsOldAnswers else { return }
        shown = text
    }
}

func typing(dropsOldAnswers: Bool) -> RaceExplorer.Scenario {
    { @MainActor race in
        let search = SearchBox(dropsOldAnswers: dropsOldAnswers)
        for text in ["t", "tea"] {
            race.step("type \(text)") { await search.type(text) { try await race.request($0) } }
        }
        race.checkViewAtEnd("an old answer never wins") { search.shown == "tea" }
    }
}
