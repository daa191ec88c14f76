// A disk-usage browser: `swift run FileTree ~/Downloads`. D hides a row, to see what deleting it would free.

import Foundation
import ListKitTerminal

struct File: Identifiable, Sendable {
    let id: String
    let name: String
    let bytes: Int
    let children: [File]?
}

/// A link is not followed, and a folder that cannot be read says so.
func files(in folder: String) throws -> [File] {
    try FileManager.default.contentsOfDirectory(atPath: folder).map { name in
        let path = folder + "/" + name
        let facts = try? FileManager.default.attributesOfItem(atPath: path)
        let isFolder = facts?[.type] as? FileAttributeType == .typeDirectory
        let children = isFolder ? try? files(in: path) : nil
        let label = facts == nil || (isFolder && children == nil) ? name + " (unreadable)" : name
        return File(id: path, name: label, bytes: isFolder ? 0 : facts?[.size] as? Int ?? 0, children: children)
    }
}

let schema = ListSchema<File>(
    [
        .field("name", \.name, [.searched]),
        .field("bytes", \.bytes, [.summed], title: "Size") { Int64($0).formatted(.byteCount(style: .file)) },
    ], sort: "-bytes")
let folder = CommandLine.arguments.dropFirst().first ?? "Sources"
let tree = ListService(try files(in: folder), children: \.children, title: { $0.name })
let table = ListTextRenderer(schema)
guard TerminalOutput.standardOutput.isTerminal else { exit(await table.printAll(tree, as: .text)) }

var session = ListSession(tree, renderer: table)
session.on("d", "hide") { tree.removeItems(ids: $0.rows.map(\.id)) }
try await session.run()
