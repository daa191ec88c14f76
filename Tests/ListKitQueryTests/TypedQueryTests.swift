import ListKit
import Testing

private func parts(of query: ListQuery<Order>) -> String {
    let filters = query.filters.map {
        "\($0.field) \($0.op.rawValue) \($0.values.map { $0 ?? "nil" }.joined(separator: "|"))"
    }
    return (filters + (query.text.isEmpty ? [] : [query.text])).joined(separator: "; ")
}

@Suite struct TypedQueryTests {
    @Test(arguments: [
        ("", ""), ("status:open cents>5 crash", "cents gt 5; status in open; crash"),
        ("Status:PAID,open", "status in open|paid"), ("status:open status=paid", "status in open|paid"),
        ("-status:open assignee!=kim", "assignee ne kim; status ne open"),
        ("cents:>=5 cents<9", "cents gte 5; cents lt 9"), ("cents:-5..9", "cents gte -5; cents lte 9"),
        ("cents > 5 status==open a > b cents x", "cents gt 5; status in open; a > b cents x"),
        ("cents:..9", "cents lte 9"), ("status:open..PAID", "status gte open; status lte paid"),
        ("customer:a..b", "customer in a..b"), ("customer~ada,b", "customer contains ada,b"),
        (#"customer:"Grace Hopper",“A, B” x"#, "customer in A, B|Grace Hopper; x"), (#"customer:"""#, "customer in "),
        (#"customer:"Grace Hop"#, "customer in Grace Hop"), ("no:assignee", "assignee in nil"),
        ("has:assignee", "assignee ne nil"), ("no:assignee assignee:kim", "assignee in kim|nil"),
        (#""status:open now" 12" "a b"#, #""status:open now" 12" "a b"#),
        ("12:30 error: std::map https://a.b -x a-b", "12:30 error: std::map https://a.b -x a-b"),
    ])
    func aTextBecomesFiltersAndWords(text: String, expected: String) throws {
        #expect(parts(of: try schema.query(text)) == expected)
    }

    @Test(arguments: [
        (
            "stat:open",
            "The filter on “stat” names no field that can be filtered. Use one of: id, customer, status, cents, assignee."
        ),
        (
            "shop:70",
            "The filter on “shop” names no field that can be filtered. Use one of: id, customer, status, cents, assignee."
        ),
        ("status:opne", "The filter on “status” must be one of open, paid, refunded, not “opne”."),
        ("cents>many", "The filter on “cents” must be a whole number that the field can hold, not “many”."),
        ("status: open", "The filter on “status” needs a value right after its “:”."),
        ("cents~5", "The filter on “cents” cannot use “~”, which is for text. Use one of: : != > >= < <=."),
        ("cents>5 cents>7", "The filter on “cents” is given twice."),
        ("-cents>5", "The filter on “cents” can have a minus only with “:” or “=”."),
        (String(repeating: "a ", count: 17), "The search text takes at most 16 words."),
        (String(repeating: "a", count: 1_001), "The search text is over 1000 bytes long."),
    ])
    func anErrorSaysWhatIsAllowed(text: String, expected: String) {
        #expect(#expect(throws: ListError.self) { try schema.query(text) }?.description == expected)
    }

    @Test(arguments: [
        ("⚠\u{FE0F} Risk", "Risk"), ("Risk ⚠\u{FE0F}", "Risk"), ("-\u{301}a", "a"), ("\u{301}", "column"),
        ("cafe\u{301} no", "cafe\u{301}_no"),
    ])
    func aNameFromAHeadingKeepsNoMarkOfASign(heading: String, name: String) {
        #expect(ListField<Order>.names(for: [heading]) == [name])
    }

    @Test func theSortIsCheckedToo() throws {
        #expect(try schema.query("", sort: "-cents, id").sort == ["-cents", "id"])
        let error = #expect(throws: ListError.self) { try schema.query("", sort: "shop") }
        #expect(error?.description.hasPrefix("The sort names “shop”, which cannot be sorted by.") == true)
    }
}
