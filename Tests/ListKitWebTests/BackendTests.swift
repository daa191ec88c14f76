import Foundation
import ListKitWeb
import TestSupport
import Testing

/// The example server, on a free port of 127.0.0.1, with real clients.
@Suite(.serialized, .needsPython) final class BackendTests {
    let server: Process
    let address: String

    init() throws {
        let started = try Program([Bundle.main.bundleURL.appendingPathComponent("Backend").path]).start()
        server = started.process
        address = String(decoding: started.output.availableData.dropLast(), as: UTF8.self)
        try #require(address.hasPrefix("http://127.0.0.1:"))
    }

    deinit {
        kill(server.processIdentifier, SIGKILL)
    }

    func curl(_ path: String, _ options: String...) -> [String] {
        ["curl", "--silent", "--noproxy", "*", "--max-time", "120", address + path] + options
    }

    @Test(.needsCurl) func curlPagesAndIsRefusedWithAStatus() async throws {
        let first: ListScreen = try await decoded(Program(curl("/products?q=tea&limit=2")).output())
        let second = try await Program(curl("/products" + #require(first.links?.next), "--include")).output()
        #expect(first.rows.map(\.title) == ["Assam tea", "Green tea"])
        #expect(second.hasPrefix("HTTP/1.1 200"))
        #expect(second.contains("Link: <?q=tea&limit=2&cursor="))
        #expect(second.contains("Mint tea"))

        let refused = [
            (curl("/products?cursor=x"), 400), (curl("/views/a/events?limit=1001"), 400),
            (curl("/views/a/actions", "--data", #"{"kind":"delete"}"#), 403),
            (curl("/views/a/actions", "--data", String(repeating: "x", count: 20_000)), 413),
        ]
        for (command, status) in refused {
            #expect(try await Program(command + ["--include"]).output().hasPrefix("HTTP/1.1 \(status)"))
        }
    }

    @Test(.needsCurl) func curlReadsAStreamThatJsonpatchFollows() async throws {
        let (client, output) = try Program(curl("/views/a/events", "--no-buffer")).start()
        defer { kill(client.processIdentifier, SIGKILL) }
        var stream = Data()
        func read(until text: String) async throws {
            while stream.range(of: Data(text.utf8)) == nil || stream.suffix(2) != Data("\n\n".utf8) {
                let more = try await onOwnThread { output.availableData }
                try #require(!more.isEmpty)
                stream += more
            }
        }
        try await read(until: "Aisle:Pantry")
        _ = try await Program(curl("/views/a/actions", "--data", #"{"kind":"enter","key":"Aisle:Awkward names"}"#))
            .output()
        try await read(until: "onerror")
        let report = try await Programs.replay(String(decoding: stream, as: UTF8.self))
        #expect(report.hasSuffix(#" 1 screen\#n["</script><img src=x onerror=alert(1)>", "Two\n\ndata: lines"]\#n"#))
    }

    @Test(.needsChromium) func chromiumOpensSearchesFailsAndRetries() async throws {
        func upstream(_ health: String) -> String {
            "print fetch('/upstream/\(health)', {method: 'POST'}).then(r => r.status)"
        }
        let steps = """
            open \(address)/
            until texts("#live bdi").length == 6 && texts("#paged bdi").length == 6
            click #row-4
            until texts("#live bdi").length == 8
            print [...texts("#live bdi").slice(5, 7), document.images.length]
            key ArrowLeft
            until texts("#live bdi").length == 6
            click #next
            until texts("#paged bdi")[0] == "Figs"
            click #search
            type tea
            until texts("#live bdi").length == 3
            print texts("#live bdi")
            \(upstream("failing"))
            type s
            until live.dataset.state == "error"
            print texts("#live [role=alert] p")
            \(upstream("stalled"))
            click #live button
            until live.dataset.state == "loading"
            \(upstream("working"))
            until live.dataset.state == "empty"
            print texts("#live [role=status]")
            scripts off
            open \(address)/static
            print texts("bdi").length
            click summary
            print texts("bdi").slice(0, 3)
            click summary
            print texts("bdi").length
            """
        let expected = #"""
            ["</script><img src=x onerror=alert(1)>", "Two\n\ndata: lines", 0]
            ["Assam tea", "Green tea", "Mint tea"]
            204
            ["The shop is not answering."]
            204
            204
            ["No matches"]
            7
            ["Bakery", "Baguette", "Crumpets"]
            7

            """#
        #expect(try await Programs.script("browser", input: steps) == expected)
    }
}
