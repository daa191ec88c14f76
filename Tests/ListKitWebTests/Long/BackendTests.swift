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
            (curl("/products?cursor=x"), 400), (curl("/views", "--data", #"{"parameters":"limit=1001"}"#), 400),
            (curl("/views/a", "--data", #"{"kind":"selectAll"}"#), 410),
        ]
        for (command, status) in refused {
            #expect(try await Program(command + ["--include"]).output().hasPrefix("HTTP/1.1 \(status)"))
        }
    }

    @Test(.needsCurl) func curlReadsAStreamThatJsonpatchFollows() async throws {
        let (client, output) = try Program(curl("/views", "--no-buffer", "--data", "{}")).start()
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
        var reader = ScreenEventReader()
        try reader.read(stream)
        let enter = #"{"kind":"enter","key":"Aisle:Awkward names"}"#
        for (body, status) in [
            (#"{"kind":"delete"}"#, 403), (String(repeating: "x", count: 20_000), 413), (enter, 204),
        ] {
            let command = curl("/views/\(reader.ticket?.id ?? "")", "--include", "--data", body)
            #expect(try await Program(command).output().hasPrefix("HTTP/1.1 \(status)"))
        }
        try await read(until: "onerror")
        let report = try await Programs.replay(String(decoding: stream, as: UTF8.self))
        #expect(report.hasSuffix(#" view\#n["</script><img src=x onerror=alert(1)>", "Two\n\ndata: lines"]\#n"#))
    }

    @Test(.needsChromium) func theScriptMovesOnlyTheRowsThatMovedAndTellsASilentStream() async throws {
        let steps = """
            open \(address)/static
            print import("/listkit.js").then(module => void Object.assign(window, module))
            print window.box = document.body.appendChild(element("div")), window.draw = keys => \
            reconcile(box, [...keys].map(key => ({ key })), ({ key }) => element("p", {}, key)), null
            print ["bcda", "dabc", "axcd", "dcba", ""].map(keys => { draw("abcd"); \
            const watcher = new MutationObserver(() => {}); watcher.observe(box, { childList: true }); draw(keys); \
            return box.textContent + " " + watcher.takeRecords().flatMap(record => [...record.addedNodes]).length })
            print (screen => (applyPatch(screen, [{ op: "add", path: "/a~1b/__proto__", value: { x: 1 } }]), \
            [JSON.stringify(screen), screen["a/b"].x]))({ "a/b": {} })
            print window.tickets = [], window.fetch = async (url, { body, signal }) => (tickets.push(body), \
            new Response(new ReadableStream({ start(stream) { signal.onabort = () => stream.error(); \
            stream.enqueue(new TextEncoder().encode('event: view\\ndata: {"id":"v","heartbeat":0.01}\\n\\n')) } }))), \
            window.list = new LiveList("/", { parameters: "q=a", status: box, draw() {} }), null
            until box.textContent
            print [box.textContent, tickets[0]]
            """
        let expected = #"""
            null
            null
            ["bcda 1", "dabc 1", "axcd 1", "dcba 3", " 0"]
            ["{\"a/b\":{\"__proto__\":{\"x\":1}}}", null]
            null
            ["Offline. Reconnecting…", "{\"parameters\":\"q=a\"}"]

            """#
        #expect(try await Programs.script("browser", input: steps) == expected)
    }

    @Test(.needsChromium) func theScriptDoesNotTakeASignInPageForSuccess() async throws {
        let steps = """
            open \(address)/static
            print import("/listkit.js").then(module => void Object.assign(window, module))
            print window.box = element("div"), window.fetch = async url => String(url).includes("/v") \
            ? new Response("<p>Sign in", { headers: { "Content-Type": "text/html" } }) \
            : new Response(new ReadableStream({ start: stream => stream.enqueue(new TextEncoder().encode( \
            'event: view\\ndata: {"id":"v"}\\n\\nevent: screen\\ndata: {"rows":[],"statuses":{"append":{}}}\\n\\n')) })), null
            print new LiveList("/list", { parameters: "", status: box, draw() {} }).send("refresh")
            print box.textContent
            """
        let expected = """
            null
            null
            false
            "The server wants you to sign in again. Reload the page."

            """
        #expect(try await Programs.script("browser", input: steps) == expected)
    }

    @Test(.needsChromium) func theScriptKeepsNumbersWholeAndTextHarmless() async throws {
        let steps = """
            open \(address)/static
            print import("/listkit.js").then(module => void Object.assign(window, module))
            print parseJSON('[9007199254740993, -9007199254740993, 9007199254740991, 0.12345678901234567, "\\\\"9007199254740993"]')
            print element("button", { disabled: false, "aria-pressed": false, onclick: "go()" }, 0).outerHTML
            print [" Java\\tScript:go()", "/javascript:"].map(href => element("a", { href }).getAttribute("href"))
            """
        let expected = #"""
            null
            ["9007199254740993", "-9007199254740993", 9007199254740991, 0.12345678901234566, "\"9007199254740993"]
            "<button aria-pressed=\"false\">0</button>"
            ["about:invalid", "/javascript:"]

            """#
        #expect(try await Programs.script("browser", input: steps) == expected)
    }

    /// A browser has six connections to a site.
    @Test(.needsChromium) func pagesThatArePutAsideHoldNoStreamAndComeBack() async throws {
        // A browser does not put aside a page that says `no-store`, so the script's own address stands in for one.
        let visits = (1...8).map {
            """
            open \(address)/listkit.js?visit=\($0)
            print import("/listkit.js").then(({ LiveList }) => new Promise(draw => window.list = new LiveList("/views", \
            { parameters: "", draw }))).then(() => true)
            """
        }
        let steps = """
            \(visits.joined(separator: "\n"))
            back 1
            print list.send("selectAll")
            """
        let output = try await Programs.script("browser", input: steps)
        #expect(output == String(repeating: "true\n", count: 9))
    }

    @Test(.needsChromium) func chromiumOpensSearchesFailsAndRetries() async throws {
        func upstream(_ health: String) -> String {
            "print fetch('/upstream/\(health)', {method: 'POST'}).then(r => r.status)"
        }
        let steps = """
            open \(address)/
            until texts("#live bdi").length == 7 && texts("#paged bdi").length == 6
            click [id*=Awkward]
            until texts("#live bdi").length == 9
            print [...texts("#live bdi").slice(5, 7), document.images.length]
            key ArrowLeft
            until texts("#live bdi").length == 7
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
            print texts("#notes [role=status]")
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
