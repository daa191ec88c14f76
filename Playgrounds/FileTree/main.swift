// A recursive model becomes a tree in one line, and is then searched, selected from and drilled into.

import ListKitTerminal

/// A file's id is its name, which needs to be unique only within its folder.
struct File: Identifiable, Sendable {
    let id: String
    var children: [File]?
}

let files = [
    File(
        id: "Sources",
        children: [
            File(id: "App", children: [File(id: "main.swift"), File(id: "README.md")]),
            File(id: "Model", children: [File(id: "Recipe.swift"), File(id: "Pantry.swift")]),
        ]),
    File(id: "Tests", children: []),
    File(id: "README.md"),
]

let tree = ListService(files, children: \.children)

func show(_ step: String, _ snapshot: ListSnapshot) throws {
    var renderer = ListTextRenderer()
    renderer.title = "project"
    try TerminalOutput.standardOutput.write("\("== \(step)", .color(.cyan))\n\(renderer.render(snapshot))\n")
}

try show("Closed at first", tree.snapshot)

tree.search("readme")
try show("A search looks inside closed folders", tree.snapshot)

tree.search("")
tree.expandAll()
try show("All open", tree.snapshot)

if let model = tree.snapshot[path: [ListID(File.self, "Sources"), ListID(File.self, "Model")]] {
    tree.selectionMode = .multiple
    tree.select(model.id, withDescendants: true)
    try show("A folder selected with its files", tree.snapshot)

    tree.selectionMode = .none
    tree.enter(model.id)
    try show("Drilled in", tree.snapshot)

    tree.goBack()
    try show("Back, with the focus on the folder just left", tree.snapshot)
}
