/// Keeps the rows of the truth in step with one feed.
///
/// Where the list knows the rows' order, they are always in it, and each lies within the loaded span. The host's own
/// confirmed edits are then placed as the feed's are, so that this holds.
struct LiveRows: Sendable {
    /// The latest that was said of a row, and the loader's time then.
    struct Word: Sendable {
        var news: RowNews
        var time: Int
        var isHosts: Bool = false
        /// For the host's, the time of the feed's last word before it.
        var feedsTime: Int?
        /// When the row was last said to be new, if it has been.
        var newAt: Int?
        /// Puts the words in the order in which their rows were first named.
        var rank: Int = 0
    }

    /// What some words did, and what they leave for the source.
    struct Outcome {
        var drift: Drift = Drift()
        /// How many rows that were not loaded have gone.
        var unloadedRemovals: Int = 0
        var changesCounts: Bool = false
        var needsReload: Bool = false
    }

    let following: Following
    var span: LoadedSpan = LoadedSpan()
    /// The words that an answer in flight, or a pending edit, may be older than.
    private(set) var words: [ListID: Word] = [:]
    private var wordCount: Int = 0
    /// The loaded rows that the host has changed and the feed has not. The counts may be of either version.
    private var edited: Set<ListID> = []

    init(_ following: Following) {
        self.following = following
    }

    func placer(in contents: ListContents, answering question: Question? = nil) -> Placer {
        Placer(following, answering: question ?? contents.answeredQuery, settings: contents.settings)
    }

    // MARK: Remembering

    mutating func remember(_ new: [Word], releasing released: inout [any Sendable]) {
        for var word in new {
            wordCount += 1
            word.rank = wordCount
            let old = words[word.news.id]
            released.append(old)
            word.feedsTime = old.flatMap { $0.isHosts ? $0.feedsTime : $0.time }
            if word.news.mayBeNew { word.newAt = word.time }
            if let old, old.news.box != nil {
                word.rank = old.rank
                word.newAt = word.newAt ?? old.newAt
            }
            words[word.news.id] = word
        }
    }

    /// Whether the feed spoke of a row while an edit of it was pending, and said something else. Either may be newer.
    func contradicts(_ news: RowNews, pendingSince time: Int?) -> Bool {
        guard let time, let word = words[news.id] else { return false }
        guard !word.isHosts else { return word.feedsTime.map { $0 >= time } ?? false }
        guard word.time >= time else { return false }
        guard let box = news.box, let said = word.news.box else { return news.box != nil || word.news.box != nil }
        return box !== said && !box.hasEqualModel(to: said)
    }

    /// Forgets the words from before `oldest`, and all of them if too many are left.
    ///
    /// - Returns: Whether it forgot any that are still needed.
    mutating func forgetWords(before oldest: Int, releasing released: inout [any Sendable]) -> Bool {
        released.append(words)
        words = words.filter { $0.value.time >= oldest }
        guard words.count > FeedLog.limit / 2 else { return false }
        words = [:]
        return true
    }

    // MARK: Changing the rows

