/// Takes case and accents from characters, so that a search for `cafe` finds `Café`.
enum LatinFolding {
    // The ASCII letter that each scalar's canonical decomposition starts with, or a dot if there is none.
    private static let from00C0: [UInt8] = Array(
        """
        aaaaaa.ceeeeiiii.nooooo..uuuuy..aaaaaa.ceeeeiiii.nooooo..uuuuy.yaaaaaaccccccccdd..eeeeeeeeeegggg\
        gggghh..iiiiiiiii...jjkk.llllll....nnnnnn...oooooo..rrrrrrsssssssstttt..uuuuuuuuuuuuwwyyyzzzzzz.\
        ................................oo.............uu............................aaiioouuuuuuuuuu.aa\
        aa....ggkkoooo..j...gg..nnaa....aaaaeeeeiiiioooorrrruuuusstt..hh......aaeeooooooooyy
        """.utf8)
    private static let from1E00: [UInt8] = Array(
        """
        aabbbbbbccddddddddddeeeeeeeeeeffgghhhhhhhhhhiiiikkkkkkllllllllmmmmmmnnnnnnnnoooooooopppprrrrrrrr\
        ssssssssssttttttttuuuuuuuuuuvvvvwwwwwwwwwwxxxxyyzzzzzzhtwy......aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeee\
        eeeeeeeeiiiioooooooooooooooooooooooouuuuuuuuuuuuuuyyyyyyyy
        """.utf8)

    /// Letters with a stroke, and ligatures, which Unicode does not decompose.
    private static let spelledOut: [Character: String] = [
        "ß": "ss", "æ": "ae", "ǽ": "ae", "ǣ": "ae", "œ": "oe", "ø": "o", "ǿ": "o", "đ": "d", "ł": "l", "ħ": "h",
        "ŧ": "t", "ı": "i", "ſ": "s", "ẛ": "s", "ς": "σ",
    ]

    /// Calls `emit` with what `character` is compared as: usually one character, sometimes two.
    static func fold(_ character: Character, emit: (Character) -> Void) {
        guard let first = character.unicodeScalars.first else { return }
        if let letter = baseLetter(of: first.value) { return emit(Character(Unicode.Scalar(letter))) }
        // A carriage return and a line feed are one character, but two to the byte-wise search.
        if character == "\r\n" { return ["\r", "\n"].forEach(emit) }
        guard !first.isASCII, first.properties.isCased else { return emit(character) }
        for lower in character.lowercased() {
            if let spelling = spelledOut[lower] { spelling.forEach(emit) } else { emit(lower) }
        }
    }

    static func fold(_ text: String) -> String {
        guard text.utf8.contains(where: { $0 >= 0x80 }) else {
            return String(decoding: text.utf8.map(lowered), as: UTF8.self)
        }
        var folded = ""
        for character in text { fold(character) { folded.append($0) } }
        return folded
    }

    static func lowered(_ byte: UInt8) -> UInt8 {
        byte &- 0x41 < 26 ? byte | 0x20 : byte
    }

    private static func baseLetter(of value: UInt32) -> UInt8? {
        let letter =
            switch value {
            case 0x41...0x5A, 0x61...0x7A: UInt8(value) | 0x20
            case 0xC0...0x233: from00C0[Int(value) - 0xC0]
            case 0x1E00...0x1EF9: from1E00[Int(value) - 0x1E00]
            case 0x212A: UInt8(ascii: "k")
            case 0x212B: UInt8(ascii: "a")
            default: UInt8(ascii: ".")
            }
        return letter == UInt8(ascii: ".") ? nil : letter
    }
}
