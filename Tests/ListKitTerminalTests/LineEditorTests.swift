import ListKit
import Testing

@testable import ListKitTerminal

@Suite struct LineEditorTests {
    @Test(arguments: [
        ([TerminalKey.left, "x"], "ab c👍🏽 xd"), ([.left, .left, .left, "x"], "ab cx👍🏽 d"),
        ([.home, .delete, .control("d")], " c👍🏽 d"),
        ([.alt("b"), .alt("b"), .alt("d"), .control("e"), "x"], "ab  dx"), ([.control("b"), .control("u")], "d"),
        ([.control("a"), .alt("f"), .control("w"), .right, .backspace], "c👍🏽 d"),
    ])
    func keysEditAtTheCaret(keys: [TerminalKey], text: String) {
        var editor = LineEditor("ab c👍🏽 d")
        for key in keys { _ = editor.press(key) }
        #expect(editor.text == text)
    }

    @Test func aKeyMovesTheCaretAndThenTheRows() {
        func commands(_ keys: TerminalKey..., in list: ListService) -> [KeyCommand?] {
            var controller = KeyController()
            controller.searchesAtOnce = true
            return (["a"] + keys).map { controller.press($0, in: list.snapshot).command }.dropFirst().map { $0 }
        }
        #expect(
            commands(.left, .left, .end, .end, .control("j"), .control("k"), in: .lines(2)) == [
                nil, .close, nil, .last, .next, .previous,
            ])
        #expect(commands(.left, .control("a"), in: .pantry(selection: .multiple)) == [.close, .selectAll])
    }

    @Test func aPasteOutlastsAStallButNotCtrlC() {
        var decoder = KeyDecoder()
        #expect(decoder.decode("\u{1B}[200~ab".utf8) + decoder.expire() == [] && decoder.patience == nil)
        #expect(decoder.decode("\rq\u{1B}[201~".utf8) == [.paste("ab\rq")])
        #expect(decoder.decode("\u{1B}[200~a".utf8) + decoder.expire() + decoder.decode([3]) == [.key(.control("c"))])
    }
}
