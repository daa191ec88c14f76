extension ListScreen {
    /// The JSON Schema (draft 2020-12) of a screen, with a description of each member.
    public static let jsonSchema: String = #"""
        {
          "$schema": "https://json-schema.org/draft/2020-12/schema",
          "title": "ListKit screen, version 1",
          "type": "object",
          "required": ["version", "state", "statuses", "rowCount", "offset", "rows"],
          "properties": {
            "version": { "const": 1 },
            "state": { "enum": ["loading", "error", "items", "empty"] },
            "emptyReason": { "type": "string", "description": "noData, noMatches or noMatchesSoFar; there may be more" },
            "error": { "$ref": "#/$defs/error" },
            "statuses": {
              "type": "object",
              "required": ["refresh", "append", "prepend"],
              "properties": {
                "refresh": { "$ref": "#/$defs/status" },
                "append": { "$ref": "#/$defs/status" },
                "prepend": { "$ref": "#/$defs/status" }
              }
            },
            "cursors": { "$ref": "#/$defs/neighbours", "description": "Values for the parameter cursor; stateless only" },
            "links": { "$ref": "#/$defs/neighbours", "description": "Relative to the request's URL; stateless only" },
            "query": { "type": "string", "description": "What the source was asked for" },
            "fields": { "type": "array", "items": { "$ref": "#/$defs/field" }, "description": "What the schema reveals" },
            "filters": { "type": "array", "items": { "$ref": "#/$defs/filter" }, "description": "The query's filters" },
            "sort": { "type": "array", "items": { "type": "string" }, "description": "Fields; a minus is descending" },
            "groups": { "type": "array", "items": { "type": "string" }, "description": "The query's levels of groups" },
            "summaries": { "$ref": "#/$defs/summaries", "description": "Of all the rows that match" },
            "sortsLoadedRowsOnly": { "type": "boolean", "description": "A local sort misses rows that have not loaded" },
            "facets": {
              "description": "For each faceted field, the rows with each value that pass the other fields' filters",
              "type": "object",
              "additionalProperties": { "type": "array", "items": { "$ref": "#/$defs/facet" } }
            },
            "page": { "$ref": "#/$defs/page", "description": "Where the page lies; stateless with a schema only" },
            "actions": { "type": "array", "items": { "$ref": "#/$defs/action" }, "description": "The host's own actions" },
            "meta": { "description": "The host's own value, at most 32 levels deep" },
            "searchText": { "type": "string", "description": "The search among the loaded rows" },
            "matchCount": { "$ref": "#/$defs/count", "description": "Loaded rows that match the search or filter" },
            "selectedCount": { "$ref": "#/$defs/count", "description": "Left out when 0" },
            "total": { "$ref": "#/$defs/count", "description": "Rows, or groups, on all pages, if the source says" },
            "header": {
              "type": "object",
              "description": "Present when the reader can go back or forward",
              "required": ["path"],
              "properties": {
                "title": { "type": "string" },
                "path": {
                  "type": "array",
                  "description": "The rows drilled into, from the top down; of a longer path, the last 64",
                  "maxItems": 64,
                  "items": {
                    "type": "object",
                    "required": ["key", "title"],
                    "properties": { "key": { "type": "string" }, "title": { "type": "string" } }
                  }
                },
                "canGoBack": { "type": "boolean" },
                "canGoForward": { "type": "boolean" }
              }
            },
            "rowCount": { "$ref": "#/$defs/count", "description": "Visible rows, in the window or not" },
            "offset": { "$ref": "#/$defs/count", "description": "The index of the window's first row among those" },
            "rows": { "type": "array", "items": { "$ref": "#/$defs/row" } }
          },
          "allOf": [
            { "if": { "properties": { "state": { "const": "error" } } }, "then": { "required": ["error"] } },
            { "if": { "properties": { "state": { "const": "empty" } } }, "then": { "required": ["emptyReason"] } },
            {
              "if": { "properties": { "state": { "const": "items" } } },
              "else": { "properties": { "rowCount": { "const": 0 }, "rows": { "maxItems": 0 } } }
            }
          ],
          "$defs": {
            "count": { "type": "integer", "minimum": 0 },
            "neighbours": {
              "type": "object",
              "properties": {
                "next": { "type": "string" },
                "previous": { "type": "string" },
                "first": { "type": "string" },
                "last": { "type": "string" }
              }
            },
            "field": {
              "type": "object",
              "required": ["name", "title", "type"],
              "properties": {
                "name": { "type": "string" },
                "title": { "type": "string" },
                "type": { "type": "string", "description": "integer, number, decimal, boolean, text, date, day or uuid" },
                "optional": { "type": "boolean" },
                "filterable": { "type": "boolean" },
                "sortable": { "type": "boolean", "description": "If it is filterable too, it can be grouped by" },
                "summed": { "type": "boolean" },
                "choices": { "type": "array", "items": { "type": "string" } }
              }
            },
            "filter": {
              "type": "object",
              "required": ["field", "op", "values"],
              "properties": {
                "field": { "type": "string" },
                "op": { "type": "string", "description": "in, ne, gt, gte, lt, lte, contains or null" },
                "values": { "type": "array", "items": { "type": ["string", "null"] } }
              }
            },
            "facet": {
              "type": "object",
              "required": ["value", "count"],
              "properties": { "value": { "type": ["string", "null"] }, "count": { "$ref": "#/$defs/count" } }
            },
            "figure": { "type": ["number", "string"], "description": "A string is Infinity, -Infinity or NaN" },
            "summaries": {
              "description": "For each summed field, its sum and, if the source has counted them, its other figures",
              "type": "object",
              "additionalProperties": {
                "type": "object",
                "required": ["sum"],
                "properties": {
                  "sum": { "$ref": "#/$defs/figure" },
                  "count": { "$ref": "#/$defs/count", "description": "The rows that have a value" },
                  "least": { "$ref": "#/$defs/figure" },
                  "greatest": { "$ref": "#/$defs/figure" },
                  "mean": { "$ref": "#/$defs/figure" }
                }
              }
            },
            "group": {
              "type": "object",
              "required": ["field", "value", "count"],
              "properties": {
                "field": { "type": "string" },
                "value": { "type": ["string", "null"] },
                "count": { "$ref": "#/$defs/count", "description": "Its rows, loaded or not" }
              }
            },
            "page": {
              "type": "object",
              "required": ["size"],
              "properties": {
                "size": { "$ref": "#/$defs/count" },
                "offset": { "$ref": "#/$defs/count", "description": "The rows before this page, of all that match" },
                "number": { "$ref": "#/$defs/count", "description": "From 1" },
                "count": { "$ref": "#/$defs/count", "description": "The number of pages" }
              }
            },
            "action": {
              "type": "object",
              "required": ["name", "title"],
              "properties": { "name": { "type": "string" }, "title": { "type": "string" }, "forRow": { "type": "boolean" } }
            },
            "error": {
              "type": "object",
              "required": ["message"],
              "properties": {
                "message": { "type": "string" },
                "code": { "type": "string" },
                "retryable": { "type": "boolean" },
                "retryAfter": { "$ref": "#/$defs/count", "description": "Seconds, rounded up" }
              }
            },
            "status": {
              "type": "object",
              "properties": {
                "loading": { "type": "boolean" },
                "error": { "$ref": "#/$defs/error" },
                "hasMore": { "type": "boolean" }
              }
            },
            "row": {
              "type": "object",
              "required": ["key", "kind", "title", "depth"],
              "properties": {
                "key": { "type": "string" },
                "kind": { "type": "string" },
                "title": { "type": "string" },
                "depth": { "$ref": "#/$defs/count", "description": "0 at the top of the screen, also when drilled in" },
                "expanded": { "type": "boolean", "description": "Left out for a leaf" },
                "childCount": { "$ref": "#/$defs/count", "description": "Loaded children; left out until the first answer" },
                "children": { "$ref": "#/$defs/status", "description": "Left out when idle with no more to load" },
                "selected": { "type": "boolean" },
                "unselectable": { "type": "boolean" },
                "descendantSelection": { "enum": ["some", "all"] },
                "section": { "type": "boolean", "description": "The row is a section's header" },
                "focused": { "type": "boolean" },
                "detail": { "type": "boolean", "description": "The row's own detail is unfolded" },
                "placeholder": { "type": "boolean", "description": "It stands for a row that has not loaded" },
                "matches": {
                  "type": "array",
                  "description": "Present on a match: the start and end of each matched part of the title, in UTF-16 units",
                  "items": { "type": "array", "items": { "$ref": "#/$defs/count" }, "minItems": 2, "maxItems": 2 }
                },
                "group": { "$ref": "#/$defs/group", "description": "Present if the row is a group" },
                "summaries": { "$ref": "#/$defs/summaries", "description": "Of a group, or of a parent and all beneath it" },
                "fields": { "description": "What the host revealed of the model, at most 32 levels deep" },
                "fieldsFailed": { "type": "boolean", "description": "The host's fields threw or were too deep" }
              }
            }
          }
        }
        """#
}