    /// Makes the rows what `words` say. `strays` says that the truth has their items already, and only places are due.
    ///
    /// - Parameter addsRows: `false` while the rows are the host's own, and no answer of the source's.
    mutating func apply(
        _ words: [Word], asStrays: Bool, addsRows: Bool, to draft: inout ListDraft, counting outcome: inout Outcome
    ) {
        let placer = placer(in: draft.contents)
        let span = addsRows ? span : LoadedSpan(start: .open, end: .open)
        let forest = draft.truth.items.forest
        var verdicts: [(word: Word, verdict: Placer.Verdict)] = []
        var named: Set<ListID> = []
        for word in words {
            var verdict = placer.verdict(on: word.news, in: span)
            if !addsRows, verdict != .absent { verdict = .asItIs }
            if forest.isAmbiguous(word.news.id) { outcome.needsReload = true }
            // Most changes are of rows that this list does not show, and cost it no edit.
            if verdict == .present || forest.slot(of: word.news.id) != nil || named.contains(word.news.id) {
                verdicts.append((word, verdict))
                named.insert(word.news.id)
            } else {
                outcome.note(unloaded: word, verdict)
            }
        }
        // Such a row may have been above the first, or not.
        if span.startsAtOffset, outcome.unloadedRemovals > 0 { outcome.needsReload = true }
        let before = draft.contents
        if !verdicts.isEmpty {
            draft.editTruth { truth in
                var strays = Set(asStrays ? named.compactMap(forest.slot(of:)) : [])
                let order = addsRows ? placer.precedes : nil
                for (word, verdict) in verdicts {
                    guard let slot = write(word, verdict, by: placer, in: &truth, &outcome), let order else { continue }
                    strays.remove(slot)
                    truth.place(slot, by: order, strays: strays)
                }
                if let order { truth.orderSections(by: order) }
            }
        }
        guard draft.contents.selectionOutlivesRows else { return }
        draft.keepSelection(from: before)
        for word in words where word.news.box.map(placer.admits) != true { _ = draft.deselectUnloaded(word.news.id) }
    }

    /// Adds, updates or removes one row. Returns its node if it is there now.
    private mutating func write(
        _ word: Word, _ verdict: Placer.Verdict, by placer: Placer, in truth: inout ListDraft, _ outcome: inout Outcome
    ) -> Slot? {
        let id = word.news.id
        guard let slot = truth.forest.slot(of: id) else {
            outcome.note(unloaded: word, verdict)
            guard verdict == .present, let slot = word.news.box.flatMap({ truth.addLiveRow($0) }) else { return nil }
            if following.rule.isFirst { truth.moveToTop(slot) }
            // So that `loadNewer` does not take it for the end of the rows that the feed has missed.
            truth.markUnlisted(slot)
            outcome.drift.inserted += 1
            return slot
        }
        let old = truth.forest.items[slot]
        guard !placer.isOutdated(word.news.box, by: old) else { return nil }
        let wasEdited = edited.remove(id) != nil
        guard verdict != .absent, let box = word.news.box else {
            if truth.forest.pagedParent(of: slot) == .root { outcome.drift.removed += 1 }
            outcome.changesCounts = true
            truth.remove(slot)
            return nil
        }
        if word.isHosts { edited.insert(id) }
        // Only a row that may have changed its place, or left the query, is worth asking about.
        let keepsItsPlace = following.rule.isAnEnd && !placer.isAnsweredByList
        if verdict == .unknown, !word.isHosts, !keepsItsPlace { outcome.needsReload = true }
        if wasEdited || !placer.countsAlike(old, box) { outcome.changesCounts = true }
        if old !== box { truth.update(slot, toStored: box) }
        return slot
    }

    // MARK: Correcting answers

