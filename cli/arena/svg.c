#include "cli/arena/svg.h"

#include <inttypes.h>
#include <string.h>

#include "cli/arena/keyframes.h"

/* The page, in pixels: a heading over the field, and the legend beside them. */
enum {
    FIELD_WIDTH = 720,
    FIELD_HEIGHT = 600,
    HEADING_HEIGHT = 40,
    LEGEND_WIDTH = 190,
    LINE_HEIGHT = 24,
};

#define MARGIN_M 2.0F
#define LEAST_RADIUS_PX 4    /* so that a point can be seen */
#define MOST_CELLS_DRAWN 200 /* along a side; a larger part of a map is drawn more coarsely */

#define PLAYER_COLOUR "#0b57d0"
#define PET_COLOUR "#4fb3e8"
#define FLOOR_COLOUR "#f6f3ec"

struct key {
    const char *name, *colour;
};

static const struct key roles[] = {
    [RM_ROLE_IDLE] = {"idle", "#9aa0a6"},        [RM_ROLE_PURSUE] = {"pursues", "#8e5bc7"},
    [RM_ROLE_WAIT] = {"waits", "#f2b632"},       [RM_ROLE_ATTACK] = {"holds a right", "#d93025"},
    [RM_ROLE_RETURN] = {"goes home", "#7a5c3e"}, [RM_ROLE_ROAM] = {"roams", "#1a9c8c"},
};

static const struct key grounds[] = {
    [GROUND_WALL] = {"wall", "#55524d"},
    [GROUND_LOW_COVER] = {"low cover", "#c4b596"},
    [GROUND_WATER] = {"water", "#b5d8ee"},
};

/* Each name is a class in the style sheet too. */
static const char *const actions[ACTION_COUNT] = {
    [ACTION_SWING] = "swing", [ACTION_SHOT] = "shot", [ACTION_SUPPORT] = "support"};

static const char style[] =
    "<style>\n"
    ".swing,.shot,.support{fill:none;stroke-linecap:round;vector-effect:non-scaling-stroke}\n"
    ".swing{stroke:#d93025;stroke-width:4px}\n"
    ".shot{stroke:#d93025;stroke-width:1.5px;stroke-dasharray:6 5}\n"
    ".support{stroke:#188038;stroke-width:3px;stroke-dasharray:1 6}\n"
    ".hero .swing,.hero .shot{stroke:" PLAYER_COLOUR "}\n"
    ".body{stroke:#202124;stroke-width:1px;vector-effect:non-scaling-stroke}\n"
    "</style>\n";

/* The part of the world that is shown. */
struct field {
    struct vec2 corner, size;
    float pixel_m;
};

static struct field field_around(const struct world *world)
{
    const struct film *film = world->film;
    struct vec2 low = {INFINITY, INFINITY};
    struct vec2 high = {-INFINITY, -INFINITY};
    for (size_t body = 0; body < film->body_count; body++) {
        float margin_m = MARGIN_M;
        if (body >= world->hero_count)
            margin_m += world->monsters[body - world->hero_count].type->radius_m;
        for (size_t i = 0; i < film->length; i++) {
            struct vec2 at = film_track(film, body)[i].position;
            low = (struct vec2){fminf(low.x, at.x - margin_m), fminf(low.y, at.y - margin_m)};
            high = (struct vec2){fmaxf(high.x, at.x + margin_m), fmaxf(high.y, at.y + margin_m)};
        }
    }
    float pixel_m = fmaxf((high.x - low.x) / FIELD_WIDTH, (high.y - low.y) / FIELD_HEIGHT);
    struct vec2 size = {FIELD_WIDTH * pixel_m, FIELD_HEIGHT * pixel_m};
    return (struct field){vec2_scale(vec2_sub(vec2_add(low, high), size), 0.5F), size, pixel_m};
}

/* The text is UTF-8. XML has no way to write control characters, U+FFFE or U+FFFF. */
static void write_escaped(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0)
            text += 2;
        else if (strchr("<>&", *text))
            fprintf(out, "&#%d;", *text);
        else if ((unsigned char)*text >= ' ')
            fputc(*text, out);
    }
}

/* One rectangle for each run of squares in a row. A square is a cell, unless there are too many. */
static void write_ground(FILE *out, const struct grid *grid, struct field field, enum ground ground)
{
    float square_m = grid->cell_m * ceilf(field.size.x / grid->cell_m / MOST_CELLS_DRAWN);
    struct vec2 offset = vec2_sub(field.corner, grid->origin);
    struct vec2 corner = {grid->origin.x + floorf(offset.x / square_m) * square_m,
                          grid->origin.y + floorf(offset.y / square_m) * square_m};
    int columns = (int)(field.size.x / square_m) + 2;
    int rows = (int)(field.size.y / square_m) + 2;
    fprintf(out, "<path fill=\"%s\" transform=\"translate(%ld %ld) scale(%g)\" d=\"M0 0",
            grounds[ground].colour, in_cm(corner.x), in_cm(corner.y), square_m * 100);
    for (int row = 0; row < rows; row++) {
        for (int column = 0, run = 0; column <= columns; column++) {
            struct vec2 middle = {(float)column + 0.5F, (float)row + 0.5F};
            struct cell cell = grid_cell_at(grid, vec2_add(corner, vec2_scale(middle, square_m)));
            if (column < columns && grid_ground(grid, cell) == ground) {
                run++;
            } else if (run > 0) {
                fprintf(out, "M%d %dh-%dv1h%dz", column, row, run, run);
                run = 0;
            }
        }
    }
    fputs("\"/>\n", out);
}

