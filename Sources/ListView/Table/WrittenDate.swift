/// A date as people write one, such as `2024-03-07T09:30Z`, `7.3.2024` or `Mar 7, 2024 9:30 PM`.
struct WrittenDate {
    private static let months: [[UInt8]] = "jan feb mar apr may jun jul aug sep oct nov dec".split(separator: " ").map {
        Array($0.utf8)
    }

    private var year: Int = 0
    /// The other two numbers, in the order in which they were written.
    private var pair: (first: Int, second: Int) = (0, 0)
    /// The order that its form settles, if it does.
    private var order: Notation.DateOrder?
    /// From the day's start in UTC.
    private var seconds: Double = 0
    private(set) var hasTime: Bool = false

    init?(_ cell: Bytes) {
        guard (6...40).contains(cell.count) else { return nil }
        var rest = cell[...]
        guard let first = Self.takePart(&rest), let sign = rest.first, let second = Self.takePart(&rest, isLater: true),
            let third = Self.takePart(&rest, isLater: true), third.digits > 0
        else { return nil }
        if first.digits == 4 {
            (year, pair, order) = (first.value, (second.value, third.value), .mdy)
        } else {
            // A version such as `1.2.10` is no date.
            guard third.digits == 4 || (third.digits == 2 && sign != .dot && sign != .comma) else { return nil }
            year = third.digits == 4 ? third.value : third.value + (third.value < 69 ? 2000 : 1900)
            pair = (first.value, second.value)
            order = first.digits == 0 ? .mdy : second.digits == 0 || sign == .dot ? .dmy : nil
        }
        hasTime = !rest.isEmpty
        guard !hasTime || readTime(&rest) else { return nil }
    }

    /// The seconds since 1970, if it is a day of the calendar.
    func time(in usual: Notation.DateOrder) -> Double? {
        let (month, day) = order ?? usual == .mdy ? pair : (pair.second, pair.first)
        guard (1...12).contains(month), year > 0, day > 0 else { return nil }
        let start = Self.daysSince1970(year: year, month: month)
        guard day <= Self.daysSince1970(year: year + month / 12, month: month % 12 + 1) - start else { return nil }
        return Double((start + day - 1) * 86_400) + seconds
    }

    /// To the first of a month. Years are counted from March, so that a leap day is the last of its year.
    private static func daysSince1970(year: Int, month: Int) -> Int {
        let years = month > 2 ? year : year - 1
        return years * 365 + years / 4 - years / 100 + years / 400 + (153 * ((month + 9) % 12) + 2) / 5 - 719_468
    }

    /// A number, or with no digits the name of a month.
    private static func takePart(_ rest: inout Slice<Bytes>, isLater: Bool = false) -> (value: Int, digits: Int)? {
        let gap = rest.prefix { (.comma ... .slash).contains($0) || $0 == .space }.count
        guard isLater ? (1...2).contains(gap) : gap == 0 else { return nil }
        rest = rest.dropFirst(gap)
        let word = rest.prefix(while: \.isLetter)
        guard !word.isEmpty else { return takeNumber(&rest).flatMap { $0.digits == 3 || $0.digits > 4 ? nil : $0 } }
        rest = rest.dropFirst(word.count)
        return months.firstIndex { word.lazy.map(\.lowercased).starts(with: $0) }.map { ($0 + 1, 0) }
    }

    private static func takeNumber(_ rest: inout Slice<Bytes>, atMost limit: Int = 18) -> (value: Int, digits: Int)? {
        let digits = rest.prefix(limit).prefix(while: \.isDigit)
        rest = rest.dropFirst(digits.count)
        return digits.isEmpty ? nil : (digits.reduce(0) { $0 * 10 + Int($1 - .zero) }, digits.count)
    }

    private mutating func readTime(_ rest: inout Slice<Bytes>) -> Bool {
        func skip(_ word: String) -> Bool {
            guard rest.lazy.map(\.lowercased).starts(with: word.utf8) else { return false }
            rest = rest.dropFirst(word.utf8.count)
            return true
        }
        func number() -> Int? { Self.takeNumber(&rest, atMost: 2)?.value }
        guard skip("t") || skip(" ") || skip(", "), var hour = number(), skip(":"), let minute = number(),
            let second = skip(":") ? number() : 0, hour < 24, minute < 60, second <= 60
        else { return false }
        if skip(".") || skip(","), let (value, digits) = Self.takeNumber(&rest) {
            seconds = (0..<digits).reduce(Double(value)) { fraction, _ in fraction / 10 }
        }
        _ = skip(" ")
        if skip("am") { hour %= 12 } else if skip("pm") { hour = hour % 12 + 12 }
        var offset = 0
        if let sign = skip("+") ? 1 : skip("-") ? -1 : nil, let hours = number() {
            _ = skip(":")
            offset = sign * (hours * 60 + (number() ?? 0))
        }
        _ = skip("z") || skip("utc") || skip("gmt")
        seconds += Double((hour * 60 + minute - offset) * 60 + second)
        return rest.isEmpty
    }
}
