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
