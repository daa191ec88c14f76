// swift-tools-version: 6.0

import PackageDescription

let libraries: [String] = ["ListKitReactive"]

let package: Package = Package(
    name: "ListKit",
    platforms: [.macOS(.v15), .iOS(.v18), .tvOS(.v18), .watchOS(.v11)],
    products: libraries.map { .library(name: $0, targets: [$0]) },
    targets: [
        .target(name: "ListKitReactive")
    ],
    swiftLanguageModes: [.v6]
)
