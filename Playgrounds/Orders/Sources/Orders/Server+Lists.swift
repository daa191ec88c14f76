import ListKitWeb

extension Server {
    /// Gives every request to one endpoint, until the process ends.
    func run(serving list: ListEndpoint) -> Never {
        run { request, client in
            let asked = ListRequest(
                method: request.method, path: request.path.joined(separator: "/"), query: request.query,
                headers: request.headers, body: request.body)
            // A real server names the user who is signed in, and their zone.
            await client.send(list.serve(asked, for: ListReader(id: "visitor", timeZone: .current)))
        }
    }
}

extension Connection {
    /// Sends the body in chunks, so that a client can tell one that broke off from one that ended.
    fileprivate func send(_ reply: ListReply) async {
        guard reply.status != 204 else { return send(status: reply.status, headers: reply.headers) }
        send(status: reply.status, headers: reply.headers.merging(["Transfer-Encoding": "chunked"]) { $1 })
        do {
            for try await piece in reply.body {
                guard write("\(String(piece.utf8.count, radix: 16))\r\n\(piece)\r\n") else { return }
            }
            _ = write("0\r\n\r\n")
        } catch {
            // The endpoint's `onRequest` has the error.
        }
    }
}
