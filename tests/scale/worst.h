/* The most costly messages that we know how to make. Each trial plays at the documented maxima when
 * `tenths` is 10, and with a tenth of the enemies, events, types or cells when it is 1. */
#pragma once

#include "scale/horde.h"

enum {
    MOST_TYPES = 4000, /* and skills; the rulebook has a few more of its own */
    SKILLS_PER_TYPE = 7,
};

struct trial {
    const char *name;
    void (*play)(struct horde *horde, uint32_t tenths);
    bool needs_many_types;
};

/* Each ends with one that has no name. */
extern const struct trial crowd_trials[], map_trials[], pack_trials[], vast_trials[], list_trials[];

/* A rulebook with these many numbered types, each with seven skills. The caller frees it. */
char *worst_rules(uint32_t types);

/* Names as long as they may be, which differ only at the end. Each lasts until the next call. */
const char *numbered_type(uint32_t number);
const char *numbered_skill(uint32_t number);

/* Where a map's walls are. The maze is one corridor, which winds through all of it. */
bool nowhere(int x, int y);
bool maze(int x, int y);

/* Loads rules with a river across the largest map, and opens a fight with 64 targets on one bank
 * and enemies of 16 kinds on the other. The horde must have a bare link. */
void line_a_tunnelled_bank(struct horde *horde, uint32_t enemies);

static inline uint32_t share(uint32_t most, uint32_t tenths)
{
    return most * tenths / 10;
}

/* From 0 to 1, and the same on every run. */
static inline float scatter(uint32_t seed)
{
    seed *= 0x9e3779b1U;
    seed = (seed ^ seed >> 15) * 0x85ebca6bU;
    return (float)(seed >> 16) / 65536;
}
