"""Past results from a spreadsheet: `cells`, `columns`, `dates` and `sheet` read the file,
`people` and `repeats` set it against the server, and `importer` stores it."""
