import Foundation
import ListKitTesting
import Testing

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

@Suite(.timeLimit(.minutes(20))) struct HTTPTests {
    struct Body: Codable {
        let posts: [Post]
        let next: Int?
    }

    let server: LoopbackServer
    let clock = ManualClock()
    /// What URLSession threw, whether or not the service went on to show it.
    let thrown = EventSubject<URLError.Code?>()

    init() throws {
        server = try LoopbackServer()
    }

    func json(_ ids: some Sequence<Int>, next: Int? = nil) throws -> String {
        String(decoding: try JSONEncoder().encode(Body(posts: posts(ids), next: next)), as: UTF8.self)
    }

    /// A service whose first page, of posts 1 and 2, has come from the server.
    func feed(_ policy: ListLoadPolicy = ListLoadPolicy()) async throws -> ListService {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.connectionProxyDictionary = [:]
        // Other tests may keep this one from a core for minutes.
        configuration.timeoutIntervalForRequest = 900
        let session = URLSession(configuration: configuration)
        let source = ListSource.pages { [port = server.port, thrown] (request: PageRequest<Int>) in
            let url = try #require(URL(string: "http://127.0.0.1:\(port)/posts?after=\(request.cursor ?? 0)"))
            do {
                let (data, response) = try await session.data(from: url)
                if let http = response as? HTTPURLResponse, http.statusCode != 200 {
                    let wait = http.value(forHTTPHeaderField: "Retry-After").flatMap(Int.init)
                    throw ListFailure(message: "HTTP \(http.statusCode)", retryAfter: wait.map { .seconds($0) })
                }
                let body = try JSONDecoder().decode(Body.self, from: data)
                return ListPage(body.posts, next: body.next)
            } catch {
                thrown.send((error as? URLError)?.code)
                throw error
            }
        }
        let service = ListService(source: source, options: ListOptions(loading: policy, clock: clock))
        service.send(.refresh())
        try await server.nextCall().respond(body: json(1...2, next: 2))
        await service.settled()
        return service
    }

    @Test(arguments: [
        ("HTTP/1.1 500 Oops\r\nContent-Length: 0\r\n\r\n", "HTTP 500"),
        ("", "The server gave no valid answer."),
        ("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{\"po", "The request failed: transfer closed"),
        ("HTTP/1.1 200 OK\r\n\r\n<html>", "The data could not be read: The given data was not valid JSON."),
        (
            "HTTP/1.1 200 OK\r\n\r\n{\"posts\":[{\"id\":3}]}",
            "The data could not be read at posts.0: “title” is missing."
        ),
    ]) func aFailedPageHasAReadableMessageAndRetryAsksForItAlone(reply: String, message: String) async throws {
        let service = try await feed()
        service.send(.loadMore())
        try await server.nextCall().close(after: reply)
        await service.settled()
        let failure = try #require(service.snapshot.loading.append.failure)
        #expect(failure.message.hasPrefix(message), "\(failure)")
        #expect(failure.isRetryable == !(failure.underlying is DecodingError))
        #expect(service.snapshot.ids == [1, 2])
        service.send(.retry())
        let call = try await server.nextCall()
        call.respond(body: try json(2...3))
        await service.settled()
        #expect(call.target == "/posts?after=2" && service.snapshot.ids == [1, 2, 3])
    }

    @Test func tooManyRequestsWaitsAsLongAsTheServerSays() async throws {
        let service = try await feed(ListLoadPolicy(backoff: .init()))
        let errors = thrown.prefix(1).values
        service.send(.loadMore())
        try await server.nextCall().respond(429, headers: ["Retry-After: 120"], body: "")
        for await _ in errors {}
        await clock.advance(by: .seconds(119))
        #expect(clock.pendingDelays == [.seconds(1)] && service.snapshot.loading.append == .loading)
        await clock.advance(by: .seconds(1))
        try await server.nextCall().respond(body: json([3]))
        await service.settled()
        #expect(service.snapshot.ids == [1, 2, 3])
    }

    @Test func aSlowPageOvertakenByARefreshIsCancelledAndNeverShown() async throws {
        let service = try await feed()
        let recorder = ListRecorder(service)
        var errors = thrown.values.makeAsyncIterator()
        service.send(.loadMore())
        let slow = try await server.nextCall()
        service.send(.refresh())
        #expect(await errors.next() == .cancelled)
        slow.respond(body: try json([3]))
        try await server.nextCall().respond(body: json([7]))
        await service.settled()
        #expect(service.snapshot.ids == [7])
        #expect(recorder.updates.allSatisfy { $0.snapshot.loading.failure == nil })
    }

    @Test func systemErrorsBecomeSentences() {
        let table: [(any Error, String, Bool)] = [
            (URLError(.timedOut), "The request timed out.", true),
            (URLError(.notConnectedToInternet), "There is no network connection.", true),
            (URLError(.cannotConnectToHost), "The server could not be reached.", true),
            (URLError(.cannotFindHost), "The server could not be found.", true),
            (URLError(.networkConnectionLost), "The connection was lost.", true),
            (URLError(.badURL), "The address is not valid.", false),
            (URLError(.serverCertificateUntrusted), "A secure connection could not be made.", false),
            (URLError(.cancelled), "The request was cancelled.", true),
            (CancellationError(), "The request was cancelled.", true),
            (POSIXError(.EACCES), "Permission denied.", false),
            (CocoaError(.fileReadNoSuchFile), "The file does not exist.", false),
            (CocoaError(.fileReadNoPermission, userInfo: [NSFilePathErrorKey: "a"]), "Permission denied: a", false),
            (NSError(domain: "Shop", code: 1, userInfo: [NSLocalizedDescriptionKey: "Shut"]), "Shut", true),
        ]
        for (error, message, isRetryable) in table {
            #expect(ListFailure(error).message == message)
            #expect(ListFailure(error).isRetryable == isRetryable)
        }
    }
}
