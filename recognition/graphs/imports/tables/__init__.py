"""Tables of cells: matrices and edge lists, as people, spreadsheets and programs write them."""
