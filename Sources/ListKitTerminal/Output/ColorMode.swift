/// When output is coloured. The raw values are those of the usual `--color` option.
public enum ColorMode: String, CaseIterable, Sendable {
    /// On a terminal, unless `NO_COLOR` is set to something or `TERM` is `dumb`.
    case auto
    /// Wherever the output goes, and whatever the environment says.
    case always
    /// Nowhere.
    case never
}
