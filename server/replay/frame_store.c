/* A view is flattened to an image of its bytes, and stored as a delta from the last image. Each
 * chunk starts afresh, so that it can be unpacked or forgotten by itself. */
#include "replay/frame_store.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <utlist.h>

#include "replay/delta.h"

#define CHUNK_FRAMES 64

struct shared_map {
    struct grid grid;
    size_t users;
};

/* Frames under one rulebook, on one map. */
struct chunk {
    size_t first, count;
    game_ms times[CHUNK_FRAMES];
    bool differs[CHUNK_FRAMES];
    uint8_t *deltas;        /* NULL for the last chunk, whose are in the store's `newest` */
    struct rulebook *rules; /* into which the images point */
    struct shared_map *map; /* or NULL */
    size_t bytes;
    struct chunk *prev, *next;
};

struct frame_store {
    struct chunk *chunks;
    struct buffer newest;
    struct buffer image, last_image;
    size_t bytes;
};

/* The view, and then each player's cooldowns. */
static bool flatten(const struct encounter_view *view, struct buffer *image)
{
    buffer_clear(image);
    bool whole =
        buffer_append(image, view, sizeof *view + view->enemy_count * sizeof *view->enemies);
    for (size_t i = 0; whole && i < view->player_count; i++) {
        ((struct encounter_view *)buffer_front(image))->players[i].global_cooldowns.items = NULL;
        whole = buffer_append(image, view->players[i].global_cooldowns.items,
                              view->players[i].global_cooldowns.count * sizeof(struct cooldown));
    }
    return whole;
}

static const struct encounter_view *view_in(const struct buffer *image)
{
    struct encounter_view *view = (struct encounter_view *)buffer_front(image);
    struct cooldown *cooldowns = (struct cooldown *)(view->enemies + view->enemy_count);
    for (size_t i = 0; i < view->player_count; i++) {
        view->players[i].global_cooldowns.items = cooldowns;
        cooldowns += view->players[i].global_cooldowns.count;
    }
    return view;
}

static struct chunk *last_chunk(const struct frame_store *store)
{
    assert(!store->chunks || store->chunks->prev);
    return store->chunks ? store->chunks->prev : NULL;
}

static void charge(struct frame_store *store, struct chunk *chunk, size_t bytes)
{
    chunk->bytes += bytes;
    store->bytes += bytes;
}

static void free_first_chunk(struct frame_store *store)
{
    struct chunk *chunk = store->chunks;
    DL_DELETE(store->chunks, chunk);
    if (chunk->map && --chunk->map->users == 0) {
        free(chunk->map->grid.cells);
        free(chunk->map);
    }
    store->bytes -= chunk->bytes;
    rulebook_release(chunk->rules);
    free(chunk->deltas);
    free(chunk);
}

/* Gives the last chunk its deltas, in memory of just their size. */
static bool close_chunk(struct frame_store *store, struct chunk *chunk)
{
    size_t size = buffer_length(&store->newest);
    if (!(chunk->deltas = malloc(size)))
        return false;
    memcpy(chunk->deltas, buffer_front(&store->newest), size);
    buffer_clear(&store->newest);
    buffer_clear(&store->last_image);
    return true;
}

static size_t text_bytes(const struct rulebook *rules)
{
    size_t bytes = 0;
    for (size_t i = 0; i < rules->sources.count; i++)
        bytes += rules->sources.list[i].size;
    return bytes;
}

/* A map or rulebook is charged to the last chunk that uses it, with which it is freed. */
static bool open_chunk(struct frame_store *store, struct stored_frame frame, bool same_map)
{
    struct chunk *last = last_chunk(store);
    struct chunk *chunk = last && !close_chunk(store, last) ? NULL : calloc(1, sizeof *chunk);
    if (!chunk)
        return false;
    chunk->first = last ? last->first + last->count : 0;
    chunk->rules = rulebook_retain(frame.view->rules);
    DL_APPEND(store->chunks, chunk);
    charge(store, chunk, sizeof *chunk);
    if (last && last->rules != chunk->rules)
        charge(store, last, text_bytes(last->rules));
    if (last && last->map && !same_map)
        charge(store, last, grid_cell_count(&last->map->grid));
    if (!frame.map)
        return true;
    if (!(chunk->map = last && same_map ? last->map : calloc(1, sizeof *chunk->map)))
        return false;
    return chunk->map->users++ > 0 || grid_copy(&chunk->map->grid, frame.map);
}