    /// Makes pages what they would be had they been asked for now, and widens the span by them.
    ///
    /// - Parameters:
    ///   - pages: The pages of a refresh, which replace the rows, or one page that is added at `lane`.
    ///   - lane: Which of those it is.
    ///   - time: When the first was asked for.
    ///   - placer: For the question that they answer.
    ///   - truth: The rows that they will be written to.
    /// - Returns: Whether only the source can say where some row belongs.
    mutating func correct(
        _ pages: inout [ListSource.Page], at lane: Lane, askedAt time: Int, by placer: Placer, in truth: ListContents
    ) -> Bool {
        if lane == .refresh { span = LoadedSpan() }
        var spans: [LoadedSpan] = []
        for (index, page) in pages.enumerated() {
            span.add(page, at: index == 0 ? lane : .append, by: placer)
            spans.append(span)
        }
        let forest = truth.items.forest
        edited = edited.filter { forest.slot(of: $0) != nil }
        var newer = newerWords(than: pages, askedAt: time, by: placer, in: forest)
        guard !newer.isEmpty else { return false }

        var needsReload = false
        var listed: Set<ListID> = []
        let hasOffsets = pages[0].offsets != nil
        for index in pages.indices {
            pages[index].boxes = pages[index].boxes.compactMap { box in
                guard let word = newer[box.id] else { return box }
                let verdict = placer.verdict(on: word.news, in: span)
                // A new row has shifted the offsets, so where a later page has it says nothing of its place.
                if hasOffsets, verdict == .present, following.rule.isFirst { return nil }
                listed.insert(box.id)
                return placer.precedes == nil && verdict != .absent ? word.news.box : nil
            }
        }
        if placer.precedes == nil, following.rule.isAnEnd { for id in listed { newer[id] = nil } }
        for word in newer.values.sorted(by: { $0.rank < $1.rank }) {
            let verdict = placer.verdict(on: word.news, in: span)
            // A word that is only made of these pages, as by a repeat, would come with every reload.
            let isFeeds = words[word.news.id].map { $0.time >= time && !$0.isHosts } ?? false
            needsReload = needsReload || (verdict == .unknown && isFeeds)
            let isLoaded = forest.slot(of: word.news.id) != nil
            let isHostsOwn = word.isHosts && placer.answers(truth.answeredQuery)
            let isVouchedFor =
                verdict == .unknown && placer.precedes != nil && (listed.contains(word.news.id) || isHostsOwn)
            // Newer rows are placed by the loaded ones among them, so those must all be there.
            let isNeeded = !isLoaded || lane == .refresh || (lane == .prepend && following.rule.isFirst)
            guard verdict == .present || isVouchedFor, isNeeded, let box = word.news.box else { continue }
            insert(box, into: &pages, spans: spans, by: placer)
            if !listed.contains(box.id) { pages[0].unlisted.insert(box.id) }
        }
        return needsReload
    }

    /// For each row of the pages, and any other, the word that is newer than what they say of it.
    private func newerWords(than pages: [ListSource.Page], askedAt time: Int, by placer: Placer, in forest: Forest)
        -> [ListID: Word]
    {
        var newer = words.filter { $0.value.time >= time }.mapValues { word in
            var word = word
            word.news.mayBeNew = word.newAt.map { $0 >= time } ?? false
            return word
        }
        guard following.log.isOlder != nil || (placer.precedes != nil && pages.count > 1) else { return newer }
        var seen: Set<ListID> = []
        for box in pages.lazy.flatMap(\.boxes) where following.isAbout(box.id) {
            let isRepeat = !seen.insert(box.id).inserted && placer.precedes != nil
            let said = newer[box.id]
            // A row that moved between the reading of two pages is where the later one has it.
            var latest = placer.isOutdated(said?.news.box, by: box) || (said == nil && isRepeat) ? box : nil
            if said == nil, let loaded = forest.slot(of: box.id).map({ forest.items[$0] }) {
                latest = placer.isOutdated(box, by: loaded) ? loaded : latest
            }
            if let latest { newer[box.id] = Word(news: RowNews(id: box.id, box: latest), time: time) }
        }
        return newer
    }

    private func insert(_ box: ItemBox, into pages: inout [ListSource.Page], spans: [LoadedSpan], by placer: Placer) {
        guard let precedes = placer.precedes else {
            if following.rule.isFirst { return pages[0].boxes.insert(box, at: 0) }
            return pages[pages.count - 1].boxes.append(box)
        }
        let page = spans.firstIndex { $0.contains(box, by: precedes) } ?? pages.count - 1
        let later = pages[page].boxes.firstIndex { following.isAbout($0.id) && precedes(box, $0) }
        pages[page].boxes.insert(box, at: later ?? pages[page].boxes.count)
    }
}

extension LiveRows.Outcome {
    fileprivate mutating func note(unloaded word: LiveRows.Word, _ verdict: Placer.Verdict) {
        changesCounts = true
        if word.news.box == nil { unloadedRemovals += 1 }
        if verdict == .unknown { needsReload = true }
    }
}

extension Following.Rule {
    var isFirst: Bool { if case .first = self { true } else { false } }

    fileprivate var isAnEnd: Bool {
        switch self {
        case .first, .last: true
        case .nowhere, .reloading, .sorted, .byQuery: false
        }
    }
}
