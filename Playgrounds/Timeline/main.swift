// Takes a timeline's model through two launches, and prints what its screens would show after each step.

import Foundation
import ListKit

let backend = MemoryServer(postCount: 6, pageSize: 3)
let folder = FileManager.default.temporaryDirectory.appending(path: "timeline-\(UUID())")

@MainActor func draw(_ step: String, _ model: TimelineModel) {
    print(step)
    for (name, list) in [("home", model.home), ("likes", model.likes)] {
        let posts = list.rows.map {
            $0.title + ($0.item.as(Post.self)?.isLiked == true ? " ♥" : "") + ($0.isPending ? " …" : "")
        }
        let banner = list.snapshot.newRowCount > 0 ? "[\(list.snapshot.newRowCount) new] " : ""
        print("  \(name):", banner + posts.joined(separator: ", "))
    }
}

@MainActor func firstLaunch() async throws {
    let model = try TimelineModel(server: backend.server, folder: folder)
    await model.home.appear()
    await model.likes.appear()
    draw("Loaded", model)

    await backend.setReachable(false)
    try model.like(model.home.of(Post.self).visible[1])
    try model.publish("Hello")
    try model.publish("Oops")
    draw("Liked and posted with no network", model)
    try model.outbox.undo()
    draw("Undid the last post", model)
    try model.saveCaches()
}

try await firstLaunch()
await backend.add("Missed")
let model = try TimelineModel(server: backend.server, folder: folder)
await model.home.appear()
await model.likes.appear()
draw("Launched again, still with no network", model)

await backend.setReachable(true)
await model.reconnect()
await model.outbox.settled()
await model.home.service.settled()
await model.likes.service.settled()
draw("Back online", model)

try model.signOut()
draw("Signed out", model)
try FileManager.default.removeItem(at: folder)
