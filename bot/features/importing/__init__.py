"""Past results from a spreadsheet: `reading` turns the file into games or a question,
`people` and `repeats` set them against the server, and `importer` stores them."""
