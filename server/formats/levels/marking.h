/* Marks the cells of a selection. */
#pragma once

#include "formats/levels/selection.h"

enum object_marking {
    MARK_OBJECTS,
    FLAG_OBJECTS, /* sets their `is_picked`, and marks only tiles */
};

/* The size of the smallest tiles that it picks, if that is below `finest`. */
double selection_finest(const struct selection *selection, const struct level *level,
                        double finest);

/* Spends the work of decoding its layers, so that too much is refused before any is done. */
bool selection_spend(const struct selection *selection, struct level *level);

bool selection_mark(const struct selection *selection, struct canvas *canvas,
                    enum object_marking objects);