static void role_colour(char value[VALUE_SIZE], const struct sample *sample, int variant)
{
    (void)variant;
    size_t role = (size_t)sample->role < COUNT_OF(roles) ? sample->role : RM_ROLE_IDLE;
    snprintf(value, VALUE_SIZE, "%s", roles[role].colour);
}

static void opacity(char value[VALUE_SIZE], const struct sample *sample, int variant)
{
    (void)variant;
    snprintf(value, VALUE_SIZE, "%s", sample->alive ? "1" : "0.2");
}

static void line_to_aim(char value[VALUE_SIZE], const struct sample *sample, int action)
{
    struct vec2 line = vec2_sub(sample->aim, sample->position);
    if ((int)sample->action != action)
        snprintf(value, VALUE_SIZE, "M0 0");
    else if (vec2_equal(line, (struct vec2){0})) /* for itself: a ring */
        snprintf(value, VALUE_SIZE, "M0 -90a90 90 0 1 0 1 0");
    else
        snprintf(value, VALUE_SIZE, "M0 0L%ld %ld", in_cm(line.x), in_cm(line.y));
}

static bool ever_does(struct track track, int action)
{
    for (size_t i = 0; i < track.length; i++)
        if ((int)track.samples[i].action == action)
            return true;
    return false;
}

/* Opens a group that moves with the body, and draws its attacks. */
static void begin_body(FILE *out, struct track track, const char *kind)
{
    fprintf(out, "<g class=\"%s\" transform=\"translate(%ld %ld)\"", kind,
            in_cm(track.samples[0].position.x), in_cm(track.samples[0].position.y));
    write_attribute(out, track, (struct attribute){"opacity", opacity, 0});
    write_motion(out, track);
    for (int action = ACTION_SWING; action < ACTION_COUNT; action++) {
        if (!ever_does(track, action))
            continue;
        fprintf(out, "<path class=\"%s\"", actions[action]);
        write_attribute(out, track, (struct attribute){"d", line_to_aim, action});
        fputs("</path>\n", out);
    }
}

static void write_monster(FILE *out, const struct monster *monster, struct track track,
                          struct field field)
{
    long radius = in_cm(fmaxf(monster->type->radius_m, LEAST_RADIUS_PX * field.pixel_m));
    begin_body(out, track, "enemy");
    fputs("<title>", out);
    write_escaped(out, monster->type->name);
    fprintf(out, "</title><circle class=\"body\" r=\"%ld\"", radius);
    write_attribute(out, track, (struct attribute){"fill", role_colour, 0});
    fputs("</circle>", out);
    if (monster->type->attack_class == CLASS_RANGED)
        fprintf(out, "<circle r=\"%ld\" fill=\"#fff\"/>", radius * 2 / 5);
    fputs("</g>\n", out);
}

static void write_hero(FILE *out, const struct hero *hero, struct track track, struct field field)
{
    bool is_pet = hero->owner != hero;
    begin_body(out, track, "hero");
    fprintf(
        out,
        "<g transform=\"scale(%g)\"><path class=\"body\" fill=\"%s\" d=\"M0 -8L8 0 0 8 -8 0z\"/>"
        "<text y=\"-12\" text-anchor=\"middle\" fill=\"" PLAYER_COLOUR "\">",
        field.pixel_m * 100, is_pet ? PET_COLOUR : PLAYER_COLOUR);
    write_escaped(out, hero->script->name);
    fputs("</text></g></g>\n", out);
}

static void write_field(FILE *out, const struct world *world, struct field field)
{
    const struct film *film = world->film;
    fprintf(out, "<rect y=\"%d\" width=\"%d\" height=\"%d\" fill=\"" FLOOR_COLOUR "\"/>\n",
            HEADING_HEIGHT, FIELD_WIDTH, FIELD_HEIGHT);
    fprintf(out, "<svg y=\"%d\" width=\"%d\" height=\"%d\" viewBox=\"%ld %ld %ld %ld\">\n",
            HEADING_HEIGHT, FIELD_WIDTH, FIELD_HEIGHT, in_cm(field.corner.x), in_cm(field.corner.y),
            in_cm(field.size.x), in_cm(field.size.y));
    for (size_t i = GROUND_WALL; world->scenario->grid && i < COUNT_OF(grounds); i++)
        write_ground(out, world->scenario->grid, field, (enum ground)i);
    for (size_t i = 0; i < world->monster_count; i++)
        write_monster(out, &world->monsters[i],
                      (struct track){film_track(film, world->hero_count + i), film->length}, field);
    for (size_t i = world->hero_count; i-- > 0;) /* so that no pet hides its owner */
        write_hero(out, &world->heroes[i], (struct track){film_track(film, i), film->length},
                   field);
    fputs("</svg>\n", out);
}

