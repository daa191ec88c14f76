import ListKitWeb

extension Benchmark {
    /// What a backend does for one client: 50 rows from the middle of a list, as JSON, as a patch and as HTML.
    static let screens: Benchmark = Benchmark("screens") {
        let large = screenCosts(rows: 1_000_000)
        let small = screenCosts(rows: 1_000)
        let works = ["A 50-row screen as JSON", "One edit, its screen and its patch", "50 rows as HTML"]
        return works.indices.map {
            Comparison("\(works[$0]), 1M rows", large[$0], against: "1,000 rows", small[$0], goal: .within(1.5))
        }
    }

    /// The memory for each of 10,000 clients, their models included.
    static let idleClients: Benchmark = Benchmark("idle-clients") {
        let count = 10_000
        let before = Memory.inUse
        func bytesEach() -> Samples { Samples([Double(Memory.inUse - before) / Double(count)]) }
        let lists = (0..<count).map { _ in ObservedList(ListService(Row.many(50))) }
        let idle = bytesEach()

        var streams: [ScreenEventStream.AsyncIterator] = []
        for list in lists {
            var stream = list.service.events().makeAsyncIterator()
            let first = await stream.next()
            check(first?.text.hasSuffix("\"Node 49\",\"depth\":0}]}\n\n") == true, "a stream's first screen")
            list.service.send(ListAction(.select, key: "Row:7"))
            let second = await stream.next()
            check(second?.text.hasPrefix("event: patch") == true, "a stream's first patch")
            streams.append(stream)
        }
        let streaming = withExtendedLifetime((lists, streams), bytesEach)
        return [
            Comparison(
                "An idle service of 50 rows", idle, against: "its budget", Samples([32_000]), goal: .within(1),
                unit: .bytes),
            Comparison("The same with a stream, after an action", streaming, against: "without", idle, unit: .bytes),
        ]
    }
}

private func screenCosts(rows count: Int) -> [Samples] {
    let list = ObservedList(ListService(Row.many(count)))
    let window = count / 2..<count / 2 + 50
    var screen = ListScreen(list.service.snapshot, window: window)
    var edits = 0
    func time(_ work: () -> Void) -> Samples {
        Samples.time(rounds: 11, operations: 200) { for _ in 0..<200 { work() } }
    }
    return [
        time {
            let json = ListScreen(list.service.snapshot, window: window).json
            check(json.hasSuffix("\"Node \(window.upperBound - 1)\",\"depth\":0}]}"), "the screen's last row")
        },
        time {
            edits += 1
            list.service.updateItems([Row(id: window.lowerBound + edits % 50, title: "Edit \(edits)")])
            let next = ListScreen(list.service.snapshot, window: window)
            check(screen.patch(to: next).json.hasSuffix("\"Edit \(edits)\"}]"), "the patch")
            screen = next
        },
        time {
            let html = HTMLRenderer().render(list.service.snapshot, window: window)
            check(html.description.utf8.count > 50 * 80, "the HTML's length")
        },
    ]
}
