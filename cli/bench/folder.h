/* A scratch folder for one run's files. */
#pragma once

#include <stdbool.h>

enum {
    FOLDER_SIZE = 1024,
    PATH_SIZE = 4200,
};

/* Prints the cause of a failure. */
bool folder_make(char path[FOLDER_SIZE]);

/* Removes its files too. */
void folder_remove(const char *path);