/* A column of all the seconds jumps past a window that shows one. */
static void write_clock(FILE *out, size_t length)
{
    int seconds = (int)((length - 1) / SAMPLES_PER_SECOND);
    fprintf(out, "<svg x=\"%d\" width=\"80\" height=\"%d\"><g id=\"clock\" text-anchor=\"end\">\n",
            FIELD_WIDTH - 80, HEADING_HEIGHT);
    for (int second = 0; second <= seconds; second++)
        fprintf(out, "<text x=\"76\" y=\"%d\">%d s</text>", 25 + second * HEADING_HEIGHT, second);
    fputs("\n<animateTransform attributeName=\"transform\" type=\"translate\" "
          "calcMode=\"discrete\" values=\"0 0",
          out);
    for (int second = 1; second <= seconds; second++)
        fprintf(out, ";0 -%d", second * HEADING_HEIGHT);
    fputs("\" keyTimes=\"0", out);
    for (int second = 1; second <= seconds; second++)
        fprintf(out, ";%.4g", second / loop_s(length));
    fprintf(out, "\" dur=\"%gs\" repeatCount=\"indefinite\"/></g></svg>\n", loop_s(length));
    fprintf(out,
            "<rect y=\"%d\" height=\"3\" width=\"0\" fill=\"#5f6368\"><animate "
            "attributeName=\"width\" values=\"0;%d\" dur=\"%gs\" repeatCount=\"indefinite\"/>"
            "</rect>\n",
            HEADING_HEIGHT - 3, FIELD_WIDTH, loop_s(length));
}

static void write_key(FILE *out, int *line, const char *shape, struct key key)
{
    fprintf(out,
            "<g transform=\"translate(%d %d)\"><g fill=\"%s\">%s</g>"
            "<text x=\"20\" y=\"5\">%s</text></g>\n",
            FIELD_WIDTH + 28, HEADING_HEIGHT + 12 + (*line)++ * LINE_HEIGHT, key.colour, shape,
            key.name);
}

static void write_legend(FILE *out, const struct world *world, struct field field)
{
    static const char diamond[] = "<path class=\"body\" d=\"M0 -8L8 0 0 8 -8 0z\"/>";
    static const char disc[] = "<circle class=\"body\" r=\"7\"/>";
    static const char ring[] = "<circle class=\"body\" r=\"7\"/><circle r=\"3\" fill=\"#fff\"/>";
    static const char square[] = "<path d=\"M-8 -8h16v16h-16z\"/>";
    char text[VALUE_SIZE];
    int line = 0;
    write_key(out, &line, diamond, (struct key){"player", PLAYER_COLOUR});
    if (world->hero_count > world->player_count)
        write_key(out, &line, diamond, (struct key){"pet", PET_COLOUR});
    line++;
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        write_key(out, &line, disc, roles[i]);
    write_key(out, &line, ring, (struct key){"a ranged enemy", roles[RM_ROLE_IDLE].colour});
    write_key(out, &line, "<circle r=\"7\" opacity=\"0.2\"/>",
              (struct key){"fallen", roles[RM_ROLE_IDLE].colour});
    line++;
    for (int action = ACTION_SWING; action < ACTION_COUNT; action++) {
        snprintf(text, sizeof text, "<path class=\"%s\" d=\"M-10 0h20\"/>", actions[action]);
        write_key(out, &line, text, (struct key){actions[action], "none"});
    }
    line++;
    for (size_t i = GROUND_WALL; world->scenario->grid && i < COUNT_OF(grounds); i++)
        write_key(out, &line, square, grounds[i]);
    snprintf(text, sizeof text, "%.0f m across", field.size.x);
    write_key(out, &line, "", (struct key){text, "none"});
}

void svg_write(FILE *out, const struct world *world, uint64_t seed)
{
    const struct film *film = world->film;
    struct field field = field_around(world);
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" "
            "font-family=\"sans-serif\" font-size=\"14\">\n%s"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            FIELD_WIDTH + LEGEND_WIDTH, HEADING_HEIGHT + FIELD_HEIGHT, style);
    fprintf(out, "<text x=\"8\" y=\"25\">%s, seed %" PRIu64, policy_names[world->policy], seed);
    if (film->is_cut_short)
        fprintf(out, ": the first %zu s of %.0f", film->length / SAMPLES_PER_SECOND,
                (double)world->now / 1000);
    fputs("</text>\n", out);
    write_clock(out, film->length);
    write_field(out, world, field);
    write_legend(out, world, field);
    fputs("</svg>\n", out);
}
