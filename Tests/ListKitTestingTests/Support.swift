import ListKitTesting

/// The message that the body fails with.
func failure(isolation: isolated (any Actor)? = #isolation, of body: () async throws -> Void) async -> String {
    do {
        try await body()
        return "no failure"
    } catch let failure as ListTestFailure {
        return failure.message
    } catch {
        return "another error: \(error)"
    }
}

struct Tea: ListItem, Equatable {
    let id: Int
    var title: String
}

let teas = ["Assam", "Bancha", "Ceylon", "Darjeeling", "Earl Grey"].enumerated().map { Tea(id: $0 + 1, title: $1) }

/// Short enough not to slow the tests that wait for something that never comes.
let instant = Duration.milliseconds(1)
