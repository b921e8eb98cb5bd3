/* The rulebook's `sheets`, and the files that they name. */
#include <stdlib.h>
#include <string.h>

#include "engine/numbers.h"
#include "formats/sheets/sheet.h"
#include "formats/sources.h"
#include "formats/yaml_graft.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    LIMIT_MIB = 4,
    MAX_IGNORED = 256,
};

const struct field sheet_fields[] = {
    SHAPED_FIELD("enemies", A_PATH, HELP("A CSV file with a row for each enemy")),
    SHAPED_FIELD("attacks", A_PATH, HELP("A CSV file with a row for each attack")),
    SHAPED_FIELD("ignore", LIST_OF(A_TEXT, 0, MAX_IGNORED),
                 HELP("The sheet's own columns, such as notes. Any other must be a key")),
    END_OF_FIELDS,
};

static const struct sheet_kind kinds[] = {
    {"enemies", "enemy", enemy_fields},
    {"attacks", "attack", ATTACK_FIELDS},
};

/* NULL on failure. */
static const struct sheet_kind *read_kind(struct yaml_file *file, const yaml_node_t *entry)
{
    if (yaml_is_mapping(entry) && !yaml_read_fields(file, entry, "a sheet", sheet_fields, NULL))
        return NULL;
    const struct sheet_kind *kind = NULL;
    size_t given = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (yaml_find(file, entry, kinds[i].section)) {
            kind = &kinds[i];
            given++;
        }
    }
    if (given == 1)
        return kind;
    yaml_refuse(
        file, entry,
        "each sheet names one file, as in {enemies: enemies.csv} or {attacks: attacks.csv}");
    return NULL;
}

static bool is_workbook(const char *path)
{
    static const char *const endings[] = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++)
        if (name_compare(ending, endings[i]) == 0)
            return true;
    return false;
}

static const struct source *fetch(struct yaml_file *file, const yaml_node_t *given, const char *key)
{
    char path[PATH_SIZE];
    if (!yaml_read_path(file, given, key, path))
        return NULL;
    if (is_workbook(path)) {
        yaml_refuse(file, given, "a sheet must be CSV; save the workbook's sheet as CSV in UTF-8");
        return NULL;
    }
    const struct source *source = source_fetch(file->sources, path, file->problem);
    if (!source || source->size <= (size_t)LIMIT_MIB << 20)
        return source;
    problem_at(file->problem, path, WHOLE_FILE, "is larger than %d MiB", LIMIT_MIB);
    return NULL;
}

/* Gnumeric leaves byte-order marks at any point in a long UTF-16 file, and joining files leaves
 * them at the seams. The bytes are NULL when out of memory. */
static struct text copy_without_marks(const struct source *source)
{
    struct text text = {.bytes = calloc(source->size + 1, 1)};
    for (const char *next = source->text; text.bytes && *next;) {
        if (strncmp(next, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
            next += strlen(BYTE_ORDER_MARK);
        else
            text.bytes[text.length++] = *next++;
    }
    return text;
}

static bool check_ignore(struct yaml_file *file, const yaml_node_t *ignore)
{
    if (!yaml_expect_list(file, ignore, "ignore"))
        return false;
    return yaml_count(ignore) <= MAX_IGNORED ||
           yaml_refuse(file, ignore, "a sheet may ignore at most %d columns", MAX_IGNORED);
}

static bool graft_sheet(struct sheet *sheet, const char *path, const struct text *text,
                        const yaml_node_t *ignore, int *section)
{
    if (!sheet_read_header(sheet, path, text, ignore) || !yaml_graft_from(sheet->file, path))
        return false;
    if (!*section)
        *section = yaml_graft_section(sheet->file, sheet->kind->section, sheet->header_position);
    return *section && sheet_graft_rows(sheet, *section);
}

/* `sections` holds the mapping that each kind's rows join, or 0 before its first sheet. */
static bool read_sheet(struct yaml_file *file, const yaml_node_t *entry, int sections[])
{
    const struct sheet_kind *kind = read_kind(file, entry);
    const yaml_node_t *ignore = yaml_find(file, entry, "ignore");
    if (!kind || !check_ignore(file, ignore) ||
        !yaml_expect_mapping(file, yaml_find(file, file->root, kind->section), kind->section))
        return false;
    const struct source *source = fetch(file, yaml_find(file, entry, kind->section), kind->section);
    if (!source)
        return false;

    struct text text = copy_without_marks(source);
    if (!text.bytes)
        return problem_out_of_memory(file->problem, source->path);
    struct sheet sheet = {.file = file, .kind = kind};
    bool read = graft_sheet(&sheet, source->path, &text, ignore, &sections[kind - kinds]);
    free(sheet.uses);
    text_free(&text);
    return read;
}

/* Each sheet that is added moves the document's nodes, so the list is looked up afresh. */
static const yaml_node_t *sheet_list(struct yaml_file *file)
{
    return yaml_find(file, file->root, "sheets");
}

bool rulebook_read_sheets(struct yaml_file *file)
{
    size_t count = yaml_count(sheet_list(file));
    if (!yaml_expect_list(file, sheet_list(file), "sheets"))
        return yaml_refuse(file, sheet_list(file),
                           "sheets must be a list, such as [{enemies: enemies.csv}]");
    if (count > MAX_SHEETS)
        return yaml_refuse(file, sheet_list(file), "there are more than %d sheets", MAX_SHEETS);

    int sections[COUNT_OF(kinds)] = {0};
    for (size_t i = 0; i < count; i++)
        if (!read_sheet(file, yaml_value_at(file, sheet_list(file), i), sections))
            return false;
    return true;
}
