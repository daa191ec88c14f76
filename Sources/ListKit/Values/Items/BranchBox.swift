/// What is known of the rows beneath one, whether or not they have loaded.
package struct Branch: Equatable, Sendable {
    let hasChildren: Bool
    /// Of a group's rows or, in a tree, of the row and all beneath it.
    let totals: Totals?

    package init(hasChildren: Bool, totals: Totals?) {
        self.hasChildren = hasChildren
        self.totals = totals
    }
}

/// A group, or a row whose source has said what lies beneath it.
// Unchecked: its properties are `Sendable` constants.
final class BranchBox<Model>: ModelBox<Model>, @unchecked Sendable {
    private let ownBranch: Branch

    init(_ model: Model, _ traits: ModelTraits<Model>, branch: Branch) {
        ownBranch = branch
        super.init(model, traits)
    }

    override var branch: Branch? { ownBranch }

    override func hasEqualModel(to other: ItemBox) -> Bool {
        other.branch == ownBranch && super.hasEqualModel(to: other)
    }

    override func holding(_ model: any Sendable) -> ItemBox? {
        (model as? Model).map { BranchBox($0, traits, branch: ownBranch) }
    }
}
