// swift-tools-version: 6.2

import PackageDescription

// A package of its own, so that ListKit builds without SQLite and libpq.
let package = Package(
    name: "Orders",
    platforms: [.macOS(.v15)],
    dependencies: [.package(name: "ListKit", path: "../..")],
    targets: [
        .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
        .systemLibrary(name: "CPostgres", pkgConfig: "libpq", providers: [.apt(["libpq-dev"]), .brew(["libpq"])]),
        .executableTarget(
            name: "Orders",
            dependencies: [
                "CSQLite", "CPostgres", .product(name: "ListKitSQL", package: "ListKit"),
                .product(name: "ListKitWeb", package: "ListKit"),
            ]),
        .testTarget(
            name: "OrdersTests", dependencies: ["Orders", .product(name: "ListKitTesting", package: "ListKit")],
            exclude: ["Fixtures"]),
    ],
    swiftLanguageModes: [.v6]
)
