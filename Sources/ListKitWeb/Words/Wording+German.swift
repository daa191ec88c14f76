extension Wording {
    /// Every text that a page can have, and the errors that its reader can meet without changing its address by hand.
    static let german: [String: String] = [
        // Filters
        "Search": "Suchen", "Filters": "Filter", "Apply": "Anwenden", "Find": "Finden",
        "from": "von", "to": "bis", "contains": "enthält", "is": "ist",
        "Period": "Zeitraum", "Any time": "Beliebiger Zeitraum", "Today": "Heute", "Yesterday": "Gestern",
        "Last 7 days": "Letzte 7 Tage", "Last 30 days": "Letzte 30 Tage",
        "This month": "Dieser Monat", "Last month": "Letzter Monat",
        "This year": "Dieses Jahr", "Last year": "Letztes Jahr",
        "Time zone: {0}": "Zeitzone: {0}",
        "With or without a value": "Mit oder ohne Wert", "With a value": "Mit Wert", "Without a value": "Ohne Wert",
        "Whether {0} has a value": "Ob {0} einen Wert hat",
        "These are the {0} commonest values.": "Das sind die {0} häufigsten Werte.",
        "Search to find others.": "Weitere finden Sie über die Suche.",
        "Filters in force": "Aktive Filter", "Remove {0}": "{0} entfernen", "Clear all": "Alle entfernen",
        "“{0}”": "„{0}“", "{0}: {1}": "{0}: {1}", "{0}: not {1}": "{0}: nicht {1}",
        "{0} contains “{1}”": "{0} enthält „{1}“",
        "{0} has no value": "{0} hat keinen Wert", "{0} has a value": "{0} hat einen Wert",

        // Views, groups and columns
        "Views": "Ansichten", "All": "Alle", "Columns": "Spalten",
        "Groups": "Gruppen", "Group by": "Gruppieren nach", "Then by": "Dann nach", "By {0}": "Nach {0}",
        "Stop grouping by {0}": "Nicht mehr nach {0} gruppieren",
        "{0} (day)": "{0} (Tag)", "{0} (month)": "{0} (Monat)", "{0} (year)": "{0} (Jahr)", "{0} (name)": "{0} (Name)",
        "Open {0}": "{0} öffnen", "Close {0}": "{0} schließen", "All of {0}": "Alle aus {0}", "Path": "Pfad",

        // Rows
        "Yes": "Ja", "No": "Nein", "None": "Kein Wert", "(none)": "(kein Wert)", "(blank)": "(leer)",
        "Total": "Summe", "Count": "Anzahl", "1 row": "1 Zeile", "{0} rows": "{0} Zeilen",
        "No items": "Keine Einträge", "No matches": "Keine Treffer", "No more rows": "Keine weiteren Zeilen",
        "Loading…": "Wird geladen …", "Not loaded": "Nicht geladen", "More to load": "Es gibt weitere", "Empty": "Leer",

        // Pages
        "Pages": "Seiten", "Page {0}": "Seite {0}",
        "First": "Anfang", "Previous": "Zurück", "Next": "Weiter", "Last": "Ende",
        "{0} of {1}": "{0} von {1}", "{0} groups": "{0} Gruppen", "{0} of {1} groups": "{0} von {1} Gruppen",
        "Download CSV": "CSV herunterladen", "Download totals": "Summen herunterladen",

        // Actions
        "Actions": "Aktionen", "Act on": "Anwenden auf", "Choose all": "Alle auswählen", "Choose {0}": "{0} auswählen",
        "The ticked rows": "Markierte Zeilen", "This page ({0})": "Diese Seite ({0})",
        "All that match ({0})": "Alle Treffer ({0})",
        "This will be done for {0}.": "Das wird für {0} ausgeführt.",
        "It will be skipped for {0}.": "Für {0} wird es übersprungen.", "and {0} more": "und {0} weitere",
        "{0}: done.": "{0}: erledigt.", "{0}: done for {1}.": "{0}: für {1} erledigt.",
        "Not done for {0} that no longer matched the filters.": "Übersprungen, da nicht mehr im Filter: {0}.",
        "Not done for {0} that it is not for.": "Übersprungen, da nicht anwendbar: {0}.",

        // A row's page
        "View": "Ansehen", "Edit": "Bearbeiten", "Save": "Speichern", "Cancel": "Abbrechen", "Saved.": "Gespeichert.",
        "Back to the list": "Zurück zur Liste", "Open as a list": "Als Liste öffnen",
        "It is now “{0}”. Save again to replace that.": "Dort steht jetzt „{0}“. Erneutes Speichern ersetzt das.",
        "This is what was typed.": "Das wurde eingegeben.",

        // The script
        "This page may be out of date. Reconnecting…":
            "Diese Seite ist vielleicht veraltet. Die Verbindung wird wiederhergestellt …",
        "The server did not answer, so this may not have been saved.":
            "Der Server hat nicht geantwortet. Vielleicht wurde nicht gespeichert.",
        "This was not saved. Sign in again in another tab, and then try again.":
            "Nicht gespeichert. Melden Sie sich in einem anderen Tab neu an, und versuchen Sie es noch einmal.",

        // Errors in a value
        "This needs a value.": "Hier ist ein Wert nötig.",
        "Choose one of the values on offer.": "Wählen Sie einen der angebotenen Werte.",
        "This must be a whole number that the field can hold.": "Das muss eine ganze Zahl sein, die in das Feld passt.",
        "This must be a number that the field can hold.": "Das muss eine Zahl sein, die in das Feld passt.",
        "Write “{0}” with no sign between its thousands.": "Bitte „{0}“ ohne Tausenderzeichen schreiben.",
        "The clocks skip this time.": "Diese Uhrzeit fällt wegen der Zeitumstellung aus.",
        "This must be a day.": "Das muss ein Datum sein.",
        "This must be a day and a time.": "Das muss ein Datum mit Uhrzeit sein.",
        "The field cannot hold this value.": "Dieser Wert passt nicht in das Feld.",

        // Other errors
        "The list could not be loaded.": "Die Liste konnte nicht geladen werden.",
        "Someone else has changed this row meanwhile, so nothing was saved.":
            "Jemand hat diese Zeile inzwischen geändert. Es wurde nichts gespeichert.",
        "This row no longer matches the filters, so nothing was saved.":
            "Diese Zeile passt nicht mehr zu den Filtern. Es wurde nichts gespeichert.",
        "Saving failed. The row may not have been changed.":
            "Das Speichern ist fehlgeschlagen. Vielleicht wurde die Zeile nicht geändert.",
        "The action failed. Load the list again to see what it changed.":
            "Die Aktion ist fehlgeschlagen. Laden Sie die Liste neu, um zu sehen, was sie geändert hat.",
        "The field “{0}” cannot be edited. Nothing was changed.":
            "Das Feld „{0}“ kann nicht bearbeitet werden. Es wurde nichts geändert.",
        "This did not come from the list's own page, or that page is too old. Load it, and try again.":
            "Das kam nicht von der Seite der Liste, oder sie ist zu alt. Laden Sie sie neu, und versuchen Sie es noch einmal.",
        "No rows were chosen, so nothing was changed.": "Es war keine Zeile ausgewählt. Es wurde nichts geändert.",
        "No row has the key “{0}”.": "Keine Zeile hat den Schlüssel „{0}“.",
        "No row has the key “{0}”. Nothing was changed.":
            "Keine Zeile hat den Schlüssel „{0}“. Es wurde nichts geändert.",
        "No row that can be opened has the key “{0}”.": "Keine Zeile, die sich öffnen lässt, hat den Schlüssel „{0}“.",
        "What was chosen no longer matches the filters. Nothing was changed.":
            "Die Auswahl passt nicht mehr zu den Filtern. Es wurde nichts geändert.",
        "The action is for none of the chosen rows. Nothing was changed.":
            "Die Aktion gilt für keine der gewählten Zeilen. Es wurde nichts geändert.",
        "There are now {0} such rows, and not {1}. Nothing was changed.":
            "Es sind jetzt {0} Zeilen, nicht mehr {1}. Es wurde nichts geändert.",
        "More than {0} rows of {1} pass the filter. Narrow it.":
            "Mehr als {0} Zeilen aus {1} passen zum Filter. Schränken Sie ihn weiter ein.",
        "The parameter page is past the last page, which is {0}.":
            "Diese Seite gibt es nicht. Die letzte ist Seite {0}.",
        "The cursor was changed, or belongs to another query. Start again without it.":
            "Dieser Link gehört zu einer anderen Abfrage oder Anmeldung. Beginnen Sie wieder auf der ersten Seite.",
    ]
}
