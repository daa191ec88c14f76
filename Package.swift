// swift-tools-version: 6.2

import PackageDescription

let libraries: [String] = ["ListKitReactive", "ListKit", "ListKitTesting", "ListKitTerminal", "ListKitWeb"]

let package = Package(
    name: "ListKit",
    platforms: [.macOS(.v15), .iOS(.v18), .tvOS(.v18), .watchOS(.v11)],
    products: libraries.map { .library(name: $0, targets: [$0]) } + [
        .executable(name: "listview", targets: ["ListView"])
    ],
    targets: [
        .target(name: "ListKitReactive"),
        .target(name: "ListKit", dependencies: ["ListKitReactive"]),
        .testTarget(name: "ListKitTests", dependencies: ["ListKit"]),
        .target(name: "ListKitTerminal", dependencies: ["ListKit"]),
        .executableTarget(name: "ListKitBenchmarks", dependencies: libraries.map { .target(name: $0) }),
        .testTarget(name: "ListKitTerminalTests", dependencies: ["ListKitTerminal", "ListKitTesting"]),
        .executableTarget(name: "Accordion", dependencies: ["ListKitTerminal"], path: "Playgrounds/Accordion"),
        .executableTarget(name: "Contacts", dependencies: ["ListKitTerminal"], path: "Playgrounds/Contacts"),
        .executableTarget(name: "FileTree", dependencies: ["ListKitTerminal"], path: "Playgrounds/FileTree"),
        .executableTarget(name: "PagedFeed", dependencies: ["ListKitTerminal"], path: "Playgrounds/PagedFeed"),
        .executableTarget(name: "Picker", dependencies: ["ListKitTerminal"], path: "Playgrounds/Picker"),
        .target(name: "ListKitTesting", dependencies: ["ListKit"]),
        .executableTarget(name: "Transitions", dependencies: ["ListKitTesting"], path: "Playgrounds/Transitions"),
        .testTarget(name: "ListKitReactiveTests", dependencies: ["ListKitReactive", "ListKitTesting"]),
        .testTarget(name: "ListKitTestingTests", dependencies: ["ListKitTesting"]),
        .testTarget(name: "ListKitLoadingTests", dependencies: ["ListKitTesting"]),
        .target(name: "ListKitWeb", dependencies: ["ListKit"]),
        .testTarget(
            name: "ListKitWebTests", dependencies: ["ListKitWeb", "ListKitTesting", "Backend"],
            exclude: ["Fixtures", "Scripts"]),
        .executableTarget(name: "Backend", dependencies: ["ListKitWeb"], path: "Playgrounds/Backend"),
        .executableTarget(name: "ListView", dependencies: ["ListKit", "ListKitTerminal", "ListKitWeb"]),
        .testTarget(name: "ListViewTests", dependencies: ["ListView"]),
    ],
    swiftLanguageModes: [.v6]
)
