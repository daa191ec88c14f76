import ListKitWeb

// What a web framework would do: ListKit's plain values onto the wire.
extension Connection {
    func send(_ response: ListResponse) {
        send(status: response.status, headers: response.headers, body: response.body)
    }

    /// Returns when the client has gone, or the view.
    func send(_ events: ScreenEventStream) async {
        send(status: 200, headers: ScreenEvent.headers)
        for await event in events {
            guard write(event.text) else { break }
        }
    }

    func send(page: HTMLFragment, status: Int = 200) {
        send(status: status, headers: HTMLFragment.headers, body: page.description)
    }

    func send(script: String) {
        send(status: 200, headers: ["Content-Type": "text/javascript; charset=utf-8"], body: script)
    }
}
