// swift-tools-version: 6.2

import PackageDescription

let libraries: [Target] = [
    .target(name: "ListKitReactive"),
    .target(name: "ListKit", dependencies: ["ListKitReactive"]),
    .target(name: "ListKitSQL", dependencies: ["ListKit"]),
    .target(name: "ListKitTerminal", dependencies: ["ListKit"]),
    .target(name: "ListKitTesting", dependencies: ["ListKit"]),
    .target(name: "ListKitTestReporting", dependencies: ["ListKitTesting"]),
    .target(
        name: "ListKitWeb", dependencies: ["ListKit"],
        resources: [.embedInCode("Views/listkit.js"), .embedInCode("Table/table.js")]),
]

let command = Target.executableTarget(name: "ListView", dependencies: ["ListKit", "ListKitTerminal", "ListKitWeb"])

func example(_ name: String, using library: Target.Dependency) -> Target {
    .executableTarget(name: name, dependencies: [library], path: "Playgrounds/\(name)")
}

let examples = [
    example("Accordion", using: "ListKitTerminal"),
    example("Backend", using: "ListKitWeb"),
    example("Contacts", using: "ListKitTerminal"),
    example("FileTree", using: "ListKitTerminal"),
    example("PagedFeed", using: "ListKitTerminal"),
    example("Picker", using: "ListKitTerminal"),
    example("Timeline", using: "ListKit"),
    example("Transitions", using: "ListKitTesting"),
]

/// The long runs are slow even to compile, so they are left out of the build until they are asked for.
let long = Context.environment["LISTKIT_LONG"] == nil ? ["Long"] : []

let tests: [Target] = [
    .target(name: "TestSupport", dependencies: ["ListKitTesting"], path: "Tests/TestSupport"),
    .testTarget(name: "ListKitReactiveTests", dependencies: ["ListKitReactive", "TestSupport"]),
    .testTarget(name: "ListKitTests", dependencies: ["ListKit", "TestSupport"], exclude: long),
    .testTarget(name: "ListKitLoadingTests", dependencies: ["ListKit", "TestSupport"], exclude: long),
    .executableTarget(name: "OutboxProcess", dependencies: ["ListKit"], path: "Tests/OutboxProcess"),
    .testTarget(name: "ListKitOutboxTests", dependencies: ["TestSupport"], exclude: ["Fixtures"] + long),
    .testTarget(
        name: "ListKitQueryTests", dependencies: ["ListKitSQL", "ListKitTesting", "ListKitWeb", "TestSupport"]),
    .testTarget(
        name: "ListKitTerminalTests", dependencies: ["ListKitTerminal", "ListKitTesting", "TestSupport"], exclude: long),
    .testTarget(name: "ListKitTestingTests", dependencies: ["ListKitTestReporting"], exclude: long),
    .testTarget(
        name: "ListKitWebTests", dependencies: ["ListKitWeb", "Backend", "TestSupport"],
        exclude: ["Fixtures", "Scripts"] + long),
    .testTarget(name: "ListViewTests", dependencies: ["ListView", "TestSupport"], exclude: long),
    .testTarget(name: "TimelineTests", dependencies: ["Timeline", "ListKitTestReporting", "TestSupport"]),
    .executableTarget(name: "ListKitBenchmarks", dependencies: ["ListKitTerminal", "ListKitWeb", "TestSupport"]),
]

// Most of a clean `swift test` is the compiling of tests. It takes a fifth less without the debugger's tables of
// variables and the compiler's checks of itself. No product has these flags.
for target in tests where target.isTest {
    let flags = ["-gline-tables-only", "-disable-llvm-verify", "-sil-verify-none"]
    target.swiftSettings = [.unsafeFlags(flags.flatMap { ["-Xfrontend", $0] })]
}

let package = Package(
    name: "ListKit",
    platforms: [.macOS(.v15), .iOS(.v18), .tvOS(.v18), .watchOS(.v11)],
    products: libraries.map { .library(name: $0.name, targets: [$0.name]) } + [
        .executable(name: "listview", targets: [command.name])
    ],
    targets: libraries + [command] + examples + tests,
    swiftLanguageModes: [.v6]
)
