import ListKitTesting
import TestSupport
import Testing

/// Caches, newer rows, starts in the middle, feeds and row limits together, against a server that is only an array.
@Suite(.timeLimit(.minutes(20))) struct TimelineRunTests {
    @Test func noPostIsMissedRepeatedOrOutOfOrder() async throws {
        // These are rare meetings of pages and changes.
        let rare = [1_013, 2_069, 4_741, 5_117, 7_324, 7_648, 10_019]
        for seed in seeds(80, rare: rare) {
            var run = Run(seed: seed)
            for _ in 0..<40 { try await run.step() }
            let (shown, wanted) = try await run.finish()
            try #require(shown == wanted, "seed \(seed): \(run.story.joined(separator: "\n"))")
        }
    }

    struct Run {
        enum Paging: CaseIterable { case keys, offsets }

        var random: SeededGenerator
        let clock = ManualClock()
        let feed = ListFeed<Post>()
        /// Newest first, so ids descend.
        let server = StateSubject(posts((1...12).reversed()))
        /// Each answer is worked out when it is asked for, and arrives when the run says.
        let network = ScriptedCall<String, Void>()
        let service: ListService
        let paging: Paging
        let hasRowLimit: Bool
        var inFlight: [ScriptedCall<String, Void>.Request] = []
        let askedCount = StateSubject(0)
        var takenCount = 0
        var lastID = 12
        var story: [String] = []

        init(seed: Int) {
            random = SeededGenerator(seed)
            paging = random.one(of: Paging.allCases)
            hasRowLimit = random.oneIn(4)
            let size = random.int(2...4)
            let send: @Sendable (String) async throws -> Void = { [network, askedCount] in
                askedCount.value += 1
                try await network($0)
            }
            let keys = ListSource.pages { [server] (request: PageRequest<Int>) in
                let all = server.value
                let cut = all.count { $0.id > request.cursor ?? .max }
                let range = request.direction == .forward ? cut..<min(cut + size, all.count) : max(cut - size, 0)..<cut
                try await send("\(request.direction) \(all[range].map(\.id))")
                // A cursor is the place above the post with that id.
                return ListPage(
                    all[range], next: range.upperBound < all.count ? all[range.upperBound].id : nil,
                    previous: range.lowerBound > 0 ? all[range.lowerBound - 1].id - 1 : nil)
            }
            let offsets = ListSource.offsets(pageSize: size) { [server] request in
                let page = Array(server.value.dropFirst(request.offset).prefix(request.limit))
                try await send("offset \(request.offset) \(page.map(\.id))")
                return page
            }
            var policy = ListLoadPolicy(emptyPageLimit: 100, rowLimit: hasRowLimit ? 6 : nil)
            policy.holdsNewRows = random.oneIn(2)
            let isSorted = random.oneIn(2)
            let source = (paging == .keys ? keys : offsets).following(
                feed, newRows: isSorted ? .sorted { $0.id > $1.id } : .first)
            service = ListService(source: source, options: ListOptions(loading: policy, clock: clock))
            story = ["\(paging) of \(size), sorted \(isSorted), holds \(policy.holdsNewRows), limit \(hasRowLimit)"]
            service.send(.refresh())
        }

        mutating func step() async throws {
            let service = service
            var name = ""
            switch random.below(16) {
            case 0, 1:
                lastID += 1
                server.value.insert(Post(lastID), at: 0)
                // A source of offsets must hear of every insert, or its pages shift.
                let isHeard = paging == .offsets || random.oneIn(2)
                if isHeard { feed.upsert(Post(lastID)) }
                name = "post \(lastID), heard \(isHeard)"
            case 2:
                guard let index = random.pick(Array(server.value.indices)) else { return }
                server.value[index].title += "!"
                feed.update(server.value[index])
                name = "edit \(server.value[index].id)"
            case 3:
                guard let index = random.pick(Array(server.value.indices)) else { return }
                let post = server.value.remove(at: index)
                feed.remove(id: post.id)
                name = "remove \(post.id)"
            case 4, 5: name = start("newer") { await service.loadNewer() }
            case 6: name = start("more") { await service.loadMore() }
            case 7: name = start("previous") { await service.loadPrevious() }
            case 8: name = start("show") { service.showNewRows() }
            case 9: name = start("invalidate") { service.invalidate() }
            case 10 where random.oneIn(2):
                let cursor = random.int(1...8)
                name = start("from \(cursor)") { await service.refresh(from: cursor) }
            case 10: name = start("seed") { service.seed([Post(3, "cached"), Post(0, "cached")]) }
            default:
                guard !inFlight.isEmpty else { break }
                let request = inFlight.remove(at: random.below(inFlight.count))
                let fails = random.oneIn(10)
                if fails { try await request.fail() } else { try await request.answer() }
                name = "\(fails ? "fail" : "answer") \(request)"
            }
            try await note(name)
        }

        /// Loads everything, and returns what was seen beside what the server has.
        mutating func finish() async throws -> (shown: [Post], wanted: [Post]) {
            let service = service
            try await complete("retry") { await service.retry() }
            for _ in 0..<100 where service.snapshot.loading.hasPrevious {
                service.reportVisibleRows(0..<1)
                try await complete("previous") { await service.loadPrevious() }
            }
            service.reportVisibleRows(0..<0)
            try await complete("newer") { await service.loadNewer() }
            try await complete("show") { service.showNewRows() }
            for _ in 0..<100 where service.snapshot.loading.hasMore && !hasRowLimit {
                try await complete("more") { await service.loadMore() }
            }
            let shown = service.of(Post.self).visible
            guard hasRowLimit, let top = shown.first else { return (shown, server.value) }
            let wanted = server.value.drop { service.snapshot.loading.hasPrevious && $0.id > top.id }
            return (shown, Array(wanted.prefix(service.snapshot.loading.hasMore ? shown.count : .max)))
        }

        private func start(_ name: String, _ work: @escaping @Sendable () async -> Void) -> String {
            clock.task(work)
            return name
        }

        private mutating func complete(_ name: String, _ work: @escaping @Sendable () async -> Void) async throws {
            try await note(start(name, work))
            while !inFlight.isEmpty {
                try #require(story.count < 300, "It asks without end: \(story.prefix(70).joined(separator: "\n"))")
                let request = inFlight.removeFirst()
                try await request.answer()
                try await note("answer \(request)")
            }
        }

        private mutating func note(_ event: String) async throws {
            await clock.settle()
            while takenCount < askedCount.value {
                inFlight.append(try await network.nextRequest())
                takenCount += 1
            }
            if !event.isEmpty { story.append("\(event) => \(service.snapshot.ids) +\(service.snapshot.newRowCount)") }
        }
    }
}
