// What scalars are spelled as. The tests hold the first three tables against Unicode's decompositions.
extension Folding {
    /// The spelling of each lower-case scalar that is not compared as itself.
    static let spellings: [Unicode.Scalar: String] = {
        var spellings = equivalents
        for word in words(in: accented) {
            for scalar in word.dropFirst() { spellings[scalar] = String(word[0]) }
        }
        for word in words(in: twoPart) { spellings[word[0]] = String(String.UnicodeScalarView(word.dropFirst())) }
        // The block starts with all of printable ASCII, in order.
        let usual = (0x21...0x7E).map { Unicode.Scalar(UInt8($0)) } + usualWidths.unicodeScalars
        let wide = (0xFF01...0xFFEE).compactMap(Unicode.Scalar.init).filter { $0.properties.age != nil }
        for (scalar, spelling) in zip(wide, usual) { spellings[scalar] = String(spelling) }
        return spellings
    }()

    /// The marks that are left out after a letter of Latin, Greek, Cyrillic, Hebrew or Arabic.
    static let marks: [ClosedRange<UInt32>] = commonMarks + hebrewMarks + arabicMarks

    /// With the joiners and the selectors of variants.
    static let commonMarks: [ClosedRange<UInt32>] = [
        0x300...0x36F, 0x200C...0x200D, 0xFE00...0xFE0F, 0xFE20...0xFE2F, 0x483...0x489, 0x1AB0...0x1ACE,
        0x1DC0...0x1DFF,
        0x20D0...0x20F0,
    ]

    static let hebrewMarks: [ClosedRange<UInt32>] = [
        0x5B0...0x5BD, 0x5C1...0x5C2, 0x5BF...0x5BF, 0x5C4...0x5C5, 0x5C7...0x5C7, 0x591...0x5AF, 0xFB1E...0xFB1E,
    ]

    static let arabicMarks: [ClosedRange<UInt32>] = [
        0x64B...0x65F, 0x670...0x670, 0x610...0x61A, 0x6D6...0x6DC, 0x6DF...0x6E4, 0x6E7...0x6E8, 0x6EA...0x6ED,
        0x8D3...0x8E1, 0x8E3...0x8FF,
    ]

    /// The letters whose mark nobody leaves out, with the two scalars that they may be stored as.
    static let lettersOfTheirOwn: [(letter: Unicode.Scalar, base: Unicode.Scalar, mark: Unicode.Scalar)] = {
        let pairs: [(mark: Unicode.Scalar, table: String)] = [
            ("\u{306}", "йи ўу"), ("\u{3099}", voicedKana), ("\u{309A}", "ぱは ぴひ ぷふ ぺへ ぽほ パハ ピヒ プフ ペヘ ポホ"),
        ]
        return pairs.flatMap { mark, table in words(in: table).map { ($0[0], $0[1], mark) } }
    }()

    private static let voicedKana: String = """
        がか ぎき ぐく げけ ごこ ざさ じし ずす ぜせ ぞそ だた ぢち づつ でて どと ばは びひ ぶふ べへ ぼほ ゔう ゞゝ
        ガカ ギキ グク ゲケ ゴコ ザサ ジシ ズス ゼセ ゾソ ダタ ヂチ ヅツ デテ ドト バハ ビヒ ブフ ベヘ ボホ ヴウ ヾヽ
        ヷワ ヸヰ ヹヱ ヺヲ
        """

    private static func words(in table: String) -> [[Unicode.Scalar]] {
        table.unicodeScalars.split { $0 == " " || $0 == "\n" }.map(Array.init)
    }

    /// Each word is a letter, and then the scalars that are that letter with marks.
    private static let accented: String = """
        aàáâãäåāăąǎǟǡǻȁȃȧḁạảấầẩẫậắằẳẵặ bḃḅḇ cçćĉċčḉ dďḋḍḏḑḓ eèéêëēĕėęěȅȇȩḕḗḙḛḝẹẻẽếềểễệ fḟ gĝğġģǧǵḡ hĥȟḣḥḧḩḫẖ
        iìíîïĩīĭįǐȉȋḭḯỉị jĵǰ kķǩḱḳḵ lĺļľḷḹḻḽ mḿṁṃ nñńņňǹṅṇṉṋ oòóôõöōŏőơǒǫǭȍȏȫȭȯȱṍṏṑṓọỏốồổỗộớờởỡợ pṕṗ rŕŗřȑȓṙṛṝṟ
        sśŝşšșṡṣṥṧṩ tţťțṫṭṯṱẗ uùúûüũūŭůűųưǔǖǘǚǜȕȗṳṵṷṹṻụủứừửữự vṽṿ wŵẁẃẅẇẉẘ xẋẍ yýÿŷȳẏẙỳỵỷỹ zźżžẑẓẕ ʒǯ
        αάἀἁἂἃἄἅἆἇὰ\u{1F71}ᾀᾁᾂᾃᾄᾅᾆᾇᾰᾱᾲᾳᾴᾶᾷ εέἐἑἒἓἔἕὲ\u{1F73} ηήἠἡἢἣἤἥἦἧὴ\u{1F75}ᾐᾑᾒᾓᾔᾕᾖᾗῂῃῄῆῇ
        ιΐίϊἰἱἲἳἴἵἶἷὶ\u{1F77}\u{1FBE}ῐῑῒ\u{1FD3}ῖῗ οόὀὁὂὃὄὅὸ\u{1F79} ρῤῥ υΰϋύὐὑὒὓὔὕὖὗὺ\u{1F7B}ῠῡῢ\u{1FE3}ῦῧ
        ωώὠὡὢὣὤὥὦὧὼ\u{1F7D}ᾠᾡᾢᾣᾤᾥᾦᾧῲῳῴῶῷ ϒϓϔ аӑӓ гѓ еѐёӗ жӂӝ зӟ иѝӣӥ кќ оӧ уӯӱӳ чӵ ыӹ эӭ ії ѵѷ әӛ өӫ
        \u{5D0}\u{FB2E}\u{FB2F}\u{FB30} \u{5D1}\u{FB31}\u{FB4C} \u{5D2}\u{FB32} \u{5D3}\u{FB33} \u{5D4}\u{FB34}
        \u{5D5}\u{FB35}\u{FB4B} \u{5D6}\u{FB36} \u{5D8}\u{FB38} \u{5D9}\u{FB1D}\u{FB39} \u{5DA}\u{FB3A}
        \u{5DB}\u{FB3B}\u{FB4D} \u{5DC}\u{FB3C} \u{5DE}\u{FB3E} \u{5E0}\u{FB40} \u{5E1}\u{FB41} \u{5E3}\u{FB43}
        \u{5E4}\u{FB44}\u{FB4E} \u{5E6}\u{FB46} \u{5E7}\u{FB47} \u{5E8}\u{FB48}
        \u{5E9}\u{FB2A}\u{FB2B}\u{FB2C}\u{FB2D}\u{FB49} \u{5EA}\u{FB4A} \u{5F2}\u{FB1F}
        \u{627}\u{622}\u{623}\u{625} \u{648}\u{624} \u{64A}\u{626} \u{6C1}\u{6C2} \u{6D2}\u{6D3} \u{6D5}\u{6C0}
        """

