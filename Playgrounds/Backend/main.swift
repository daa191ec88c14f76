// An example backend, not a server to deploy. Run `swift run Backend [PORT]` and open the address that it prints.

import Foundation
import ListKitWeb

let shop = Shop()

let products = ListSource.pages { (request: PageRequest<Int>) in
    page(of: try await shop.products(in: request.parent?.as(Aisle.self), matching: request.query), for: request)
}

// Aisles at the top, whose products load when they are opened. A search lists the matching products instead.
let aisles = ListSource.pages { (request: PageRequest<Int>) in
    request.query.isEmpty
        ? page(of: try await shop.aisles(), for: request)
        : page(of: try await shop.products(in: nil, matching: request.query), for: request)
}
let tree = aisles.withChildren(where: { (_: Aisle) in true }, from: products)

let fields: ListScreen.Fields = { $0.as(Product.self) }
let endpoint = ListEndpoint(products, secret: UUID().uuidString, maximumLimit: 100, fields: fields)
let views = Views(source: tree)
let html = ["Content-Type": "text/html; charset=utf-8"]

func answer(_ request: Request, on connection: Connection) async throws(ListRequestError) {
    let path = request.path.map(String.init)
    switch (request.method, path.first, path.dropFirst(2).joined(separator: "/")) {
    case ("GET", nil, _):
        await connection.send(status: 200, headers: html, body: clientPage.description)

    case ("GET", "products", ""):
        let response = await endpoint.respond(to: request.query)
        await connection.send(status: response.status, headers: response.headers, body: response.body)

    case ("GET", "views", "events"):
        let window = try ListParameters(request.query).window
        let events = await views.service(named: path[1]).events(window: window, fields: fields)
        await connection.send(status: 200, headers: ScreenEvent.headers)
        for await event in events {
            guard await connection.write(event.text) else { break }
        }

    case ("POST", "views", "actions"):
        try await views.service(named: path[1]).send(json: request.body)
        await connection.send(status: 204)

    case ("GET", "static", ""):
        let service = ListService(source: tree)
        await service.refresh()
        await service.loadMore()
        service.expandAll()
        await service.settled()
        service.collapseAll()
        let page = HTMLRenderer(layout: .disclosure).page(service.snapshot, title: "The shop, no script")
        await connection.send(status: 200, headers: html, body: page.description)

    case ("POST", "upstream", ""):
        guard let health = path.last.flatMap(Shop.Health.init) else { fallthrough }
        await shop.setHealth(health)
        await connection.send(status: 204)

    default:
        await connection.send(status: 404, body: "There is no such route.\n")
    }
}

let port = CommandLine.arguments.dropFirst().first ?? "0"
do {
    guard let number = UInt16(port) else { throw POSIXError(.EINVAL) }
    let server = try Server(port: number)
    try FileHandle.standardOutput.write(contentsOf: Data("http://127.0.0.1:\(server.port)\n".utf8))
    server.run { request, connection in
        do throws(ListRequestError) {
            try await answer(request, on: connection)
        } catch {
            await connection.send(status: error.status, headers: error.response.headers, body: error.response.body)
        }
    }
} catch let error as POSIXError {
    let cause = String(cString: strerror(error.code.rawValue))
    try FileHandle.standardError.write(contentsOf: Data("Cannot listen on port \(port): \(cause)\n".utf8))
    exit(2)
}
