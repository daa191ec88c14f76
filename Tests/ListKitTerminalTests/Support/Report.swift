import Foundation
import ListKit

@testable import ListKitTerminal

struct Report: ListItem {
    enum State: String, CaseIterable { case open, closed }

    let id: Int
    var title = "Crash"
    var state = State.open
    var votes = 0
    var parent: Int?

    static let schema = ListSchema<Report>([
        .field("id", \.id), .field("title", \.title, [.searched]), .field("state", \.state), .field("votes", \.votes),
        .field("parent", \.parent, [.unlisted]),
    ])

    /// The even ones are closed, and every third is a wish.
    static func numbered(_ id: Int) -> Report {
        Report(id: id, title: id % 3 == 0 ? "Wish" : "Crash", state: id % 2 == 0 ? .closed : .open, votes: id % 5)
    }

    /// Pages of two, which note the first id of each that is asked for.
    static func pages(through last: Int, noting requests: Locked<[Int]> = Locked([])) -> ListSource {
        .pages { (request: PageRequest<Int>) in
            let first = request.cursor ?? 1
            requests.withLock { $0.append(first) }
            return ListPage((first...min(first + 1, last)).map(numbered), next: first + 2 <= last ? first + 2 : nil)
        }
    }
}
