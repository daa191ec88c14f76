import ListKit
import Synchronization

/// A folder of the file system, whose subfolders are read when they are opened.
final class FolderListing: Listing {
    /// How many folders are read at once for a search.
    private static let crawlWidth: Int = 8

    let service: ListService
    let pathPrefix: [UInt8]
    private let reader: FolderReader
    private let view: StartingView
    /// Reads the folders that nobody has opened, once there has been a search.
    private let crawl: Mutex<Task<Void, Never>?> = Mutex(nil)
    private let limitsReached: Mutex<Set<String>> = Mutex([])

    init(path: [UInt8], view: StartingView) {
        let reader = FolderReader(root: path)
        service = ListService(
            source: .children(where: { (entry: Entry) in entry.isFolder }, reader.entries(in:)),
            options: view.listOptions)
        pathPrefix = path
        self.reader = reader
        self.view = view
    }

    var name: String { pathPrefix.text }
    var isPlain: Bool { false }
    var table: Table? { nil }

    var report: Report {
        var report = reader.report
        report.errors += limitsReached.withLock { $0 }.map { "\(name): \($0)" }
        return report
    }

    func load() {
        waitFor { [self] in await open(toDepth: view.search.isEmpty ? view.depth : nil) }
        service.sortByTitle()
    }

    func start() {
        service.sortByTitle()
        Task {
            await open(toDepth: view.depth)
            if !view.search.isEmpty { prepareForSearch() }
        }
    }

    func prepareForSearch() {
        crawl.withLock { $0 = $0 ?? Task { await readUnopenedFolders() } }
    }

    func reload() {
        crawl.withLock { $0.take()?.cancel() }
        Task {
            await service.refresh()
            await service.settled()
            if !service.snapshot.searchText.isEmpty { prepareForSearch() }
        }
    }

    func stop() {
        crawl.withLock { $0?.cancel() }
    }

    private func open(toDepth depth: Int?) async {
        let token = service.diagnostics.sink { [self] error in
            if error.kind == .nodeLimit { limitsReached.withLock { _ = $0.insert(error.description) } }
        }
        defer { token.cancel() }
        await service.loadMore()
        if let depth {
            if depth > 1 { service.expand(toDepth: depth - 1, nodeLimit: Limits().rows) }
        } else {
            service.expandAll(nodeLimit: Limits().rows)
        }
        await service.settled()
    }

    /// Loads breadth first, so that near matches come first, and opens nothing, so that the view from before the
    /// search comes back after it.
    private func readUnopenedFolders() async {
        await service.settled()
        var folders = Self.folders(among: service.snapshot.breadthFirst().prefix { $0.parent == nil })
        await withTaskGroup(of: [ListID].self) { group in
            var started = 0
            var finished = 0
            while !Task.isCancelled, service.snapshot.itemCount < Limits().rows {
                while started < min(folders.count, finished + Self.crawlWidth) {
                    group.addTask { [service, folder = folders[started]] in
                        await service.loadMore(folder)
                        return Self.folders(among: service.snapshot[folder]?.children ?? [])
                    }
                    started += 1
                }
                guard let found = await group.next() else { return }
                folders += found
                finished += 1
            }
        }
    }

    private static func folders(among rows: [ListRow]) -> [ListID] {
        rows.filter { $0.expansion != .leaf }.map(\.id)
    }
}
