import Testing

@testable import ListKitWeb

@Suite struct ParametersTests {
    @Test func readsWhatBrowsersAndFormsSend() throws {
        let cases: [(String?, String, Range<Int>)] = [
            (nil, "", 0..<50), ("", "", 0..<50), ("?", "", 0..<50), ("q=&limit=&cursor=&offset=", "", 0..<50),
            ("?q=green+tea", "green tea", 0..<50), ("q=a%2Bb%26c=d", "a+b&c=d", 0..<50), ("q", "", 0..<50),
            ("%71=caf%C3%a9", "café", 0..<50), ("q=café", "café", 0..<50), ("&&offset=20&limit=5&", "", 20..<25),
            ("sort=%zz&sort=2&limit=1000", "", 0..<1000), ("offset=99999999999999999999", "", Int.max..<Int.max),
        ]
        for (text, query, window) in cases {
            let parameters = try ListParameters(text)
            #expect(parameters.query == query)
            #expect(parameters.window == window)
            #expect(parameters.cursor == nil)
        }
        #expect(try ListParameters("", maximumLimit: 10).window == 0..<10)
    }

    @Test func refusalsNameTheParameter() {
        let cases: [(String, Int, String)] = [
            ("limit=1001", 400, "The parameter limit is over the maximum of 1000."),
            ("limit=99999999999999999999", 400, "The parameter limit is over the maximum of 1000."),
            ("limit=0", 400, #"The parameter limit must be a whole number from 1 up, not “0”."#),
            ("offset=-1", 400, #"The parameter offset must be a whole number from 0 up, not “-1”."#),
            ("offset=%0A<", 400, #"The parameter offset must be a whole number from 0 up, not “\u{a}<”."#),
            ("q=a&q=b", 400, "The parameter q is given more than once."),
            ("q=100%", 400, "The parameter q is not percent-encoded UTF-8."),
            ("cursor=%ff", 400, "The parameter cursor is not percent-encoded UTF-8."),
            ("q=" + String(repeating: "a", count: 8191), 414, "The query string is over the limit of 8192 bytes."),
        ]
        for (text, status, message) in cases {
            let error = refusal { _ = try ListParameters(text) }
            #expect(error?.status == status)
            #expect(error?.description == message)
        }
    }

    @Test func longInputIsCutInMessages() {
        let error = refusal { _ = try ListParameters("limit=x" + String(repeating: "\u{301}", count: 2000)) }
        #expect(error?.description.unicodeScalars.count == 241)
    }

    @Test func linksKeepOtherParametersAndCannotBreakAHeader() throws {
        let parameters = try ListParameters("q=a+b&cursor=old&sort=>,\r\nX: é")
        #expect(parameters.link(cursor: "new") == "?q=a+b&sort=%3E%2C%0D%0AX%3A%20%C3%A9&cursor=new")
    }
}
