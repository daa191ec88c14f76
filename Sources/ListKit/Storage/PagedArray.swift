/// What a `PagedArray` needs to know of its elements. Being static keeps the array itself one pointer wide.
protocol PageElement {
    /// What every index holds until it is written.
    static var blank: Self { get }
    /// A page holds 2 to this power elements: few if they are references, since cloning a page retains each.
    static var pageBits: Int { get }
}

/// A persistent array with no end: every index holds `blank` until it is written.
///
/// It is a radix trie of ordinary arrays, so copy-on-write does the sharing. A copy is O(1), and a write while a
/// copy is alive clones one page and the four short arrays above it. Branches are narrow (16) because cloning one
/// retains each child, which in a large list is a cache miss apiece.
struct PagedArray<Element: PageElement & Sendable>: Sendable {
    private var root: [[[[[Element]]]]] = []

    private var blank: Element { Element.blank }
    private var pageBits: Int { Element.pageBits }
    var pageSize: Int { 1 &<< pageBits }

    /// Whether neither this array nor `other` was written since one was copied from the other. O(1).
    func isIdentical(to other: PagedArray) -> Bool {
        // Safe: the addresses are only compared.
        root.withUnsafeBufferPointer { own in other.root.withUnsafeBufferPointer { own.baseAddress == $0.baseAddress } }
    }

    subscript(index: Int) -> Element {
        @inline(__always) get {
            let page = index &>> pageBits
            guard page &>> 12 < root.count else { return blank }
            return root[page &>> 12][(page &>> 8) & 15][(page &>> 4) & 15][page & 15][index & (pageSize &- 1)]
        }
        @inline(__always) _modify {
            let page = index &>> pageBits
            if page &>> 12 >= root.count { grow(to: page &>> 12) }
            yield &root[page &>> 12][(page &>> 8) & 15][(page &>> 4) & 15][page & 15][index & (pageSize &- 1)]
        }
    }

    subscript(index: Int32) -> Element {
        @inline(__always) get { self[Int(index)] }
        @inline(__always) _modify { yield &self[Int(index)] }
    }

    /// The elements from `number * pageSize`, for scans that would otherwise descend once for each.
    func page(_ number: Int) -> [Element] {
        guard number >> 12 < root.count else { return Array(repeating: blank, count: pageSize) }
        return root[number >> 12][(number >> 8) & 15][(number >> 4) & 15][number & 15]
    }

    /// Changes the elements at `indices`, descending once for each run of them that lies in one page.
    @inline(__always)
    mutating func update(_ indices: ArraySlice<Int32>, _ change: (inout Element) -> Void) {
        var position = indices.startIndex
        while position < indices.endIndex {
            let number = Int(indices[position]) &>> pageBits
            if number &>> 12 >= root.count { grow(to: number &>> 12) }
            // Safe: the mask keeps each index inside the page.
            root[number &>> 12][(number &>> 8) & 15][(number &>> 4) & 15][number & 15].withUnsafeMutableBufferPointer {
                page in
                repeat {
                    change(&page[Int(indices[position]) & (1 &<< Element.pageBits &- 1)])
                    position &+= 1
                } while position < indices.endIndex && Int(indices[position]) &>> Element.pageBits == number
            }
        }
    }

    /// Reads indices that mostly follow one another, descending only when the page changes.
    struct Reader {
        private let array: PagedArray
        private var number: Int = Int(Int32.nowhere)
        private var page: [Element] = []

        init(_ array: PagedArray) { self.array = array }

        subscript(index: Int32) -> Element {
            @inline(__always) mutating get {
                if Int(index) &>> Element.pageBits != number { turn(to: Int(index) &>> Element.pageBits) }
                return page[Int(index) & (1 &<< Element.pageBits &- 1)]
            }
        }

        @inline(never)
        private mutating func turn(to number: Int) {
            self.number = number
            page = array.page(number)
        }
    }

    @inline(never)
    private mutating func grow(to top: Int) {
        func branch<Child>(_ child: Child) -> [Child] { Array(repeating: child, count: 16) }
        let empty = branch(branch(branch(Array(repeating: blank, count: pageSize))))
        root.append(contentsOf: repeatElement(empty, count: top + 1 - root.count))
    }
}

extension Optional: PageElement where Wrapped: AnyObject {
    static var blank: Self { nil }
    static var pageBits: Int { 4 }
}

extension Slot: PageElement {
    static var blank: Slot { .nowhere }
    static var pageBits: Int { 6 }
}
