@_exported import ListKit
