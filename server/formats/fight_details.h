/* Reads a fight log's details: the columns from `start_health` on, which no log is refused for.
 * What a cell means can depend on its whole column, so they are read once all the rows are in. */
#pragma once

#include "formats/fight_header.h"
#include "formats/fight_log.h"

/* Each row's `enemies` text must be followed by the text of each detail that the header has, in the
 * order of enum log_column. `marks` are the decimal marks of the difficulties and parties. */
void fight_details_read(struct fight_log *log, const struct fight_header *header, int marks);