static bool has_map(const struct chunk *chunk, const struct grid *map)
{
    return chunk->map && map ? grid_equal(&chunk->map->grid, map) : !chunk->map && !map;
}

bool frame_store_add(struct frame_store *store, struct stored_frame frame, bool cells_changed)
{
    struct chunk *chunk = last_chunk(store);
    bool same_rules = chunk && chunk->rules == frame.view->rules;
    bool same_map = chunk && ((same_rules && !cells_changed) || has_map(chunk, frame.map));
    if ((!same_rules || !same_map || chunk->count == CHUNK_FRAMES) &&
        !open_chunk(store, frame, same_map))
        return false;
    size_t before = buffer_length(&store->newest);
    if (!flatten(frame.view, &store->image) ||
        !delta_append(&store->newest, &store->last_image, &store->image))
        return false;
    chunk = last_chunk(store);
    charge(store, chunk, buffer_length(&store->newest) - before);
    chunk->times[chunk->count] = frame.view->now;
    chunk->differs[chunk->count++] = frame.differs;
    return true;
}

struct frame_range frame_store_range(const struct frame_store *store)
{
    const struct chunk *first = store->chunks, *last = last_chunk(store);
    if (!first)
        return (struct frame_range){0};
    return (struct frame_range){first->first, last->first + last->count, first->times[0],
                                last->times[last->count > 0 ? last->count - 1 : 0]};
}

size_t frame_store_bytes(const struct frame_store *store)
{
    return store->bytes + store->newest.capacity + store->image.capacity +
           store->last_image.capacity;
}

/* The last chunk may have only just begun, so the one before it stays too. */
bool frame_store_can_shed(const struct frame_store *store)
{
    return store->chunks && store->chunks->next && store->chunks->next->next;
}

void frame_store_shed(struct frame_store *store)
{
    if (frame_store_can_shed(store))
        free_first_chunk(store);
}

size_t frame_store_index_at(const struct frame_store *store, game_ms time)
{
    const struct chunk *chunk = store->chunks;
    if (!chunk)
        return 0;
    while (chunk->next && chunk->next->count > 0 && chunk->next->times[0] <= time)
        chunk = chunk->next;
    size_t i = 0;
    while (i + 1 < chunk->count && chunk->times[i + 1] <= time)
        i++;
    return chunk->first + i;
}

bool frame_store_visit(const struct frame_store *store, size_t first, size_t count,
                       bool (*visit)(void *context, struct stored_frame frame), void *context)
{
    struct buffer image = {0};
    bool unpacked = true, wanted = count > 0;
    for (const struct chunk *chunk = store->chunks; chunk && wanted; chunk = chunk->next) {
        if (chunk->first + chunk->count <= first)
            continue;
        const uint8_t *delta = chunk->deltas ? chunk->deltas : buffer_front(&store->newest);
        const struct grid *map = chunk->map ? &chunk->map->grid : NULL;
        buffer_clear(&image);
        for (size_t i = 0; wanted && i < chunk->count; i++) {
            wanted = unpacked = delta_apply(&image, &delta);
            if (unpacked && chunk->first + i >= first)
                wanted = visit(context,
                               (struct stored_frame){view_in(&image), map, chunk->differs[i]}) &&
                         --count > 0;
        }
    }
    buffer_free(&image);
    return unpacked;
}

struct frame_store *frame_store_new(void)
{
    return calloc(1, sizeof(struct frame_store));
}

void frame_store_free(struct frame_store *store)
{
    if (!store)
        return;
    while (store->chunks)
        free_first_chunk(store);
    buffer_free(&store->newest);
    buffer_free(&store->image);
    buffer_free(&store->last_image);
    free(store);
}
