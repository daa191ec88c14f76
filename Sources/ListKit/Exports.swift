@_exported import ListKitReactive
