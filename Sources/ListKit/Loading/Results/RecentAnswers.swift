/// The first rows of the questions that a list has answered lately. They stand in as a cache when the reader goes back to
/// one and its load fails, so they follow the updates and removals that the list hears of.
struct RecentAnswers: Sendable {
    private struct Kept: Sendable {
        let question: Question
        let order: [ListID]
        var items: [ListID: ItemBox]
        /// For a list that may not hear of every change, how many there had been.
        let changeCounts: [Int]
    }

    private static var questionLimit: Int { 8 }
    private static var rowLimit: Int { 500 }

    /// The latest is last.
    private var answers: [Kept] = []

    /// Keeps the rows of some results, which are about to make way for those of another question.
    mutating func keep(_ results: ListContents, answering question: Question, releasing released: inout [any Sendable])
    {
        let forest = results.items.forest
        let slots = results.projection.source.walk(beneath: .root, visibleOnly: false).lazy.map(\.slot)
        let rows = slots.filter { forest.pagedParent(of: $0) == .root && !forest.flags(of: $0).contains(.section) }
        let items = Array(rows.prefix(Self.rowLimit).map { forest.items[$0] })
        guard !items.isEmpty else { return }
        released.append(answers)
        answers.removeAll { $0.question == question }
        // Each letter of a search makes a question, and must not push out the one that it began from.
        if answers.count == Self.questionLimit {
            answers.remove(at: answers.firstIndex { !$0.question.text.isEmpty } ?? 0)
        }
        let byID = Dictionary(items.map { ($0.id, $0) }) { first, _ in first }
        answers.append(
            Kept(question: question, order: items.map(\.id), items: byID, changeCounts: results.settings.changeCounts))
    }

    func rows(of question: Question, in settings: ListSettings) -> [ItemBox] {
        guard let kept = answers.first(where: { $0.question == question }), kept.changeCounts == settings.changeCounts
        else { return [] }
        return kept.order.compactMap { kept.items[$0] }
    }

    mutating func apply(_ changes: [RowChange], releasing released: inout [any Sendable]) {
        for index in answers.indices {
            for change in changes {
                guard let old = answers[index].items[change.modelID] else { continue }
                released.append(old)
                answers[index].items[change.modelID] = change.isRemoval ? nil : change.updated(old) ?? old
            }
        }
    }
}

extension ListSettings {
    /// A list on a route, or in a cohort, does not hear of the rows of its earlier questions.
    fileprivate var changeCounts: [Int] { mayMissChanges ? followings.map(\.log.changeCount) : [] }
}
