import Foundation
import Testing

@testable import ListKitTerminal

private let samples = ProcessInfo.processInfo.environment["LISTKIT_SAMPLES"]
private let needsSamples: ConditionTrait = .enabled(if: samples != nil, "LISTKIT_SAMPLES is not set")

/// The code points, the value and the comment's first word on each line of a Unicode data file.
private func records(_ name: String) throws -> [(points: [UInt32], value: String, note: String)] {
    let bytes = Array(try Data(contentsOf: URL(fileURLWithPath: "\(samples ?? "")/unicode/\(name)")))
    return bytes.split(separator: 0x0A).filter { $0.first != 0x23 }.map { line in
        let fields = line.split { $0 == 0x3B || $0 == 0x23 }.prefix(3).map { field in
            field.split { $0 == 0x20 || $0 == 0x2E }.map { String(decoding: $0, as: UTF8.self) }
        }
        return (fields[0].compactMap { UInt32($0, radix: 16) }, fields[1][0], fields[2].first ?? "")
    }
}

@Suite struct CellWidthTests {
    @Test func widthsAreCellsByGrapheme() {
        let cases = [
            ("abc", 3), ("漢字", 4), ("ｶﾞ", 2), ("e\u{301}", 1), ("か\u{3099}", 2), ("\u{1112}\u{1161}\u{11AB}", 2),
            ("🇫🇷", 2), ("👩‍👩‍👧", 2), ("☝🏽", 2), ("1️⃣", 2), ("❤", 1), ("❤️", 2), ("a\u{FE0F}", 1), ("1\u{200D}", 1),
            ("\u{200B}", 0), ("│├─▸…", 5),
        ]
        for (text, width) in cases { #expect(StyledText(text).width == width, "\(text)") }
    }

    @Test(needsSamples) func widthsAgreeWithEastAsianWidth() throws {
        var wrong: [String] = []
        var wide = 0
        for record in try records("EastAsianWidth.txt") where !["Cc", "Cs", "Co"].contains(record.note) {
            let isWide = ["W", "F"].contains(record.value)
            let isMark = ["Mn", "Me", "Cf"].contains(record.note)
            for scalar in (record.points[0]...record.points[record.points.count - 1]).compactMap(Unicode.Scalar.init) {
                let isJamo = (0x1160...0x11FF).contains(scalar.value) || (0xD7B0...0xD7FF).contains(scalar.value)
                let expected = scalar == "\u{AD}" ? 1 : isMark || isJamo ? 0 : isWide ? 2 : 1
                if isWide { wide += 1 }
                if CellWidth.of(String(scalar)[...]) != expected { wrong.append(String(scalar.value, radix: 16)) }
            }
        }
        #expect(wrong == [])
        #expect(wide == CellWidth.wideRanges.reduce(0) { $0 + $1.count })
    }

    @Test(needsSamples) func everyFullyQualifiedEmojiIsOneCharacterOfTwoCells() throws {
        let emoji = try records("emoji-test.txt").filter { $0.value == "fully-qualified" }.map { record in
            String(String.UnicodeScalarView(record.points.compactMap(Unicode.Scalar.init)))
        }
        #expect(emoji.count == 3944)
        let wrong = emoji.filter {
            StyledText($0).width != 2 || StyledText($0 + "ab").cut(to: 3).description != $0 + "…"
        }
        #expect(wrong == [])
    }
}
