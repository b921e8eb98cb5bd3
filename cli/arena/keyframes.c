#include "cli/arena/keyframes.h"

#include <string.h>

#define PAUSE_S 1
#define TOLERANCE_M 0.03F

double loop_s(size_t length)
{
    return (double)(length - 1) / SAMPLES_PER_SECOND + PAUSE_S;
}

static void write_key_time(FILE *out, struct track track, size_t at)
{
    fprintf(out, "%s%.4g", at ? ";" : "", (double)at / SAMPLES_PER_SECOND / loop_s(track.length));
}

static void end_animation(FILE *out, struct track track)
{
    fprintf(out, "\" dur=\"%gs\" repeatCount=\"indefinite\"/>\n", loop_s(track.length));
}

static bool is_steady_walk(struct track track, size_t from, size_t to)
{
    struct vec2 start = track.samples[from].position;
    struct vec2 walk = vec2_sub(track.samples[to].position, start);
    for (size_t i = from + 1; i < to; i++) {
        struct vec2 drawn =
            vec2_add(start, vec2_scale(walk, (float)(i - from) / (float)(to - from)));
        if (!vec2_within(drawn, track.samples[i].position, TOLERANCE_M))
            return false;
    }
    return true;
}

/* After the last keyframe, it gives the track's length. */
static size_t next_turn(struct track track, size_t from)
{
    size_t to = from + 1;
    while (to + 1 < track.length && is_steady_walk(track, from, to + 1))
        to++;
    return to;
}

void write_motion(FILE *out, struct track track)
{
    struct vec2 last = track.samples[track.length - 1].position;
    if (next_turn(track, 0) + 1 >= track.length && vec2_equal(track.samples[0].position, last))
        return;
    fputs("<animateTransform attributeName=\"transform\" type=\"translate\" values=\"", out);
    for (size_t i = 0; i < track.length; i = next_turn(track, i))
        fprintf(out, "%ld %ld;", in_cm(track.samples[i].position.x),
                in_cm(track.samples[i].position.y));
    fprintf(out, "%ld %ld\" keyTimes=\"", in_cm(last.x), in_cm(last.y));
    for (size_t i = 0; i < track.length; i = next_turn(track, i))
        write_key_time(out, track, i);
    fputs(";1", out);
    end_animation(out, track);
}

static size_t next_change(struct track track, struct attribute attribute, size_t from)
{
    char old[VALUE_SIZE];
    char value[VALUE_SIZE];
    attribute.write(old, &track.samples[from], attribute.variant);
    while (++from < track.length) {
        attribute.write(value, &track.samples[from], attribute.variant);
        if (strcmp(value, old) != 0)
            break;
    }
    return from;
}

void write_attribute(FILE *out, struct track track, struct attribute attribute)
{
    char value[VALUE_SIZE];
    attribute.write(value, &track.samples[0], attribute.variant);
    fprintf(out, " %s=\"%s\">", attribute.name, value);
    if (next_change(track, attribute, 0) == track.length)
        return;
    fprintf(out, "<animate attributeName=\"%s\" calcMode=\"discrete\" values=\"", attribute.name);
    for (size_t i = 0; i < track.length; i = next_change(track, attribute, i)) {
        attribute.write(value, &track.samples[i], attribute.variant);
        fprintf(out, "%s%s", i ? ";" : "", value);
    }
    fputs("\" keyTimes=\"", out);
    for (size_t i = 0; i < track.length; i = next_change(track, attribute, i))
        write_key_time(out, track, i);
    end_animation(out, track);
}
