// Takes a paged list through a failure, a retry, a second page and an overtaken query, and prints the transcript.

import ListKitTesting

struct Tea: ListItem, Equatable {
    let id: Int
    let title: String
}

let teas = ["Assam", "Bancha", "Ceylon"].enumerated().map(Tea.init)
let clock = ManualClock()
let backend = ScriptedSource<Int>()
let service = ListService(source: backend.source, options: ListOptions(clock: clock))
let recorder = ListRecorder(service)

service.send(.refresh())
try await backend.nextRequest().fail(SimulatedError("The shop is shut"))

service.send(.retry())
try await backend.nextRequest().answer(teas.prefix(2), next: 2)

service.send(.loadMore())
let secondPage = try await backend.nextRequest()

service.query("ban")
await clock.advance(by: .milliseconds(250))
try await backend.nextRequest().answer([teas[1]])

// The query cancelled the second page, so its late answer changes nothing.
try await secondPage.answer([teas[2]])

try recorder.expect(states: [.loading, .error, .loading, .items])
try recorder.expect(titles: ["Bancha"])
try recorder.finish()
print(recorder.transcript)
