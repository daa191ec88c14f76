import ListKitTesting
import TestSupport
import Testing

@testable import ListKitTerminal

@Suite struct ScreenPainterTests {
    @Test(arguments: 1...4 as ClosedRange<UInt64>) func eachFrameReplacesTheLastAndSparesTheHistory(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        let rest: ScreenPainter.Rest = seed.isMultiple(of: 2) ? .top : .below
        var painter = ScreenPainter(rest: rest, styling: .full)
        var screen = VirtualScreen(rows: 7)
        let history = ["$ one", "$ two", "$ three", "$ four"]
        screen.feed(Array(history.map { $0 + "\r\n" }.joined().utf8))
        for _ in 0..<200 {
            let lines = (0..<random.int(0...6)).map { _ in random.one(of: ["a", "bb", "a long line"]) }
            screen.feed(painter.paint(lines.map { StyledText($0, style: .bold) }))
            #expect(screen.scrolledOff + screen.lines == history + lines)
            #expect(screen.scrolledOff.count + screen.row == history.count + (rest == .top ? 0 : lines.count))
        }
        screen.feed(painter.erase())
        #expect(screen.scrolledOff + screen.lines == history)
    }

    @Test func onlyLinesThatChangedAreWritten() {
        var painter = ScreenPainter(rest: .top, styling: .none)
        _ = painter.paint(["one", "two", "three"])
        let changed = painter.paint(["one", "2", "three"])
        #expect(String(decoding: changed, as: UTF8.self) == "\r\n\u{1B}[K2\r\u{1B}[1A")
        let unchanged = painter.paint(["one", "2", "three"])
        #expect(unchanged.isEmpty)
    }
}
