// Contacts and advertisements in one list, taken through loading, items, error and empty.

import ListKitTerminal

struct Contact: ListItem, Equatable {
    enum Layout {
        case short, detailed, folding
    }

    let id: Int
    var title: String
    var phone: String
    var layout: Layout
}

struct Ad: ListItem, Equatable {
    enum Layout: Equatable {
        case short
        case long(String)
        case image([String])
    }

    let id: Int
    var title: String
    var layout: Layout
}

var renderer = ListTextRenderer()
    .presenting(Contact.self) { contact, row in
        let name: StyledText = "\(contact.title, .bold)"
        let phone: StyledText = "  \(contact.phone, .dim)"
        return switch contact.layout {
        case .short: name
        case .detailed: "\(name)\n\(phone)"
        case .folding: row.showsDetail ? "\(name) ▴\n\(phone)" : "\(name) ▾"
        }
    }
    .presenting(Ad.self) { ad, _ in
        let headline: StyledText = "\(" Ad ", .inverse + .color(.yellow)) \(ad.title)"
        return switch ad.layout {
        case .short: headline
        case .long(let text): "\(headline)\n\(StyledText(text).wrapped(to: 40), .italic)"
        case .image(let picture): StyledText(lines: [headline] + picture.map { StyledText($0, style: .color(.green)) })
        }
    }
// One screen is replaced. The other three keep their defaults.
renderer.empty = { _, _ in "Your address book is empty." }

let service = ListService()

@MainActor func show(_ step: String) throws {
    try TerminalOutput.standardOutput.write("\("== \(step)", .color(.cyan))\n\(renderer.render(service.snapshot))\n")
}

service.listState = .loading
try show("Loading")

// Identity is the type and the id together, so contact 1 and advertisement 1 are two rows.
service.batch { list in
    list.append(
        Contact(id: 1, title: "Dentist", phone: "555-0101", layout: .short),
        Ad(id: 1, title: "Fresh tea", layout: .short),
        Contact(id: 2, title: "Front desk", phone: "555-0102", layout: .detailed),
        Ad(id: 2, title: "Plum jam", layout: .long("Made in small batches from late plums, with less sugar.")),
        Contact(id: 3, title: "Plumber", phone: "555-0103", layout: .folding),
        Ad(id: 3, title: "House plants", layout: .image(["  \\|/", "  [_]"])))
    list.listState = .items
}
try show("Items")

service.toggleDetail(ListID(Contact.self, 3))
service.removeItems { $0.as(Ad.self) != nil }
try show("A detail unfolded, and the advertisements gone")

service.fail(ListFailure(message: "The address book could not be reached."))
try show("Error")

service.setItems([])
try show("Empty")
