/* The JSON Schema of a rulebook, made from the tables that read one. */
#pragma once

/* The text of a file, for the caller to free. NULL if memory runs out. */
char *schema_text(void);
