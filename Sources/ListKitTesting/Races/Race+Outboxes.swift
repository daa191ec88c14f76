import ListKit

#if canImport(FoundationEssentials)
import FoundationEssentials
#else
import Foundation
#endif

extension Race {
    /// What a race has launched, and may launch again.
    @MainActor public final class App<Model> {
        private let make: @MainActor () throws -> Model
        private var model: Model?

        /// The model of the present launch. Read it in each step and check, and keep no copy.
        public var current: Model {
            guard let model else {
                preconditionFailure("The app was read while it restarts, by a task that outlived it.")
            }
            return model
        }

        fileprivate init(_ make: @escaping @MainActor () throws -> Model) throws {
            self.make = make
            model = try make()
        }

        fileprivate func restart(in race: Race) async {
            race.cancelAppTasks()
            await race.clock.settle()
            model = nil
            await race.clock.settle()
            await race.clock.task { @MainActor in
                do { self.model = try self.make() } catch {
                    race.note("the app launches again", brokenBy: ["\(error)"])
                }
            }.value
        }
    }

    /// An empty folder that lasts for this run, through its restarts.
    public var folder: URL {
        get throws { try scratch.url() }
    }

    /// Launches an app's model now, and adds the event `restart`, which is tried at every point.
    ///
    /// A restart cancels the tasks of the steps, drops the model and makes it again. Requests that were on their way
    /// still arrive. Nothing else may hold the model or its outbox, or the outbox's file stays in use.
    @MainActor public func launch<Model>(_ make: @escaping @MainActor () throws -> Model) throws -> App<Model> {
        let app = try App(make)
        keep(app)
        add("restart", to: .restarts) { await app.restart(in: $0) }
        return app
    }

    /// The `send` of an outbox, for a server that takes each key once, by calling `handle`.
    ///
    /// Each try is two requests, such as `send edit 1` and `reply to edit 1`, so an edit can be lost on its way there or
    /// back. Each of them fails at most once, besides an outage.
    public func server<Mutation: ListMutation, Reply: Sendable>(
        _ handle: @escaping @Sendable (Mutation) async throws -> Reply
    ) -> @Sendable (Mutation, UUID) async throws -> Reply {
        let (keys, outcomes) = (Locked([UUID]()), Locked([UUID: Task<Reply, any Error>]()))
        return { [weak self, clock] edit, key in
            guard let self else { throw CancellationError() }
            let number = keys.withLock { keys in
                if !keys.contains(key) { keys.append(key) }
                return keys.prefix { $0 != key }.count + 1
            }
            try await request("send edit \(number)", isPersistent: true)
            let outcome = outcomes.withLock { outcomes in
                let task = outcomes[key] ?? clock.task { try await handle(edit) }
                outcomes[key] = task
                return task
            }
            let result = await outcome.result
            // What may get better has not been taken.
            if case .failure(let error) = result, ListFailure(error).isRetryable { outcomes.withLock { $0[key] = nil } }
            try await request("reply to edit \(number)", isPersistent: true)
            return try result.get()
        }
    }
}

/// A temporary folder, which is made when it is first asked for.
final class ScratchFolder: Sendable {
    private let made: Locked<URL?> = Locked(nil)

    func url() throws -> URL {
        try made.withLock { made in
            let url = made ?? FileManager.default.temporaryDirectory.appending(path: "listkit-race-\(UUID())")
            try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
            made = url
            return url
        }
    }

    func remove() {
        if let url = made.withLock({ $0.take() }) { try? FileManager.default.removeItem(at: url) }
    }
}