    /// Each word is a scalar of an Indic script, and then the parts that it may be typed as.
    private static let twoPart: String = """
        \u{929}\u{928}\u{93C} \u{931}\u{930}\u{93C} \u{934}\u{933}\u{93C} \u{958}\u{915}\u{93C}
        \u{959}\u{916}\u{93C} \u{95A}\u{917}\u{93C} \u{95B}\u{91C}\u{93C} \u{95C}\u{921}\u{93C}
        \u{95D}\u{922}\u{93C} \u{95E}\u{92B}\u{93C} \u{95F}\u{92F}\u{93C} \u{9CB}\u{9C7}\u{9BE}
        \u{9CC}\u{9C7}\u{9D7} \u{9DC}\u{9A1}\u{9BC} \u{9DD}\u{9A2}\u{9BC} \u{9DF}\u{9AF}\u{9BC}
        \u{A33}\u{A32}\u{A3C} \u{A36}\u{A38}\u{A3C} \u{A59}\u{A16}\u{A3C} \u{A5A}\u{A17}\u{A3C}
        \u{A5B}\u{A1C}\u{A3C} \u{A5E}\u{A2B}\u{A3C} \u{B48}\u{B47}\u{B56} \u{B4B}\u{B47}\u{B3E}
        \u{B4C}\u{B47}\u{B57} \u{B5C}\u{B21}\u{B3C} \u{B5D}\u{B22}\u{B3C} \u{B94}\u{B92}\u{BD7}
        \u{BCA}\u{BC6}\u{BBE} \u{BCB}\u{BC7}\u{BBE} \u{BCC}\u{BC6}\u{BD7} \u{C48}\u{C46}\u{C56}
        \u{CC0}\u{CBF}\u{CD5} \u{CC7}\u{CC6}\u{CD5} \u{CC8}\u{CC6}\u{CD6} \u{CCA}\u{CC6}\u{CC2}
        \u{CCB}\u{CC6}\u{CC2}\u{CD5} \u{D4A}\u{D46}\u{D3E} \u{D4B}\u{D47}\u{D3E} \u{D4C}\u{D46}\u{D57}
        \u{DDA}\u{DD9}\u{DCA} \u{DDC}\u{DD9}\u{DCF} \u{DDD}\u{DD9}\u{DCF}\u{DCA} \u{DDE}\u{DD9}\u{DDF}
        """

    /// The usual form of each full-width and half-width scalar from U+FF5F on.
    private static let usualWidths: String = """
        ⦅⦆。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハ\
        ヒフヘホマミムメモヤユヨラリルレロワン\u{3099}\u{309A}ㅤㄱㄲㄳㄴㄵㄶㄷㄸㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅃㅄㅅㅆ\
        ㅇㅈㅉㅊㅋㅌㅍㅎㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ¢£¬¯¦¥₩│←↑→↓■○
        """

    /// What people take for the same, and Unicode does not: letters with a stroke, ligatures, quotes and spaces.
    private static let equivalents: [Unicode.Scalar: String] = [
        "ß": "ss", "æ": "ae", "ǽ": "ae", "ǣ": "ae", "œ": "oe", "ø": "o", "ǿ": "o", "đ": "d", "ł": "l", "ħ": "h",
        "ŧ": "t", "ı": "i", "ſ": "s", "ẛ": "s", "ς": "σ",
        "‘": "'", "’": "'", "‚": "'", "‛": "'", "ʼ": "'", "“": "\"", "”": "\"", "„": "\"", "‟": "\"",
        "\u{A0}": " ", "\u{202F}": " ", "\u{3000}": " ",
        // Hebrew's geresh and gershayim are typed as quotes. Arabic's tatweel only stretches a word.
        "\u{5F3}": "'", "\u{5F4}": "\"", "\u{640}": "", "\u{671}": "\u{627}",
    ]
}
