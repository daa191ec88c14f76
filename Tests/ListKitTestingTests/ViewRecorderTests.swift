import Foundation
import ListKitTesting
import Observation
import Testing

@MainActor @Suite(.timeLimit(.minutes(20))) struct ViewRecorderTests {
    @MainActor @Observable final class Model {
        var teas: [Tea] = []
        @ObservationIgnored var hidden = 0
    }

    let model = Model()

    @Test func aValueIsAwaitedWhereverItComesFrom() async throws {
        let view = ViewRecorder { model.teas }
        Task.detached { [model] in await MainActor.run { model.teas = teas } }
        try await view.expect(teas)
        #expect(view.values == [[], teas])
        try await view.finish()
    }

    @Test func aWrongValueShowsTheFieldsThatDiffer() async {
        model.teas = Array(teas.prefix(2))
        let view = ViewRecorder(timeout: instant) { model.teas }
        #expect(
            await failure { try await view.expect([teas[0], Tea(id: 2, title: "Sencha")]) } == """
                The view is not as expected (- expected, + actual):
                    [1].id: 1
                    [1].title: "Assam"
                    [2].id: 2
                  - [2].title: "Sencha"
                  + [2].title: "Bancha"
                """)
    }

    @Test func aFlickerIsFoundAndChangesWithinOneTurnAreNone() async throws {
        let clock = ManualClock()
        let view = ViewRecorder(clock: clock, timeout: instant) { model.teas.count }
        model.teas = [teas[0]]
        model.teas = teas
        try await view.expect(values: [5])
        clock.task { @MainActor [model] in
            model.teas = []
            try? await clock.sleep(for: .seconds(1))
            model.teas = [teas[0]]
        }
        await clock.advance(by: .seconds(1))
        #expect(
            await failure { try await view.expect(values: [1]) } == """
                The view's values are not as expected (- expected, + actual):
                  - 1. 1
                  + 1. 0
                  + 2. 1
                """)
        #expect(await failure { try await view.finish() } == "2 values of the view not checked:\n  1. 0\n  2. 1")
    }

    @Test func aClocksTasksShowTheSameValuesInEveryRun() async {
        var outcomes: Set<[Int]> = []
        for _ in 0..<300 {
            let clock = ManualClock()
            let list = ObservableList(ListService(teas))
            let view = ViewRecorder(clock: clock) { list.rows.count }
            clock.task { [service = list.service] in
                service.removeAllItems()
                // It waits for nothing: the test is that the view gets the same turns between these in every run.
                for _ in 0..<3 { await Task.yield() }
                service.setItems(teas)
            }
            await clock.settle()
            outcomes.insert(view.values)
        }
        #expect(outcomes == [[5, 0, 5]])
    }

    @Test func aChangeThatNoViewWouldHearOfIsNamed() async {
        let view = ViewRecorder(timeout: instant) { model.hidden }
        model.hidden = 1
        let remedy = "The model has changed, but no view would hear of it. Make what it reads observable."
        #expect(await failure { try await view.expect(1) }.hasSuffix("- 1\n  + 0\n\(remedy)"))
        #expect(await failure { try await view.finish() } == remedy)
    }

    @Test func itemsAreComparedInEveryField() async throws {
        struct Post: ListItem, Equatable {
            let id: Int
            var title = "Post\u{1B}"
            var likers: Set<String> = []
            var date: Date?
        }
        let recorder = ListRecorder(ListService([Post(id: 1), Post(id: 2, likers: ["b", "a"])]))
        #expect(
            await failure { try recorder.expect(items: [Post(id: 1, likers: ["a", "b"]), Post(id: 2)]) } == """
                The items are not as expected (- expected, + actual):
                    [1].id: 1
                    [1].title: "Post\\u{1B}"
                  - [1].likers: "a"
                  - [1].likers: "b"
                  + [1].likers: []
                    [1].date: nil
                    [2].id: 2
                    [2].title: "Post\\u{1B}"
                  - [2].likers: []
                  + [2].likers: "a"
                  + [2].likers: "b"
                    [2].date: nil
                """)
        let dated = ListRecorder(ListService([Post(id: 1, date: Date(timeIntervalSince1970: 0.25))]))
        let message = await failure { try dated.expect(items: [Post(id: 1, date: Date(timeIntervalSince1970: 0))]) }
        #expect(message.hasSuffix("They print alike, but == tells them apart."))
    }

    @Test func aScriptedCallNamesWhatIsMissingOrLeftOver() async throws {
        let clock = ManualClock()
        let call = ScriptedCall<Int, String>(timeout: instant)
        #expect(await failure { _ = try await call.nextRequest() }.hasSuffix("in a task, as with clock.task."))
        let task = clock.task { try? await call(7) }
        await clock.settle()
        #expect(await failure { try await call.expectNoRequest() } == "1 request not expected:\n  7")
        let request = try await call.nextRequest()
        try await request.answer("seven")
        #expect(await task.value == "seven")
        #expect(await failure { try await request.fail() }.hasPrefix("The request (7) already had its reply"))
    }
}
