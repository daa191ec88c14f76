// Settings in an accordion: opening one group closes its siblings. Without a terminal, it plays a few keys itself.

import ListKitTerminal

struct Setting: ListItem {
    let id: String
    var value: String?
    var children: [Setting] = []

    var title: String { id }
}

let settings = [
    Setting(
        id: "Display",
        children: [
            Setting(id: "Theme", value: "Dark"),
            Setting(
                id: "Text", children: [Setting(id: "Size", value: "14 pt"), Setting(id: "Weight", value: "Regular")]),
        ]),
    Setting(id: "Sound", children: [Setting(id: "Volume", value: "60%"), Setting(id: "Alerts", value: "On")]),
    Setting(id: "Network", children: [Setting(id: "Proxy", value: "None")]),
]

let service = ListService(settings, children: \.children, options: ListOptions(isAccordion: true))

// The row's text is replaced. The chevrons, the dividers and the search highlights come from the look.
let standard = ListTextRenderer(look: .accordion)
var renderer = standard.presenting(Setting.self) { [standard] setting, row in
    guard let value = setting.value else { return standard.title(of: row).styled(.bold) }
    return "\(standard.title(of: row).padded(to: 10))\(value, .color(.cyan))"
}
renderer.title = "Settings"
renderer.look.showsChildCount = false

let output = TerminalOutput.standardOutput
if output.isInteractive {
    try await ListSession(service, renderer: renderer).run()
} else {
    var controller = KeyController()
    for keys: [TerminalKey] in [[.down, .enter, .down, .down, .enter], [.end, .up, .enter]] {
        for key in keys {
            for action in controller.press(key, in: service.snapshot).actions { service.send(action) }
        }
        let names = keys.map(\.description).joined(separator: " ")
        try output.write("== \(names)\n\(renderer.render(service.snapshot, width: 40))\n")
    }
}
