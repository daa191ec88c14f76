import ListKitWeb

/// One service for each client's view, all on one source.
actor Views {
    private static let limit: Int = 1000

    private let source: ListSource
    private var services: [String: ListService] = [:]
    private var oldestFirst: [String] = []

    init(source: ListSource) {
        self.source = source
    }

    /// The view with this name, started if it is new. A real backend ties the name to a signed-in user.
    func service(named name: String) -> ListService {
        if let service = services[name] { return service }
        let loading = ListLoadPolicy(searchesSource: true)
        let service = ListService(
            source: source, options: ListOptions(selectionMode: .multiple, loading: loading))
        service.send(.refresh())
        services[name] = service
        oldestFirst.append(name)
        // Releasing a service cancels its loads and ends its streams.
        if oldestFirst.count > Views.limit { services[oldestFirst.removeFirst()] = nil }
        return service
    }
}
