/// What a form has done, which the redirect after it tells the table in the parameter `done`. A link could claim any
/// number, but no words of its own.
enum Outcome {
    case saved
    case acted(name: String, count: Int, skipped: Int)

    /// Reads `saved`, or the number of rows, a minus and the number skipped if any were, a colon and an action's name.
    init?(_ text: String) {
        guard text != "saved" else {
            self = .saved
            return
        }
        let parts = text.split(separator: ":", maxSplits: 1)
        let numbers = parts.first?.split(separator: "-", omittingEmptySubsequences: false) ?? []
        let counts = numbers.compactMap { Int($0) }
        guard parts.count == 2, counts.count == numbers.count, counts.count <= 2 else { return nil }
        self = .acted(name: String(parts[1]), count: counts[0], skipped: counts.count == 2 ? counts[1] : 0)
    }

    var pair: FormPair {
        guard case .acted(let name, let count, let skipped) = self else { return FormPair("done", "saved") }
        return FormPair("done", skipped == 0 ? "\(count):\(name)" : "\(count)-\(skipped):\(name)")
    }

    func sentence(among actions: [ListEndpoint.Action], in words: Wording) -> String? {
        guard case .acted(let name, let count, let skipped) = self else { return words("Saved.") }
        guard let action = actions.first(where: { $0.name == name }) else { return nil }
        let title = words.hosts(action.title)
        guard action.target != .noRow else { return words("{0}: done.", title) }
        let done = words("{0}: done for {1}.", title, words.rows(count))
        guard skipped > 0 else { return done }
        if action.scopes.isEmpty {
            return done + " " + words("Not done for {0} that no longer matched the filters.", words.rows(skipped))
        }
        return done + " " + words("Not done for {0} that it is not for.", words.rows(skipped))
    }
}
