import Testing

@testable import ListKitTerminal

@Suite struct KeyDecoderTests {
    /// `^` stands for the escape byte.
    private static let cases: [(String, [InputEvent])] = [
        ("jé漢", [.key("j"), .key("é"), .key("漢")]),
        ("\r\t\u{7F}\u{3} ", [.key(.enter), .key(.tab), .key(.backspace), .key(.control("C")), .key(.space)]),
        ("^[A^OB^[C^[D", [.key(.up), .key(.down), .key(.right), .key(.left)]),
        ("^[H^[1~^[7~^OF^[4~", [.key(.home), .key(.home), .key(.home), .key(.end), .key(.end)]),
        ("^[5~^[6~^[3~^[Z", [.key(.pageUp), .key(.pageDown), .key(.delete), .key(.shift(.tab))]),
        ("^[1;2A^[1;3D^[5;5~", [.key(.shift(.up)), .key(.alt(.left)), .key(.control(.pageUp))]),
        ("^OP^[15~^[24~^[[B", [.key(.function(1)), .key(.function(5)), .key(.function(12)), .key(.function(2))]),
        (
            "^x^é^^[A^\r^\t",
            [.key(.alt("x")), .key(.alt("é")), .key(.alt(.up)), .key(.alt(.enter)), .key(.shift(.tab))]
        ),
        ("^\u{8}^\u{1}^\u{3}", [.key(.alt(.backspace)), .key(.alt(.control("a"))), .key(.control("c"))]),
        ("^^^[3$j", [.key(.escape), .key(.alt(.shift(.delete))), .key("j")]),
        (
            "^[<0;5;3M^[<0;5;3m^[<2;1;1M^[<64;1;1M^[<65;1;1M",
            [.click(row: 2, column: 4), .wheel(rows: -3), .wheel(rows: 3)]
        ),
        ("^[M q#^[12;1R", [.click(row: 2, column: 80), .cursor(row: 11)]),
        ("^[200~q\r^[A^[20^^[201~j", [.paste("q\r\u{1B}[A\u{1B}[20\u{1B}"), .key("j")]),
        ("^[?62;4c^[99~^[I^]11;rgb:0/0/0\u{7}^Pq^\\^[99999999999999999999;1Aj", [.key("j")]),
        ("^[1;\u{3}^]q\u{3}", [.key(.control("c")), .key(.control("c"))]),
    ]

    @Test func sequencesDecodeWhereverReadsSplitThem() {
        for (text, events) in Self.cases {
            let bytes = text.utf8.map { $0 == UInt8(ascii: "^") ? 0x1B : $0 }
            for split in 0...bytes.count {
                var decoder = KeyDecoder()
                let decoded = decoder.decode(bytes[..<split]) + decoder.decode(bytes[split...])
                #expect(decoded == events, "\(text) split at \(split)")
                #expect(decoder.patience == nil)
            }
        }
    }

    @Test func onlyTimeEndsWhatIsUnfinished() {
        let cases: [(String, [InputEvent])] = [
            ("\u{1B}", [.key(.escape)]), ("\u{1B}\u{1B}", [.key(.escape), .key(.escape)]), ("\u{1B}[1;", []),
        ]
        for (text, events) in cases {
            var decoder = KeyDecoder()
            let early = decoder.decode(text.utf8)
            #expect(early.isEmpty && decoder.patience != nil)
            let late = decoder.expire() + decoder.decode("A".utf8)
            #expect(late == events + [.key("A")])
        }
    }

    @Test func brokenUTF8IsDroppedAndSparesWhatFollows() {
        var decoder = KeyDecoder()
        let events = decoder.decode([0xFF, 0x80, 0xE6, 0xBC, 0x61, 0xED, 0xA0, 0x80, 0xC0, 0xAF, 0x62])
        #expect(events == [.key("a"), .key("b")])
    }

    @Test func aHugePasteIsCutAndNoneOfItBecomesKeys() {
        var decoder = KeyDecoder()
        let events = decoder.decode(("\u{1B}[200~" + String(repeating: "q", count: 10_000) + "\u{1B}[201~").utf8)
        #expect(events == [.paste(String(repeating: "q", count: KeyDecoder.pasteLimit))])
    }

    @Test func keysAreNamedAndRebound() {
        let keys: [TerminalKey] = [.control("c"), .space, .alt(.left), .shift("g"), .function(5)]
        #expect(keys.map(\.description) == ["Ctrl-C", "Space", "Alt-Left", "G", "F5"])
        var bindings = KeyBindings.standard
        bindings["j"] = .quit
        bindings["q"] = nil
        #expect(bindings.keys(for: .quit) == ["j"])
        #expect(bindings.keys(for: .next) == [.down, .control("n"), .control("j")])
    }
}
