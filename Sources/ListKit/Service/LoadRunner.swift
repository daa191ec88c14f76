/// Carries out the loader's orders: it owns the tasks and the timers, and decides nothing.
struct LoadRunner: Sendable {
    private enum Job: Sendable {
        case task(Task<Void, Never>)
        case timer(SinkToken)
    }

    /// Jobs to stop once no lock is held, since cancelling runs the host's cancellation handlers.
    struct Cancellations {
        private var jobs: [Job] = []

        fileprivate mutating func add(_ runner: inout LoadRunner, _ id: Int, stops: Bool) {
            guard let job = runner.jobs.removeValue(forKey: id) else { return }
            if case .task = job, !stops { return }
            jobs.append(job)
        }

        func perform() {
            for job in jobs {
                switch job {
                case .task(let task): task.cancel()
                case .timer(let token): token.cancel()
                }
            }
        }
    }

    let source: ListSource?
    let timekeeper: Timekeeper
    let options: ListOptions
    private var jobs: [Int: Job] = [:]

    init(source: ListSource?, options: ListOptions) {
        self.source = source
        self.options = options
        self.timekeeper = Timekeeper(options.clock, orSpawningWith: source?.tracker)
    }

    mutating func run(_ orders: [LoadOrder], report: @escaping @Sendable (Int, LoadOutcome) -> Void) -> Cancellations {
        var cancellations = Cancellations()
        for order in orders {
            switch order {
            case .fetch(let id, let request):
                jobs[id] = .task(
                    timekeeper.spawn { [source, options] in
                        await source?.run(request, options: options) { report(id, $0) }
                    })
            case .timer(let id, let delay): jobs[id] = .timer(timekeeper.after(delay) { report(id, .timer) })
            case .cancel(let id): cancellations.add(&self, id, stops: true)
            case .release(let id): cancellations.add(&self, id, stops: false)
            }
        }
        return cancellations
    }

    mutating func cancelAll() -> Cancellations {
        run(jobs.keys.map(LoadOrder.cancel)) { _, _ in }
    }
}

extension ListSource {
    fileprivate func run(_ request: Request, options: ListOptions, report: @escaping @Sendable (LoadOutcome) -> Void)
        async
    {
        do {
            let answerer = QueryAnswerer(request, of: self, options: options) { report(.progress($0)) }
            let page = try await answerer.answer { page in
                report(.page(page, continues: true))
                return !Task.isCancelled
            }
            report(page.map { .page($0, continues: false) } ?? .streamEnded)
        } catch {
            report(.failure(ListFailure(error)))
        }
    }
}
