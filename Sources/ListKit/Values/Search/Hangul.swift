/// Korean syllables as the keys that type them.
///
/// On the way to 서울 a keyboard shows ㅅ, 서, 성 and 서우. As syllables these differ, but as keys each begins the next.
enum Hangul {
    private static let initials: [String] = keys("ㄱ ㄲ ㄴ ㄷ ㄸ ㄹ ㅁ ㅂ ㅃ ㅅ ㅆ ㅇ ㅈ ㅉ ㅊ ㅋ ㅌ ㅍ ㅎ")
    private static let vowels: [String] = keys("ㅏ ㅐ ㅑ ㅒ ㅓ ㅔ ㅕ ㅖ ㅗ ㅗㅏ ㅗㅐ ㅗㅣ ㅛ ㅜ ㅜㅓ ㅜㅔ ㅜㅣ ㅠ ㅡ ㅡㅣ ㅣ")
    private static let finals: [String] = keys(
        "ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ")

    private static func keys(_ list: String) -> [String] { list.split(separator: " ").map(String.init) }

    static func holds(_ scalar: Unicode.Scalar) -> Bool {
        (0xAC00...0xD7A3).contains(scalar.value) || (0x1100...0x11FF).contains(scalar.value)
    }

    /// Syllables are numbered by their initial, then their vowel (of 21), then their final or the lack of one (of 28).
    ///
    /// - Returns: The syllable that an initial and a vowel make, or such a syllable and a final.
    static func joining(_ start: Unicode.Scalar, _ next: Unicode.Scalar) -> Unicode.Scalar? {
        switch (start.value, next.value) {
        case (0x1100...0x1112, 0x1161...0x1175):
            Unicode.Scalar(0xAC00 + ((start.value - 0x1100) * 21 + next.value - 0x1161) * 28)
        case (0xAC00...0xD7A3, 0x11A8...0x11C2) where (start.value - 0xAC00).isMultiple(of: 28):
            Unicode.Scalar(start.value + next.value - 0x11A7)
        default: nil
        }
    }

    /// The initial, the vowel and any final of a syllable. Any other scalar has none.
    static func parts(of syllable: Unicode.Scalar) -> [Unicode.Scalar] {
        guard (0xAC00...0xD7A3).contains(syllable.value) else { return [] }
        let (start, final) = (syllable.value - 0xAC00).quotientAndRemainder(dividingBy: 28)
        let values = [0x1100 + start / 21, 0x1161 + start % 21] + (final == 0 ? [] : [0x11A7 + final])
        return values.compactMap(Unicode.Scalar.init)
    }

    /// The keys of a syllable, or of one part of a decomposed syllable.
    static func keys(for scalar: Unicode.Scalar) -> String {
        let value = Int(scalar.value)
        switch value {
        case 0x1100...0x1112: return initials[value - 0x1100]
        case 0x1161...0x1175: return vowels[value - 0x1161]
        case 0x11A8...0x11C2: return finals[value - 0x11A8]
        case 0xAC00...0xD7A3: return parts(of: scalar).map(keys).joined()
        default: return String(scalar)
        }
    }
}
