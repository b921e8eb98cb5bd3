#include "engine/nav/probe.h"

void probe_start(struct probe *probe, const struct grid *grid, struct mover_kind kind,
                 struct cell from, struct cell goal)
{
    search_start_as(&probe->search, grid, kind, from);
    *probe = (struct probe){.search = probe->search, .goal = goal, .growing = true};
}

void probe_free(struct probe *probe)
{
    search_free(&probe->search);
    probe_forget(probe);
}

int probe_grow(struct probe *probe, int most)
{
    if (!probe->growing)
        return 0;
    int left = most;
    enum search_status status = search_reach(&probe->search, probe->goal, &left);
    probe->growing = status == SEARCH_PAUSED;
    probe->has_pocket = status == SEARCH_NO_PATH;
    probe->steps += most - left;
    return most - left;
}

bool probe_parts(const struct probe *probe, struct mover_kind kind, struct cell from,
                 const struct approaches *goals)
{
    if (!probe->has_pocket || !kind_equal(probe->search.kind, kind))
        return false;
    bool inside = search_has_settled(&probe->search, from);
    for (int i = 0; i < goals->count; i++)
        if (search_has_settled(&probe->search, goals->cells[i]) == inside)
            return false;
    return true;
}
