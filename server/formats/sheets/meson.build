formats_sources += files('cells.c', 'columns.c', 'rows.c', 'rulebook_sheets.c')
